// Faults on connections, and the kit in models with islands.

#include "failures.hpp"
#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::layouts_test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Not;

struct Spoiling : testing::Test {
  Simulation sim;
  Probe<int>& sender = sim.create<Probe<int>>("sender");
  Probe<int> receiver{sender.port};
};

TEST_F(Spoiling, ALostMessageIsADropAndTheOtherDirectionIsSpared) {
  const Routes routes{sim};
  injectFaults(sim, sender.port, receiver.port, {.lose = 1});
  sender.port.send(1);
  EXPECT_MISMATCH(routes.last(), Reached(receiver.port),
                  "standIn.port loses it at 0s: dropped (fault)");
  EXPECT_EQ(receiver.port.drops()[DropCause::fault], 1U);
  receiver.port.send(2);
  EXPECT_THAT(sender, Received(2));
}

TEST_F(Spoiling, ADelayedMessageIsOvertakenOnceTheConnectionIsMended) {
  injectFaults(sim, "sender.port", "standIn.port", {.duplicate = 1, .delay = 1, .by = 2s});
  sender.port.send(1);
  const auto& counts = injectFaults(sim, sender.port, receiver.port, {});
  sender.port.send(2);
  sim.run();
  EXPECT_EQ(receiver.received(), (std::vector{2, 1, 1}));
  EXPECT_EQ(receiver.times(), (std::vector<Time>{0s, 2s, 2s}));
  EXPECT_EQ(counts, (FaultCounts{.messages = 2, .duplicated = 1, .delayed = 1}));
}

TEST_F(Spoiling, TouchesOnlyItsOwnBranchOfAFanOut) {
  const Probe other{sender.port};
  injectFaults(sim, sender.port, receiver.port, {.duplicate = 1});
  sender.port.send(1);
  EXPECT_EQ(receiver.received(), (std::vector{1, 1}));
  EXPECT_EQ(other.received(), std::vector{1});
}

TEST_F(Spoiling, EachFaultHappensAtItsOwnRate) {
  const Faults faults{.lose = 0.2, .duplicate = 0.1, .delay = 0.5, .by = 1s, .jitter = 2s};
  const FaultCounts& counts = injectFaults(sim, sender.port, receiver.port, faults);
  for (int i = 0; i < 2000; ++i) sender.port.send(i);
  sim.run();
  // Binomial counts with p = 0.2, 0.8 * 0.1 and 0.8 * 0.5, within four deviations.
  EXPECT_NEAR(static_cast<double>(counts.lost), 400, 4 * 17.9);
  EXPECT_NEAR(static_cast<double>(counts.duplicated), 160, 4 * 12.2);
  EXPECT_NEAR(static_cast<double>(counts.delayed), 800, 4 * 22.0);
  EXPECT_EQ(receiver.received().size(), 2000 - counts.lost + counts.duplicated);
  EXPECT_NEAR(std::ranges::upper_bound(receiver.times(), Time{})->in<Seconds>(), 1.025, 0.025);
  EXPECT_NEAR(receiver.times().back().in<Seconds>(), 2.975, 0.025);
}

TEST_F(Spoiling, WhatMakesNoSenseIsRefused) {
  const auto inject = [this](const Faults& faults) {
    injectFaults(sim, sender.port, receiver.port, faults);
  };
  EXPECT_REFUSAL(inject({.lose = 20}), "sender.port", "lose is 20", "from 0 to 1");
  EXPECT_REFUSAL(inject({.duplicate = std::nan("")}), "duplicate is nan");
  EXPECT_REFUSAL(inject({.delay = 1}), "how long");
  EXPECT_REFUSAL(inject({.delay = 1, .by = -1s}), "negative");
  EXPECT_REFUSAL(inject({.delay = 1, .jitter = Time::infinity()}), "infinite");
  auto& sink = sim.create<Sink<int>>("sink");
  connect(sender.port, sink.in);
  EXPECT_REFUSAL(injectFaults(sim, sink.in, sender.port, {}), "no connection", "the sender first");
  EXPECT_REFUSAL(injectFaults(sim, "sender.prot", sink.in, {}), "did you mean sender.port?");
}

TEST_F(Spoiling, AMoveOnlyMessageCanBeDelayedButNotDuplicated) {
  auto& sink = sim.create<Sink<std::unique_ptr<int>>>("sink");
  Probe source{sink.in};
  injectFaults(sim, source.port, sink.in, {.delay = 1, .by = 1s});
  source.port.send(std::make_unique<int>(7));
  sim.run();
  EXPECT_EQ(*sink.got.at(0), 7);
  injectFaults(sim, source.port, sink.in, {.duplicate = 1});
  EXPECT_REFUSAL(source.port.send(nullptr), "move-only");
}

// Passes a token on until it has no steps left, and makes new ones.
struct Node : Agent {
  Node(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](int& steps) {
      seen.add();
      return --steps > 0;
    });
    passThrough(in, out);
  }
  InPort<int> in{this, "in"};
  OutPort<int> out{this, "out"};
  Counter seen{this, "seen"};
  EventTimeout make{this, "make", Cyclic{10s, 1s}, [this] { out.send(random().uniformInt(1, 6)); }};
};

