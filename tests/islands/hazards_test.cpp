#include <gtest/gtest.h>

#include <skerry/skerry.hpp>

#include "support/refusals.hpp"

namespace skerry::test::hazards_test {
namespace {

using namespace std::chrono_literals;

struct Bulky {
  std::array<char, 44> bytes{};
};

struct Busy : Agent {
  Busy(Agent* parent, const Name& name) : Agent{parent, name} {
    for (int i = 0; i < 20'000; ++i) chores.create(1s, i);
    in.onReceive([this](const Bulky&) { received.add(); });
  }

  struct Styled {
    virtual ~Styled() = default;
  };
  struct StyledPort : Styled, InPort<Bulky> {
    using InPort<Bulky>::InPort;
  };

  DynamicEvent<int> chores{this, "chores", [](int) {}};
  StyledPort in{this, "in"};
  Counter received{this, "received"};
};

struct Host : Agent {
  Host(Agent* parent, const Name& name, const std::function<void(Host&)>& before)
      : Agent{parent, name} {
    before(*this);
    guests.create(2);
  }

  Islands<Busy> guests{this, "guests"};
};

// Only a build without AddressSanitizer pools that memory, and so could crash here.
TEST(Threads, AnIslandReusesMemoryOfTheActorThatBuiltItAndItsPortMayHaveOtherBases) {
  Simulation sim{{.lookahead = 1s, .threads = 2}};
  auto& host = sim.create<Host>("host", [](Host&) {});
  sim.runUntil(2s);
  host.send(host.guests[1].port(&Busy::in).address(), {}, 1s);
  sim.run();
  EXPECT_EQ(sim.results().statistics.at("host.guests[1].received").count(), 1U);
}

TEST(Threads, AFinishBeforeTheIslandsAreDeclaredEndsOneLookaheadLater) {
  Simulation sim{{.lookahead = 500ms, .threads = 2}};
  sim.create<Host>("host", [](Host& host) { host.finish(); });
  EXPECT_EQ(sim.run(), RunEnd::finished);
  EXPECT_EQ(sim.now(), 500ms);
}

TEST(RefusedAgents, LeaveNoIslandsBehind) {
  struct Broken : Host {
    Broken(Agent* parent, const Name& name) : Host{parent, name, [](Host&) {}} {
      throw Error{"broken"};
    }
  };
  Simulation sim;
  EXPECT_REFUSAL(sim.create<Broken>("broken"), "broken");
  sim.create<Agent>("plain").finish();
  EXPECT_EQ(sim.run(), RunEnd::finished);
}

}  // namespace
}  // namespace skerry::test::hazards_test
