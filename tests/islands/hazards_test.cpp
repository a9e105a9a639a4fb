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

TEST(AnAddress, ThatNamesNoPortOfAnIslandIsACountedDrop) {
  struct Quay : Agent {
    Quay(Agent* parent, const Name& name) : Agent{parent, name} {
      for (auto* port : {&in, &row[0]}) port->onReceive([this](int) { landed.add(); });
    }
    InPort<int> in{this, "in"};
    Counter landed{this, "landed"};
    Ports<InPort<int>> row{this, "row", 1};
  };
  struct Harbour : Agent {
    using Agent::Agent;
    Island<Quay> quay{this, "quay"};
  };
  Simulation sim{{.lookahead = 1s}};
  auto& harbour = sim.create<Harbour>("harbour");
  const auto island = harbour.quay.port(&Quay::in).address().place().island;
  std::uint64_t sent = 0;
  for (std::size_t offset = 0; offset < sizeof(Quay) + 8; ++offset) {
    for (const std::size_t serial : {0U, 1U, 2U}) {
      harbour.send(Address<int>{{island, detail::Listing::fixedAt(offset, serial)}}, 1, 1s);
      ++sent;
    }
  }
  sim.run();
  const RunResults results = sim.results();
  DropCounts drops;
  for (const auto& port : results.drops) drops += port.second;
  EXPECT_EQ(results.statistics.at("harbour.quay.landed").count(), 2U);
  EXPECT_EQ(drops[DropCause::receiverGone], sent - 2);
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
