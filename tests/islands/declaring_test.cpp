// Declaring and connecting islands, and where and how long they exist.

#include <gtest/gtest.h>

#include "support/isles.hpp"
#include "support/refusals.hpp"

namespace skerry::test::declaring_test {
namespace {

using namespace std::chrono_literals;

class Declaring : public InEveryLayout {};
INSTANTIATE_IN_EVERY_LAYOUT(Declaring);

TEST_P(Declaring, AWrongConnectionOrDeclarationIsRefusedAndChangesNothing) {
  build([](Isle& w) {
    EXPECT_REFUSAL(w.isles[0], "w.isles", "call create() first");
    EXPECT_REFUSAL(w.create(-1), "w.isles", "-1 islands");
    w.create(2, [](Isle& isle) { isle.atStartup = [&] { isle.out.send(5); }; });
    const auto out = w.isles[0].port(&Isle::out);
    const auto in = w.isles[1].port(&Isle::in);
    EXPECT_REFUSAL(connect(out, in), "w.isles[0]", "w.isles[1]", "needs a delay");
    EXPECT_REFUSAL(connect(out, in, 0s), "needs a delay");
    EXPECT_REFUSAL(connect(out, in, -1s), "negative");
    EXPECT_REFUSAL(connect(w.out, in, 1s), "no message could pass");
    connect(out, in, 1ns);
    EXPECT_REFUSAL(connect(in, out, 1s), "connected already");
    EXPECT_REFUSAL(disconnect(out, in), "cannot be undone");
    EXPECT_REFUSAL(w.isles[2], "no island 2");
    EXPECT_REFUSAL(w.isles.addresses(&Isle::in)[2], "no address 2");
    EXPECT_REFUSAL(w.isles[0].placeOn(-1), "no scheduler actor -1");
    EXPECT_REFUSAL(w.isles.create(1, Isle::PlanAt{}), "created already");
  }).run();
  EXPECT_EQ(storyOf(1), Story{"1ns 5"});
}

TEST_P(Declaring, AConnectionPastTheEndOfARowIsRefusedAtTheStart) {
  auto& sim = build([](Isle& w) {
    w.create(4);
    connect(w.line, w.isles[3].port(&Isle::row, 3), 1s);
  });
  EXPECT_REFUSAL(sim.run(), "w.isles[3].row[3]", "no such port");
}

struct Holder : Agent {
  using Agent::Agent;
  Island<Box> box{this, "box"};
};

struct Holders : Agent {
  Holders(Agent* parent, const Name& name) : Agent{parent, name} { all.add(); }
  void onStartup() override {
    EXPECT_REFUSAL(all.add(), "before the start");
    EXPECT_REFUSAL(all.remove(all[0]), "island");
    EXPECT_EQ(all.size(), 1U);
  }
  Population<Holder> all{this, "all"};
};

TEST_P(Declaring, IslandsAndTheirConnectionsCannotChangeAfterTheStart) {
  build([](Isle& w) {
    w.create(1, [](Isle& isle) {
      isle.at(1s, [&] {
        EXPECT_REFUSAL(isle.create(1), "before the start");
        isle.note("tried");
      });
    });
  }).run();
  EXPECT_EQ(storyOf(0), Story{"1s tried"});
  EXPECT_REFUSAL(connect(world->line, world->isles[0].port(&Isle::line), 1s), "before the start");
  EXPECT_REFUSAL(world->isles[0].placeOn(1), "before the start");
  build([](Simulation& sim) { sim.create<Holders>("holders"); }).run();
}

TEST_P(Declaring, AMemberThatAnIslandsConstructorRemovedIsFreedBeforeTheIslandStarts) {
  build(4, [](Isle& isle) {
    const std::shared_ptr<void> witness{nullptr, [&](void*) { isle.note("freed"); }};
    Box& kid = isle.kids.add();
    kid.atStartup = [witness] {};
    isle.kids.remove(kid);
    isle.atStartup = [&] { isle.note("started"); };
  }).run();
  for (int i = 0; i < 4; ++i) EXPECT_EQ(storyOf(i), (Story{"0s freed", "0s started"}));
}

TEST_P(Declaring, EveryProcessConstructsTheMainIslandAndOnlyOneAnyOther) {
  const auto live = [](Isle& isle) {
    isle.note("made");
    isle.atStartup = [&] { isle.note("started"); };
    isle.atDestroy = [&] { isle.note("destroyed"); };
  };
  std::mutex mutex;
  std::map<std::string, std::thread::id> makers;
  const auto liveAndSign = [&](Isle& isle) {
    live(isle);
    const std::lock_guard lock{mutex};
    makers[isle.path()] = std::this_thread::get_id();
  };
  build([&](Isle& w) {
    live(w);
    w.create(6, [&](Isle& outer) {
      liveAndSign(outer);
      outer.create(1, liveAndSign);
    });
  }).runUntil(1s);
  destroy();

  const Story life{"0s made", "0s started", "1s destroyed"};
  std::set<std::thread::id> processes;
  for (int i = 0; i < 6; ++i) {
    const auto outer = fmt::format("w.isles[{}]", i);
    EXPECT_EQ(journal[outer], life);
    EXPECT_EQ(journal[outer + ".isles[0]"], life);
    EXPECT_EQ(makers.at(outer + ".isles[0]"), makers.at(outer));
    processes.insert(makers.at(outer));
  }
  EXPECT_EQ(processes.size(), GetParam().processes);
  Story main = life;
  main.insert(main.begin(), GetParam().processes - 1, "0s made");
  EXPECT_EQ(journal["w"], main);
}

struct ShortLivedIslands : testing::Test {
  struct Guest : Holder {
    Guest(Agent* parent, const Name& name) : Holder{parent, name} {
      in.onReceive([](int) {});
    }
    InPort<int> in{this, "in"};
    EventTimeout tick{this, "tick", Cyclic{1s, 1s}, [] {}};
  };

