// Which ports may be connected, and where a message goes when nothing delays it.

#include <skerry/testing.hpp>

#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::forwarding_test {
namespace {

using namespace std::chrono_literals;

struct Forwarding : testing::Test {
  auto passes(const std::string& name) {
    return [this, name](int) {
      story.push_back(name);
      return true;
    };
  }
  auto takes(const std::string& name) {
    return [this, name](int value) { story.push_back(name + "=" + std::to_string(value)); };
  }
  Box& receiver(const std::string& name) {
    auto& box = sim.create<Box>(name);
    box.in.onReceive(takes(name));
    return box;
  }

  Story story;
  Simulation sim;
  Box& a = sim.create<Box>("a");
  Box& b = sim.create<Box>("b");
};

using Connecting = Forwarding;
using Handlers = Forwarding;
using Rewiring = Forwarding;
using Drops = Forwarding;

TEST_F(Connecting, TakesItsPortsInEitherOrder) {
  auto& child = b.kids.add();
  child.in.onReceive(takes("child"));
  connect(b.in, a.out);
  connect(child.in, b.in);
  a.out.send(1);
  EXPECT_EQ(story, Story{"child=1"});
}

TEST_F(Connecting, TwoPortsOfOneAgentIsFeedback) {
  a.in.onReceive(takes("a"));
  connect(a.out, a.in);
  a.out.send(1);
  EXPECT_EQ(story, Story{"a=1"});
}

TEST_F(Connecting, AcrossLevelsIsRefused) {
  auto& child = a.kids.add();
  EXPECT_REFUSAL(connect(child.out, b.in), "a.kids[0].out at 0s", "b.in", "levels");
  EXPECT_REFUSAL(connect(a.in, child.kids.add().in), "a.kids[0].kids[0].in", "levels");
  EXPECT_REFUSAL(connect(child.out, b.kids.add().in), "levels");
  EXPECT_EQ(child.out.connectionCount(), 0U);
}

TEST_F(Connecting, TheSamePairTwiceIsRefusedAndChangesNothing) {
  b.in.onReceive(takes("b"));
  connect(a.out, b.in);
  EXPECT_REFUSAL(connect(a.out, b.in), "a.out", "b.in", "already");
  EXPECT_REFUSAL(connect(b.in, a.out, 1s), "already");
  a.out.send(1);
  EXPECT_EQ(story, Story{"b=1"});
}

TEST_F(Connecting, KnowsEachPairAmongManyConnections) {
  for (int i = 0; i < 50; ++i) {
    a.kids.add();
    for (auto& other : a.kids) connect(a.kids[i].out, other.in);
    for (int j = 0; j < i; ++j) connect(a.kids[j].out, a.kids[i].in);
  }
  EXPECT_REFUSAL(connect(a.kids[7].out, a.kids[40].in), "already");
  disconnect(a.kids[40].in, a.kids[7].out);
  EXPECT_REFUSAL(disconnect(a.kids[7].out, a.kids[40].in), "not connected");
  EXPECT_EQ(a.kids[7].out.connectionCount(), 49U);
  connect(a.kids[7].out, a.kids[40].in);
  EXPECT_EQ(a.kids[40].in.connectionCount(), 50U);
}

TEST_F(Connecting, DirectionsThatLetNothingPassAreRefused) {
  auto& child = a.kids.add();
  EXPECT_REFUSAL(connect(a.in, b.in), "a.in", "b.in", "siblings");
  EXPECT_REFUSAL(connect(a.out, b.out), "siblings");
  EXPECT_REFUSAL(connect(a.out, child.in), "child");
  EXPECT_REFUSAL(connect(child.out, a.in), "child");
}

TEST_F(Connecting, OtherSenselessPairsAreRefused) {
  Simulation other;
  EXPECT_REFUSAL(connect(a.line, a.line), "same port");
  EXPECT_REFUSAL(connect(a.out, other.create<Box>("c").in), "different simulations");
  EXPECT_REFUSAL(passThrough(a.in, b.out), "one agent");
  passThrough(a.in, a.out);
  EXPECT_REFUSAL(passThrough(a.in, a.out), "already");
}

TEST_F(Forwarding, AMessageIsSentUpwardsAndReceivedDownwards) {
  auto& from = a.kids.add();
  auto& to = b.kids.add();
  for (Box* box : {&from, &a, &b, &to}) {
    box->line.onSend(passes(box->path() + " sends"));
    box->line.onReceive(passes(box->path() + " receives"));
  }
  connect(from.line, a.line);
  connect(a.line, b.line);
  connect(b.line, to.line);
  from.line.send(1);
  EXPECT_EQ(story, (Story{"a.kids[0] sends", "a sends", "b receives", "b.kids[0] receives"}));
  story.clear();
  to.line.send(2);
  EXPECT_EQ(story, (Story{"b.kids[0] sends", "b sends", "a receives", "a.kids[0] receives"}));
}

TEST_F(Forwarding, SendGoesOnlyOutwardsAndReceiveOnlyInwards) {
  Probe<int> child{&a, "child"};
  Probe sibling{a.line};
  connect(a.line, child.port);
  a.line.send(1);
  a.line.receive(2);
  EXPECT_EQ(sibling.received(), std::vector{1});
  EXPECT_EQ(child.received(), std::vector{2});
}

TEST_F(Forwarding, AMessageNeverTurnsBack) {
  const Routes routes{sim};
  for (int i = 0; i < 2; ++i) connect(a.kids.add().line, a.line);
  a.kids[0].line.send(1);
  EXPECT_THAT(routes.last(), StoppedAt(a.line, DropCause::noConnection));
}

TEST_F(Forwarding, PassThroughSendsWhatThePortLetsIn) {
  b.in.onReceive([](int value) { return value > 0; });
  b.out.onSend(passes("b sends"));
  connect(a.out, b.in);
  passThrough(b.in, b.out);
  connect(b.out, receiver("c").in);
  a.out.send(0);
  a.out.send(1);
  disconnect(b.in, b.out);
  a.out.send(2);
  EXPECT_EQ(story, (Story{"b sends", "c=1"}));
}

TEST_F(Forwarding, APortPassedThroughToItselfEchoes) {
  Probe caller{b.line};
  passThrough(b.line, b.line);
  caller.port.send(1);
  EXPECT_EQ(caller.received(), std::vector{1});
}

TEST_F(Forwarding, DeliveryIsDepthFirstInTheOrderOfConnectingAndNoEvent) {
  auto& x = receiver("x");
  auto& y = receiver("y");
  connect(a.out, y.in);
  connect(a.out, b.in);
  connect(a.out, x.in);
  for (const char* name : {"b0", "b1"}) b.kids.add().in.onReceive(takes(name));
  connect(b.in, b.kids[1].in);
  connect(b.in, b.kids[0].in);
  a.out.send(1);
  EXPECT_EQ(story, (Story{"y=1", "b1=1", "b0=1", "x=1"}));
  EXPECT_EQ(sim.eventCount(), 0U);
}

TEST_F(Handlers, TrueForwardsWhileFalseOrNoResultStops) {
  connect(a.out, receiver("c").in);
  a.out.onSend([](int value) { return value == 1; });
  a.out.send(1);
  a.out.send(2);
  a.out.onSend(takes("a"));
  a.out.send(3);
  EXPECT_EQ(story, (Story{"c=1", "a=3"}));
}

TEST_F(Handlers, ChangeTheMessageForTheirOwnBranchOnly) {
  const auto doubles = [](int& value) { return (value *= 2) != 0; };
  a.out.onSend(doubles);
  b.in.onReceive(doubles);
  b.kids.add().in.onReceive(takes("child"));
  connect(a.out, b.in);
  connect(b.in, b.kids[0].in);
  connect(a.out, receiver("c").in);
  a.out.send(1);
  EXPECT_EQ(story, (Story{"child=4", "c=2"}));
}

TEST_F(Handlers, MayReplaceThemselvesAndKeepTheirCapturesUntilTheyReturn) {
  std::function<void(char)> install = [&](char letter) {
    b.in.onReceive([&, letter, text = std::string(40, letter)](int) {
      install(static_cast<char>(letter + 1));
      story.push_back(text.substr(39));
    });
  };
  install('p');
  connect(a.out, b.in);
  for (int i = 0; i < 3; ++i) a.out.send(i);
  a.send(b.in.address(), 3);
  sim.run();
  install('x');
  a.out.send(4);
  EXPECT_EQ(story, (Story{"p", "q", "r", "s", "x"}));
}

TEST_F(Handlers, MayBeMoveOnlyAndKeepState) {
  b.in.onReceive([this, sum = std::make_unique<int>(0)](int value) mutable {
    story.push_back(std::to_string(*sum += value));
  });
  b.in.receive(1);
  b.in.receive(2);
  EXPECT_EQ(story, (Story{"1", "3"}));
}

TEST_F(Handlers, SetOnARouteInUseTakeEffectAtOnce) {
  b.kids.add().in.onReceive(takes("child"));
  connect(a.out, b.in);
  connect(b.in, b.kids[0].in);
  a.out.send(1);
  b.in.onReceive(takes("b"));
  a.out.send(2);
  a.out.onSend(takes("a"));
  a.out.send(3);
  EXPECT_EQ(story, (Story{"child=1", "b=2", "a=3"}));
}

TEST_F(Handlers, MakeOnlyTheirOwnAgentTestItsConditions) {
  bool set = false;
  auto& child = b.kids.add();
  const auto watch = [&](Box& box) {
    return EventCondition{&box, "watch", [&] { return set; }, [&] { story.push_back(box.path()); }};
  };
  const std::array watchers{watch(a), watch(b), watch(child), watch(child.kids.add())};
  connect(a.out, b.in);
  connect(b.in, child.in);
  child.in.onReceive([&](int) { set = true; });
  a.out.send(1);
  sim.run();
  EXPECT_EQ(story, Story{"b.kids[0]"});

  a.out.onSend([](int) { return false; });
  a.out.send(2);
  sim.run();
  b.in.onReceive([](int) {});
  a.send(b.in.address(), 3, 1s);
  sim.run();
  EXPECT_EQ(story, (Story{"b.kids[0]", "a", "b"}));
}

TEST_F(Rewiring, AMessageKeepsToTheConnectionsThatItLeftWith) {
  auto& x = sim.create<Box>("x");
  auto& w = receiver("w");
  x.in.onReceive([&](int value) {
    takes("x")(value);
    disconnect(a.out, x.in);
    connect(a.out, w.in);
  });
  for (Box* box : {&x, &receiver("y"), &receiver("z")}) connect(a.out, box->in);
  a.out.send(1);
  a.out.send(2);
  EXPECT_EQ(story, (Story{"x=1", "y=1", "z=1", "y=2", "z=2", "w=2"}));
}

TEST_F(Rewiring, AConnectionRemovedOnTheWayIsSkippedEvenIfItIsMadeAgain) {
  auto& y = receiver("y");
  auto& z = receiver("z");
  b.in.onReceive([&](int value) {
    if (value != 1) return;
    disconnect(a.out, y.in);
    connect(a.out, y.in);
  });
  for (Box* box : {&b, &y, &z}) connect(a.out, box->in);
  a.out.send(1);
  a.out.send(2);
  EXPECT_EQ(story, (Story{"z=1", "z=2", "y=2"}));
}

TEST_F(Rewiring, AHandlerChoosesTheWayOfItsOwnMessage) {
  auto& x = receiver("x");
  auto& y = receiver("y");
  connect(a.out, x.in);
  a.out.onSend([&](int) {
    disconnect(a.out, x.in);
    connect(a.out, y.in);
    return true;
  });
  a.out.send(1);
  EXPECT_EQ(story, Story{"y=1"});
}

TEST_F(Drops, NoneIsCountedForADeliveredMessage) {
  a.out.onSend([](int) {});
  a.in.onReceive([](int) {});
  b.in.onReceive([](int) { return true; });
  connect(a.in, a.kids.add().in);
  a.out.send(1);
  a.in.receive(1);
  b.in.receive(1);
  EXPECT_THAT(sim, NothingDropped());
}

TEST_F(Drops, AreCountedByPortAndCause) {
  a.out.onSend([](int value) { return value > 0; });
  b.in.onReceive([](int) { return true; });
  connect(b.in, b.kids.add().in);
  for (const int value : {0, 0, 1}) a.out.send(value);
  a.line.send(1);
  b.in.receive(1);

  auto drops = sim.results().drops;
  EXPECT_EQ(drops.size(), 3U);
  EXPECT_EQ(drops["a.out"][DropCause::filter], 2U);
  EXPECT_EQ(drops["a.out"][DropCause::noConnection], 1U);
  EXPECT_EQ(drops["a.line"][DropCause::noConnection], 1U);
  EXPECT_EQ(drops["b.kids[0].in"][DropCause::noConnection], 1U);
  EXPECT_EQ(a.out.drops().total(), 3U);
}

TEST_F(Drops, OutliveTheirPort) {
  for (int i = 0; i < 3; ++i) a.kids.add().out.send(i);
  a.kids.clear();
  const auto beforeFreeing = sim.results().drops;
  sim.run();
  EXPECT_EQ(beforeFreeing.at("a.kids[removed].out")[DropCause::noConnection], 3U);
  EXPECT_EQ(sim.results().drops, beforeFreeing);
}

TEST_F(Forwarding, ARowOfPortsIsNumberedAndMayGrow) {
  Ports<OutPort<int>> exits{&a, "exits", 2};
  connect(exits[1], receiver("x").in);
  sim.start();
  for (int i = 0; i < 100; ++i) exits.add();
  connect(exits[101], receiver("y").in);
  for (auto& port : exits) port.send(static_cast<int>(port.index()));
  EXPECT_EQ(story, (Story{"x=1", "y=101"}));
  EXPECT_EQ(exits[1].path(), "a.exits[1]");
  EXPECT_EQ(sim.results().drops.at("a.exits[0]").total(), 1U);
  EXPECT_REFUSAL(exits[102], "a.exits", "no port 102");
  EXPECT_REFUSAL(exits[-1], "no port -1");
  EXPECT_REFUSAL(Ports<InPort<int>>(&a, "entries", static_cast<std::size_t>(-1)), "negative");
}

}  // namespace
}  // namespace skerry::test::forwarding_test