struct Ring : Agent {
  Ring(Agent* parent, const Name& name) : Agent{parent, name} {
    nodes.create(4);
    for (int i = 0; i < 4; ++i) {
      connect(nodes[i].port(&Node::out), nodes[(i + 1) % 4].port(&Node::in), 1s);
    }
  }
  Islands<Node> nodes{this, "nodes"};
};

struct TokenRing : LayoutTest {
  Ring& ring = sim.create<Ring>("ring");
};
SKERRY_IN_EVERY_LAYOUT(TokenRing);

TEST_P(TokenRing, ATokenStopsWhenItsStepsRunOut) {
  Probe source{ring.nodes[0].port(&Node::in), 1s};
  Routes routes{sim};
  source.port.send(3);
  sim.runUntil(5s);
  EXPECT_THAT(routes.last(), StoppedAt("ring.nodes[2].in"));
}

TEST_P(TokenRing, RunsOnAsManyThreadsAsItsNameSays) {
  sim.start();
  EXPECT_EQ(sim.options().threads, GetParam());
  EXPECT_EQ(sim.spread().actors.size() > 1, GetParam() > 1);
}

TEST_P(TokenRing, ASendBetweenRunCallsIsTheLastRouteAndShowsWhereItIsDue) {
  Probe source{ring.nodes[0].port(&Node::in), 1s};
  const Routes routes{sim};
  sim.runUntil(10s);
  source.port.send(9);
  sim.runBefore(11s);
  EXPECT_EQ(routes.size(), 5U);
  EXPECT_EQ(routes.last().toString(),
            "ring.standIn.port sends 9 at 10s\n  ring.nodes[0].in is due to get it at 11s");
}

TEST_P(TokenRing, AMessageToAnotherIslandIsLostWhereItLeaves) {
  const auto out = ring.nodes[0].port(&Node::out);
  const auto in = ring.nodes[1].port(&Node::in);
  injectFaults(sim, out, in, {.lose = 1});
  const Routes routes{sim};
  sim.runUntil(11s);
  EXPECT_THAT(routes[0], AllOf(StoppedAt(out, DropCause::fault), Not(Reached(in))));
}

void buildSpoiledRing(Simulation& sim) {
  sim.create<Ring>("ring");
  injectFaults(sim, "ring.nodes[1].out", "ring.nodes[2].in",
               {.lose = 0.2, .duplicate = 0.2, .delay = 0.3, .jitter = 3s});
}

std::vector<Route> spoiledRoutes(const Options& options) {
  Simulation sim{options};
  buildSpoiledRing(sim);
  const Routes routes{sim};
  sim.runUntil(40s);
  return routes.all();
}

TEST(Layouts, RoutesAndFaultsFollowTheSeedAndNotTheThreads) {
  const auto routes = spoiledRoutes({});
  EXPECT_EQ(routes.size(), 4U * 31);
  EXPECT_EQ(spoiledRoutes({.threads = 2}), routes);
  EXPECT_EQ(spoiledRoutes({.threads = 5}), routes);
}

TEST(Layouts, FaultsDifferWithTheSeed) {
  const auto survivors = [](std::uint64_t seed) {
    Simulation sim{{.seed = seed}};
    auto& sink = sim.create<Sink<int>>("sink");
    Probe source{sink.in};
    injectFaults(sim, source.port, sink.in, {.lose = 0.5});
    for (int i = 0; i < 40; ++i) source.port.send(i);
    return sink.got;
  };
  EXPECT_NE(survivors(1), survivors(2));
}

TEST(Layouts, RecordingChangesNoResult) {
  for (const Ties ties : {Ties::fifo, Ties::shuffled}) {
    Simulation plain{{.ties = ties}};
    Simulation recorded{{.ties = ties, .threads = 2}};
    const Routes routes{recorded};
    const EventLog log{recorded};
    for (Simulation* sim : {&plain, &recorded}) {
      sim->create<Ring>("ring");
      sim->runUntil(40s);
    }
    EXPECT_EQ(recorded.results(), plain.results());
    EXPECT_EQ(log.events().size(), plain.eventCount());
  }
}

TEST(Layouts, ASoundModelIgnoresThem) {
  EXPECT_THAT(scenarioOf<Ring>("ring", 30s), IgnoresLayout());
  EXPECT_THAT((Scenario{buildSpoiledRing, 30s}), IgnoresLayout());
}

TEST(Layouts, AModelThatDependsOnThemShowsTheFirstEventOrFigure) {
  const Scenario late{[](Simulation& sim) {
    sim.create<Box>("box").later.create(Seconds(sim.options().threads), [] {});
  }};
  EXPECT_MISMATCH(late, IgnoresLayout(), "is the same in every layout", "1 thread: 1s box.later",
                  "2 threads: 2s box.later");
  const Scenario counting{
      [](Simulation& sim) { sim.create<Node>("node").seen.add(sim.options().threads < 8 ? 0 : 1); },
      1s};
  EXPECT_MISMATCH(counting, IgnoresLayout(),
                  "the count of node.seen is 0 on 1 thread and 1 on 8 threads");
}

}  // namespace
}  // namespace skerry::test::layouts_test
