// Holding back, and the blocks that need no resources.

#include "support/floor.hpp"
#include "support/heap.hpp"
#include "support/refusals.hpp"

namespace skerry::blocks::flow_test {
namespace {

using namespace std::chrono_literals;
using test::Arrivals;

class Flow : public test::Floor {
protected:
  Source<int>& source(const SourceSettings<int>& settings) { return make<Source<int>>(settings); }
  SelectOutput<int>& select(const SelectOutputSettings<int>& settings) {
    return make<SelectOutput<int>>(settings);
  }

  // The order in which a queue lets go of these items, which came at once.
  std::vector<int> orderOf(const QueueSettings<int>& settings, const std::vector<int>& items) {
    auto& line = queue(settings);
    auto& gate = closedGate();
    chain(line, gate);
    const auto& done = drain(gate.out);
    for (const int item : items) line.in.receive(item);
    std::vector<int> shown;
    line.forEach([&](int item) { shown.push_back(item); });
    gate.open();
    std::vector<int> order;
    for (const auto& arrival : done) order.push_back(arrival.first);
    EXPECT_EQ(shown, order);
    return order;
  }
};

int tens(int item) { return item / 10; }

// Takes one item at a time, and needs a second for it.
struct Oven : Agent {
  using Agent::Agent;

  Outlet<int> out{this, "out", [this] { in.notifyReady(); }};
  Inlet<int> in{this, "in", [this](int loaf) { baking.create(1s, loaf); }, {.canTake = [this] {
                  return baking.count() + out.held() == 0;
                }}};
  DynamicEvent<int> baking{this, "baking", [this](int loaf) {
                             out.put(loaf);
                             in.notifyReady();
                           }};
};

template <class Inner>
struct Shell : Agent {
  Shell(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([](Any&) { return true; });
    connect(in, inner.in);
    connect(inner.out, out);
  }
  InPort<> in{this, "in"};
  OutPort<int> out{this, "out"};
  Inner inner{this, "inner"};
};

TEST_F(Flow, TwoServersStartAtZeroTwoFiveAndSeven) {
  auto& line = queue();
  auto& servers = delay({.time = 5s, .capacity = 2});
  chain(line, servers);
  feed(line.in, {{1, 0}, {2, 2}, {3, 4}, {4, 6}});
  const auto& done = drain(servers.out);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 5}, {2, 7}, {3, 10}, {4, 12}}));
  EXPECT_DOUBLE_EQ(line.wait.mean(), 0.5);
  EXPECT_EQ(line.length.max(), 1);
  EXPECT_DOUBLE_EQ(servers.utilisation(), 20.0 / 24);
}

TEST_F(Flow, AUsersBlockHoldsBackAndIsHeldBackThroughEnclosingAgents) {
  auto& line = make<Shell<Queue<int>>>();
  auto& oven = make<Shell<Shell<Oven>>>();
  auto& slow = delay({.time = 3s, .capacity = 1});
  chain(line, oven, slow);
  feed(line.in, {{1, 0}, {2, 0}, {3, 0}});
  const auto& done = drain(slow.out);
  sim.runUntil(3s);
  EXPECT_EQ(line.inner.size(), 1);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 4}, {2, 7}, {3, 10}}));
}

TEST_F(Flow, CompetingSendersTakeTurnsAlsoThroughAGate) {
  auto& gate = make<Hold<int>>();
  auto& server = delay({.time = 1s, .capacity = 1});
  chain(gate, server);
  for (const int first : {10, 20, 30}) {
    auto& line = queue();
    connect(line.out, first == 20 ? gate.in : server.in);
    feed(line.in, {{first, 0}, {first + 1, 0}});
  }
  const auto& done = drain(server.out);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{10, 1}, {11, 2}, {20, 3}, {30, 4}, {21, 5}, {31, 6}}));
}

TEST_F(Flow, AForkWaitsUntilAllBranchesHaveRoom) {
  auto& line = queue();
  auto& quick = delay({.time = 1s, .capacity = 1});
  chain(line, quick);
  chain(line, delay({.time = 4s, .capacity = 1}));
  feed(line.in, {{1, 0}, {2, 0}});
  const auto& done = drain(quick.out);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 1}, {2, 5}}));
}