  ShortLivedIslands() { guests->create(3); }

  Simulation sim{{.lookahead = 1s, .threads = 2}};
  Box& host = sim.create<Box>("host");
  std::optional<Islands<Guest>> guests{std::in_place, &host, "guests"};
};

TEST_F(ShortLivedIslands, AreLeftOutIfTheyGoBeforeTheStart) {
  const Addresses<int> addresses = guests->addresses(&Guest::in);
  guests.reset();
  EXPECT_EQ(sim.runUntil(5s), RunEnd::completed);
  EXPECT_EQ(sim.eventCount(), 0U);
  EXPECT_EQ(addresses.size(), 3U);
}

TEST_F(ShortLivedIslands, LeaveAModelThatRefusesToRunAndEndsAsUsual) {
  bool destroyed = false;
  host.atDestroy = [&] { destroyed = true; };
  connect(host.in, (*guests)[2].port(&Guest::in), 10s);
  host.in.receive(1);
  sim.runUntil(5s);
  guests.reset();
  EXPECT_REFUSAL(sim.runUntil(20s), "host.guests at 5s", "has been destroyed");
  EXPECT_REFUSAL(host.in.receive(2), "has been destroyed");
  EXPECT_REFUSAL(std::ignore = sim.results(), "has been destroyed");
  EXPECT_REFUSAL(std::ignore = sim.parameters(), "has been destroyed");
  sim = Simulation{};
  EXPECT_TRUE(destroyed);
}

TEST_F(ShortLivedIslands, EndTheProgramWithTheCauseIfAnEventDestroysThem) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  host.later.create(1s, [this] { guests.reset(); });
  EXPECT_DEATH(sim.runUntil(5s), "host.guests at 1s: islands cannot be destroyed while");
}

}  // namespace
}  // namespace skerry::test::declaring_test
