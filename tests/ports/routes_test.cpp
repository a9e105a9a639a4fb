// What is kept about the way ahead of a port must follow changes that are made during a run.

#include <gtest/gtest.h>

#include <skerry/diagram.hpp>
#include <skerry/testing/event_log.hpp>
#include <skerry/wiring.hpp>

#include "support/small_agents.hpp"

namespace skerry::test::routes_test {
namespace {

using namespace std::chrono_literals;

// A sender, and that many levels of agents down which its messages go.
struct KeptRoutes : testing::TestWithParam<int> {
  KeptRoutes() {
    connect(sender.out, innermost->in);
    for (int level = 0; level < GetParam(); ++level) {
      Box& next = innermost->kids.add();
      connect(std::exchange(innermost, &next)->in, next.in);
    }
  }

  Box& addTaker(const std::string& name) {
    Box& taker = innermost->kids.add();
    taker.in.onReceive([this, name](int value) { story.push_back(name + std::to_string(value)); });
    connect(innermost->in, taker.in);
    return taker;
  }
  // The first finds the route, and the second takes it.
  void sendTwice(int value) {
    sender.out.send(value);
    sender.out.send(value);
  }
  void inAnEvent(std::function<void()> action) {
    sender.later.create(1s, std::move(action));
    sim.run();
  }

  Story story;
  Simulation sim;
  Box& sender = sim.create<Box>("sender");
  Box* innermost = &sim.create<Box>("shell");
};

TEST_P(KeptRoutes, FollowAChangeAtTheirFarEnd) {
  Box& first = addTaker("a");
  inAnEvent([&] {
    sendTwice(1);
    addTaker("b");
    sendTwice(2);
    disconnect(innermost->in, first.in);
    sendTwice(3);
    innermost->in.onReceive([](int value) { return value != 4; });
    sendTwice(4);
  });
  EXPECT_EQ(story, (Story{"a1", "a1", "a2", "b2", "a2", "b2", "b3", "b3"}));
}

TEST_P(KeptRoutes, EndWhenTheirReceiverIsRemoved) {
  Box& taker = addTaker("a");
  inAnEvent([&] {
    sendTwice(1);
    innermost->kids.remove(taker);
    sendTwice(2);
  });
  inAnEvent([&] { sendTwice(3); });
  EXPECT_EQ(story, (Story{"a1", "a1"}));
  EXPECT_EQ(innermost->in.drops()[DropCause::noConnection], 2U);
}

TEST_P(KeptRoutes, EndWhenAPortOfARowIsDestroyed) {
  auto row = std::make_unique<Ports<InPort<int>>>(&innermost->kids.add(), "row", 2);
  (*row)[1].onReceive([this](int value) { story.push_back(std::to_string(value)); });
  connect(innermost->in, (*row)[1]);
  inAnEvent([&] {
    sendTwice(1);
    row.reset();
    sendTwice(2);
  });
  EXPECT_EQ(story, (Story{"1", "1"}));
  EXPECT_EQ(innermost->in.drops()[DropCause::noConnection], 2U);
}

TEST_P(KeptRoutes, FollowADelayedConnectionThatIsReplaced) {
  Box& taker = addTaker("a");
  taker.in.onReceive([&](int value) { story.push_back(fmt::format("{}: {}", sim.now(), value)); });
  inAnEvent([&] {
    for (const int delay : {5, 2}) {
      disconnect(innermost->in, taker.in);
      connect(innermost->in, taker.in, std::chrono::seconds{delay});
      sendTwice(delay);
    }
  });
  EXPECT_EQ(story, (Story{"3s: 2", "3s: 2", "6s: 5", "6s: 5"}));
}

TEST_P(KeptRoutes, StartANewAgentAndTakeTheHandlerThatItThenSets) {
  inAnEvent([&] {
    sendTwice(1);
    Box& taker = addTaker("unstarted");
    taker.atStartup = [&] { taker.in.onReceive([&](int) { story.emplace_back("started"); }); };
    sendTwice(2);
  });
  EXPECT_EQ(story, (Story{"started", "started"}));
}

TEST_P(KeptRoutes, FollowAChangeBetweenRunCalls) {
  Box& taker = addTaker("a");
  inAnEvent([&] { sendTwice(1); });
  const std::uint64_t version = wiringVersion(sender.out);
  taker.in.onReceive([&](int) { story.emplace_back("b"); });
  EXPECT_NE(wiringVersion(sender.out), version);
  inAnEvent([&] { sendTwice(2); });
  addTaker("c");
  inAnEvent([&] { sendTwice(3); });
  EXPECT_EQ(story, (Story{"a1", "a1", "b", "b", "b", "c3", "b", "c3"}));
}

TEST_P(KeptRoutes, AreCountedAlikeWhileOtherObserversComeAndGo) {
  addTaker("a");
  // Each diagram sees six messages, and begins where a route is kept from before it.
  const auto draw = [&](bool withLog) {
    inAnEvent([&] { sendTwice(0); });
    const Diagram diagram{sim};
    inAnEvent([&] { sendTwice(1); });
    auto log = withLog ? std::make_unique<EventLog>(sim) : nullptr;
    inAnEvent([&] { sendTwice(2); });
    log.reset();
    inAnEvent([&] { sendTwice(3); });
    return diagram.picture();
  };
  for (const bool withLog : {false, true, false}) {
    std::uint64_t sent = 0;
    for (const auto& port : draw(withLog).ports) sent += port.sent;
    EXPECT_EQ(sent, 6U);
  }
}

TEST_P(KeptRoutes, AreWatchedForChangesOnTheWayAndNotElsewhere) {
  Box& other = sim.create<Box>("other");
  WayWatch way;
  std::vector<bool> changed{way.hasChanged()};
  inAnEvent([&] {
    way.watch(sender.out);
    connect(other.out, sender.in);
    changed.push_back(way.hasChanged());
    addTaker("a");
    changed.push_back(way.hasChanged());
    way.watch(sender.line);
    connect(sender.line, other.line);
    changed.push_back(way.hasChanged());
  });
  EXPECT_EQ(changed, (std::vector{true, false, true, true}));
}

INSTANTIATE_TEST_SUITE_P(Levels, KeptRoutes, testing::Values(0, 3, 200));

}  // namespace
}  // namespace skerry::test::routes_test