TEST_F(Flow, AnItemThatCannotWaitIsAnErrorOrTakesTheCountedExit) {
  auto& gate = make<Hold<int>>();
  auto& server = delay({.time = 5s, .capacity = 1});
  chain(source({.interarrival = 1s, .limit = 3}), gate, server);
  const Error error = test::refusalOf([&] { sim.run(); });
  EXPECT_EQ(error.path(), server.path());
  EXPECT_TRUE(test::mentions(error, {"at 2s", "is full", ".overflow"}));
  const auto& lost = drain(server.overflow);
  sim.run();
  EXPECT_EQ(lost, (Arrivals{{0, 3}}));
  EXPECT_EQ(server.overflow.count(), 1);
}

TEST_F(Flow, ABlockThatTurnsAwayHoldsNobodyBack) {
  auto& line = queue();
  auto& server = delay({.time = 5s, .capacity = 1, .whenFull = WhenFull::turnAway});
  chain(line, server);
  feed(line.in, {{1, 0}, {2, 1}, {3, 6}});
  const auto& lost = drain(server.overflow);
  sim.run();
  EXPECT_EQ(lost, (Arrivals{{2, 1}}));
}

TEST_F(Flow, NobodyCanBeAskedAcrossADelayOrAnIsland) {
  struct Town : Agent {
    Town(Agent* parent, const Name& name) : Agent{parent, name} {
      connect(line.out, bakery.port(&Oven::in), 1s);
    }
    Queue<int> line{this, "line"};
    Island<Oven> bakery{this, "bakery"};
  };
  auto& town = sim.create<Town>("town");
  town.line.in.receive(1);
  sim.runUntil(2s);
  town.line.in.receive(2);
  town.line.in.receive(3);
  EXPECT_REFUSAL(sim.run(), "town.bakery at 3s", "is full");
}

TEST_F(Flow, ASenderGoesOnWhenItsWayIsRewiredOrItsReceiverRemoved) {
  struct Bakery : Agent {
    using Agent::Agent;
    Queue<int> line{this, "line"};
    Population<Oven> ovens{this, "ovens"};
  };
  auto& bakery = make<Bakery>();
  chain(bakery.line, bakery.ovens.add());
  for (const int item : {1, 2, 3, 4}) bakery.line.in.receive(item);
  bakery.ovens.remove(bakery.ovens[0]);
  chain(bakery.line, bakery.ovens.add());
  sim.runUntil(0s);
  EXPECT_EQ(bakery.line.size(), 2);
  disconnect(bakery.line.out, bakery.ovens[1].in);
  chain(bakery.line, bakery.ovens.add());
  bakery.line.out.retry();
  sim.runUntil(0s);
  EXPECT_EQ(bakery.line.size(), 1);
}

TEST_F(Flow, ASenderAsksTheBlockThatAnEventHasPutOnItsWay) {
  struct Bakery : Agent {
    using Agent::Agent;
    InPort<int> in{this, "in"};
    Oven first{this, "first"};
    Oven second{this, "second"};
    EventTimeout change{this, "change", Once{5s}, [this] {
                          disconnect(in, first.in);
                          connect(in, second.in);
                        }};
  };
  auto& line = queue();
  auto& bakery = make<Bakery>();
  chain(line, bakery);
  connect(bakery.in, bakery.first.in);
  feed(line.in, {{1, 0}, {2, 6}, {3, 6}});
  sim.runUntil(6500ms);
  EXPECT_EQ(bakery.second.baking.count(), 1U);
  EXPECT_EQ(line.size(), 1);
}

TEST_F(Flow, TheFlowGoesOnAfterAnException) {
  auto& line = queue();
  auto& server = delay({.time = [](int item) { return Seconds{item}; }, .capacity = 1});
  chain(line, server);
  server.out.onSend([](int item) { return item != 2 ? true : throw std::runtime_error{"jam"}; });
  const auto& done = drain(server.out);
  feed(line.in, {{1, 0}, {-1, 0}, {2, 0}, {3, 0}});
  EXPECT_REFUSAL(sim.run(), "time is -1s");
  EXPECT_REFUSAL(sim.run(), "jam");
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 1}, {3, 6}}));
}

TEST_F(Flow, ARingOfGatesIsALoopError) {
  auto& line = queue();
  auto& gate = make<Hold<int>>();
  chain(line, gate, gate);
  EXPECT_REFUSAL(line.in.receive(1), "time has stopped advancing");
}

TEST_F(Flow, AQueueServesByPriorityAndThenByItsDiscipline) {
  const std::vector items{11, 31, 12, 21, 32};
  EXPECT_EQ(orderOf({}, items), items);
  EXPECT_EQ(orderOf({.discipline = Discipline::lifo}, items), (std::vector{32, 21, 12, 31, 11}));
  EXPECT_EQ(orderOf({.priority = tens}, items), (std::vector{31, 32, 21, 11, 12}));
  EXPECT_EQ(orderOf({.discipline = Discipline::lifo, .priority = tens}, items),
            (std::vector{32, 31, 21, 12, 11}));
}

TEST_F(Flow, AFullQueueEvictsItsLastInLine) {
  auto& line = queue({.priority = tens, .capacity = 2, .whenFull = WhenFull::evict});
  chain(line, closedGate());
  feed(line.in, {{21, 0}, {22, 1}, {11, 2}, {31, 3}, {23, 4}});
  const auto& evicted = drain(line.evicted);
  sim.run();
  EXPECT_EQ(evicted, (Arrivals{{11, 2}, {22, 3}, {23, 4}}));
  EXPECT_EQ(line.length.max(), 2);
}

TEST_F(Flow, AnItemWhosePatienceEndsAsTheServerComesFreeIsServed) {
  auto& line = queue({.timeout = 10s});
  auto& server = delay({.time = 5s, .capacity = 1});
  chain(line, server);
  feed(line.in, {{1, 0}, {2, 0}, {3, 0}, {4, 0}});
  const auto& done = drain(server.out);
  const auto& gone = drain(line.timeout);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 5}, {2, 10}, {3, 15}}));
  EXPECT_EQ(gone, (Arrivals{{4, 10}}));
}

TEST_F(Flow, AGateLetsACountedNumberPass) {
  auto& gate = closedGate();
  auto& waiting = source({.canWait = true});
  chain(waiting, gate);
  waiting.inject(5);
  sim.runUntil(3s);
  gate.openFor(2);
  EXPECT_EQ(waiting.size(), 3);
  gate.open();
  sim.runUntil(4s);
  EXPECT_EQ(gate.left.count(), 5);
  EXPECT_DOUBLE_EQ(gate.closed.mean(), 0.75);
}

TEST_F(Flow, ASourceSendsBatchesUpToItsLimit) {
  auto& batches = source(
      {.interarrival = 2s, .first = 1s, .batch = 2, .limit = 5, .make = [next = 0]() mutable {
         return ++next;
       }});
  const auto& made = drain(batches.out);
  sim.run();
  batches.injectItem(9);
  EXPECT_EQ(made, (Arrivals{{1, 1}, {2, 1}, {3, 3}, {4, 3}, {5, 5}, {9, 5}}));
}

// Drawing from the rate that held at the last arrival would all but miss the short bursts.
TEST_F(Flow, ARateScheduleIsSampledExactly) {
  const auto rates =
      Schedule<Rate>::at({{0s, perSecond(0.1)}, {8s, perSecond(5)}, {9s, Rate{}}}, 10s);
  const auto& made = drain(source({.schedule = rates}).out);
  sim.runUntil(10'000s);
  std::array<int, 10> bySecond{};
  for (const auto& arrival : made) ++bySecond.at(static_cast<int>(arrival.second) % 10);
  EXPECT_NEAR(bySecond[0], 100, 4 * std::sqrt(100));
  EXPECT_NEAR(bySecond[8], 5000, 4 * std::sqrt(5000));
  EXPECT_EQ(bySecond[9], 0);
}

TEST_F(Flow, AnExitIsDecidedOnceEvenIfItIsFull) {
  int decisions = 0;
  auto& line = queue();
  auto& fork = select({.choose = [&] { return decisions++ < 2 ? 0 : 2; }, .exits = 3});
  auto& server = delay({.time = 5s, .capacity = 1});
  chain(line, fork);
  connect(fork.exits[0], server.in);
  const auto& others = drain(fork.exits[2]);
  feed(line.in, {{1, 0}, {2, 0}, {3, 0}});
  sim.run();
  EXPECT_EQ(decisions, 3);
  EXPECT_EQ(server.left.count(), 2);
  EXPECT_EQ(others, (Arrivals{{3, 5}}));
}

TEST_F(Flow, TheFirstConditionThatHoldsPicksTheExit) {
  auto& fork = select({.conditions = {[](int i) { return i > 5; }, [](int i) { return i > 2; }}});
  feed(fork.in, {{9, 0}, {3, 0}, {1, 0}});
  const std::array logs{&drain(fork.exits[0]), &drain(fork.exits[1]), &drain(fork.exits[2])};
  sim.run();
  EXPECT_EQ(*logs[0], (Arrivals{{9, 0}}));
  EXPECT_EQ(*logs[1], (Arrivals{{3, 0}}));
  EXPECT_EQ(*logs[2], (Arrivals{{1, 0}}));
}

TEST_F(Flow, ASplitIsFullUntilItsCopiesHaveLeft) {
  auto& line = queue();
  auto& split = make<Split<int>>(SplitSettings<int, int>{.copies = 2, .make = std::negate<int>{}});
  auto& server = delay({.time = 1s, .capacity = 1});
  chain(line, split);
  connect(split.copies, server.in);
  feed(line.in, {{1, 0}, {2, 0}});
  const auto& originals = drain(split.out);
  const auto& copies = drain(server.out);
  sim.run();
  EXPECT_EQ(originals, (Arrivals{{1, 0}, {2, 1}}));
  EXPECT_EQ(copies, (Arrivals{{-1, 1}, {-1, 2}, {-2, 3}, {-2, 4}}));
}

TEST_F(Flow, ABatchLeavesWhenCompleteOrLateAndIsUnpackedInOrder) {
  auto& batch = make<Batch<int>>(BatchSettings{.size = 2, .timeout = 5s});
  auto& unbatch = make<Unbatch<int>>();
  auto& server = delay({.time = 1s, .capacity = 1});
  chain(batch, unbatch, server);
  feed(batch.in, {{1, 0}, {2, 3}, {3, 4}});
  const auto& done = drain(server.out);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 4}, {2, 5}, {3, 10}}));
}

TEST_F(Flow, AMatchPairsAnItemWithTheOldestThatFits) {
  using Pair = std::pair<int, int>;
  auto& match = make<Match<int>>(
      MatchSettings<int, int>{.matches = [](int a, int b) { return tens(a) == tens(b); }});
  auto& join = make<Passage<Pair, int>>([](Pair p) { return (100 * p.first) + p.second; });
  chain(match, join);
  feed(match.first, {{11, 0}, {21, 1}, {22, 2}, {31, 6}});
  feed(match.second, {{25, 3}, {35, 4}});
  const auto& pairs = drain(join.out);
  sim.run();
  EXPECT_EQ(pairs, (Arrivals{{2125, 3}, {3135, 6}}));
  EXPECT_EQ(match.size(), 2);
  EXPECT_EQ(match.wait.mean(), 2);
}

TEST_F(Flow, MemoryDoesNotGrowWithTheItemsThatHavePassed) {
  auto& line = queue({.priority = [](RandomStream& r) { return r.uniform(); }, .timeout = 5s});
  chain(source({.interarrival = 1s}), line, delay({.time = 2s, .capacity = 1}));
  sim.runUntil(1000s);
  const auto before = test::heapInUse();
  sim.runUntil(20'000s);
  EXPECT_LT(test::heapInUse(), before + 4096);
}

TEST_F(Flow, WrongSettingsAreRefusedWithTheirCause) {
  EXPECT_REFUSAL(queue({.capacity = -1}), "capacity is -1");
  EXPECT_REFUSAL(queue({.capacity = 0}), "WhenFull::evict");
  EXPECT_REFUSAL(delay({}), "`.time`");
  EXPECT_REFUSAL(delay({.time = 1s, .whenFull = WhenFull::evict}), "only a queue");
  EXPECT_REFUSAL(source({.rate = perHour(1), .interarrival = 1s}), "only one of");
  EXPECT_REFUSAL(source({.rate = perHour(-1)}), "its rate is");
  EXPECT_REFUSAL(select({.probabilities = {0.5, 0.4}}), "0.5, 0.4", "add up to 1");
  EXPECT_REFUSAL(select({}), "exactly one of");
  EXPECT_REFUSAL(make<Batch<int>>(BatchSettings{}), "size is 0");
  EXPECT_REFUSAL(Schedule<int>::daily({{9h, 1}, {8h, 2}}), "later than the one before");
  EXPECT_REFUSAL(Schedule<int>::daily({{24h, 1}}), "less than its period");
  EXPECT_REFUSAL(delay({.time = -1s}).in.receive(1), "time is -1s");
  EXPECT_REFUSAL(queue({.priority = std::nan("")}).in.receive(1), "not a number");
  EXPECT_REFUSAL(select({.choose = 2, .exits = 2}).in.receive(1), "no port 2");
  EXPECT_REFUSAL(select({.choose = -1, .exits = 2}).in.receive(1), "chosen exit is -1");
}

}  // namespace
}  // namespace skerry::blocks::flow_test
