// Probes, events, and the checks of a whole model.

#include <unistd.h>

#include <filesystem>

#include "failures.hpp"
#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::model_test {
namespace {

using namespace std::chrono_literals;
using testing::Gt;
using testing::Not;
using Times = std::vector<Time>;

struct Probes : testing::Test {
  Simulation sim;
  Box& box = sim.create<Box>("box");
};

TEST_F(Probes, RecordWhatTheyGetAndWhen) {
  passThrough(box.in, box.out);
  Probe source{box.in};
  Probe sink{box.out, 1s};
  source.sendAfter(2s, 7);
  source.port.send(5);
  sim.run();
  EXPECT_EQ(sink.received(), (std::vector{5, 7}));
  EXPECT_EQ(sink.times(), (Times{1s, 3s}));
}

TEST_F(Probes, FollowTheirScriptAndThenTheirRule) {
  auto& client = sim.create<Probe<std::string, int>>("client");
  Probe server{client.port};
  server.willIgnore().willAnswer("busy").willAnswer("done", 2s);
  server.answerWith([](int number) { return std::to_string(number); }, 5s);
  for (int i = 1; i <= 4; ++i) client.port.send(i);
  sim.run();
  EXPECT_EQ(client.received(), (Story{"busy", "done", "4"}));
  EXPECT_EQ(client.times(), (Times{0s, 2s, 5s}));
}

TEST_F(Probes, StandInBesideAnAgentAtAnyDepthAndDuringARun) {
  auto& inner = box.kids.add().kids.add();
  sim.runUntil(1s);
  Probe first{inner.out};
  Probe second{inner.out};
  inner.out.send(1);
  EXPECT_EQ(first.path(), "box.kids[0].standIn");
  EXPECT_EQ(second.path(), "box.kids[0].standIn2");
  EXPECT_THAT(second, Received(1).at(1s));
}

TEST_F(Probes, ReceivedTakesAValueOrAMatcherAndATime) {
  Probe sink{box.out, 2s};
  EXPECT_MISMATCH(sink, Received(5), "has received a message that is equal to 5", "Actual: standIn",
                  "which received nothing");
  box.out.send(5);
  sim.run();
  EXPECT_THAT(sink, testing::AllOf(Received(5), Received(Gt(4)).at(2s), Received(5).within(2s),
                                   Received(5).between(2s, 3s), Not(Received(6))));
  EXPECT_MISMATCH(sink, Received(Gt(5)), "that is > 5", "which received 5 at 2s");
  EXPECT_MISMATCH(sink, Received(5).at(1s), "a message at 1s", "at another time: 5 at 2s");
  EXPECT_MISMATCH(sink, Received(5).within(1s), "a message within 1s", "5 at 2s");
  EXPECT_MISMATCH(sink, Received(5).between(3s, 4s), "between 3s and 4s", "5 at 2s");
  EXPECT_REFUSAL(std::ignore = Received(5).between(2s, 1s), "earlier one first");
}

struct Parcel {
  std::string to;
  int weight;
};

TEST_F(Probes, ShowTheFieldsOfWhatTheyGotAlsoInAnAny) {
  auto& any = sim.create<Probe<>>("any");
  any.port.receive(Parcel{"ann", 2});
  EXPECT_THAT(any, Received(Holds<Parcel>(testing::FieldsAre("ann", 2))));
  EXPECT_MISMATCH(any, Received(Holds<int>(2)), "holds a value of type int that is equal to 2",
                  R"(which received Parcel{to: "ann", weight: 2} at 0s)");
  EXPECT_MISMATCH(Any{2L}, Holds<int>(2), "Actual: 2", "whose type is long");
}

struct Clock : Agent {
  using Agent::Agent;
  Parameter<Time> alarmAt{this, "alarmAt", 150s};
  EventTimeout tick{this, "tick", Cyclic{1min, 1min}, [] {}};
  EventTimeout alarm{this, "alarm", Once{*alarmAt}, [] {}};
};

struct Events : testing::Test {
  Simulation sim;
  Clock& clock = sim.create<Clock>("clock");
  EventLog log{sim};
};

TEST_F(Events, AreDueAtAModelTime) {
  EXPECT_MISMATCH(clock.tick, IsDueAt(1min), "has not started");
  sim.runUntil(160s);
  EXPECT_THAT(clock.tick, IsDueAt(3min));
  EXPECT_THAT(sim, HasEventDueAt("clock.tick", 3min));
  EXPECT_MISMATCH(clock.tick, IsDueAt(20s), "Expected: is due at 20s", "Actual: clock.tick",
                  "which is due at 3min");
  EXPECT_MISMATCH(sim, HasEventDueAt(clock.alarm, 1h), "has clock.alarm due at 1h",
                  "is not active at 2min40s");
}

TEST_F(Events, HaveFiredANumberOfTimes) {
  sim.runUntil(2min);
  EXPECT_THAT(log, HasFired(clock.tick, 2));
  EXPECT_THAT(log, HasFired("clock.alarm", 0));
  EXPECT_MISMATCH(log, HasFired(clock.tick, Gt(2)), "clock.tick a number of times that is > 2",
                  "has fired 2 times, at 1min, 2min");
  EXPECT_MISMATCH(log, HasFired(clock.alarm, 1), "has never fired");
  EXPECT_REFUSAL(std::ignore = log.timesOf("clock.tock"), "no event", "did you mean clock.tick?");
}

TEST_F(Events, OfTwoRunsShowTheirFirstDifference) {
  Simulation other{{.parameters = {{"clock.alarmAt", "170s"}}}};
  other.create<Clock>("clock");
  const EventLog otherLog{other};
  for (Simulation* run : {&sim, &other}) run->runUntil(2min);
  EXPECT_THAT(log, HasSameEventsAs(otherLog));
  sim.runUntil(3min);
  EXPECT_THAT(firstDifference(log.events(), otherLog.events()).value(),
              testing::EndsWith("other: no more events"));
  other.runUntil(3min);
  EXPECT_MISMATCH(log, HasSameEventsAs(otherLog),
                  "event 3 is the first that differs:\n"
                  "    both: 1min clock.tick\n"
                  "    both: 2min clock.tick\n"
                  "    expected: 2min50s clock.alarm\n"
                  "    actual: 2min30s clock.alarm");
}

TEST_F(Events, MakeUpAFingerprintThatCanBeStored) {
  sim.runUntil(5min);
  EXPECT_THAT(scenarioOf<Clock>("clock", 5min), HasFingerprint(sim.fingerprint()));
  EXPECT_THAT(scenarioOf<Clock>("clock", 6min), Not(HasFingerprint(sim.fingerprint())));
  EXPECT_MISMATCH(sim, HasFingerprint(1), "has the fingerprint 0x0000000000000001",
                  fmt::format("whose fingerprint is 0x{:016x}", sim.fingerprint()));
}

TEST(StoredRuns, AreOfferedInANewFileAndNeverOverwritten) {
  const std::filesystem::path file = testing::TempDir() + fmt::format("skerry-{}.events", getpid());
  const std::string offered = file.string() + ".new";
  auto scenario = scenarioOf<Clock>("clock", 5min);
  EXPECT_MISMATCH(scenario, RunsAsStoredIn(file), "cannot be read", "rename " + offered);
  std::filesystem::rename(offered, file);
  scenario.options.parameters = {{"clock.alarmAt", "10s"}};
  EXPECT_MISMATCH(scenario, RunsAsStoredIn(file), "event 1 is the first that differs",
                  "stored: 1min clock.tick", "now: 10s clock.alarm");
  EXPECT_THAT(scenarioOf<Clock>("clock", 5min), RunsAsStoredIn(file));
  EXPECT_MISMATCH(scenario, RunsAsStoredIn(file / "below"), "could not be written");
  std::filesystem::remove(file);
  std::filesystem::remove(offered);
}

struct Pipe : Agent {
  Pipe(Agent* parent, const Name& name) : Agent{parent, name} { passThrough(in, out); }
  InPort<int> in{this, "in"};
  OutPort<int> out{this, "out"};
};

struct Tangle : Agent {
  Tangle(Agent* parent, const Name& name) : Agent{parent, name} {
    connect(first.out, second.in);
    connect(second.out, first.in);
    connect(first.out, deaf);
    connect(door, lonely.in);
  }
  Pipe first{this, "first"};
  Pipe second{this, "second"};
  Sink<int> lonely{this, "lonely"};
  InPort<int> door{this, "door"};
  InPort<int> deaf{&first, "deaf"};
  [[maybe_unused]] static constexpr int lineOfSpare = __LINE__ + 1;
  OutPort<int> spare{this, "spare"};
};

TEST(Wiring, EveryFaultIsReportedAtOnceWithItsSourceLine) {
  Simulation sim;
  auto& tangle = sim.create<Tangle>("t");
  EXPECT_MISMATCH(
      sim, IsWellWired(), "has 5 wiring faults", "t.door cannot be reached",
      "t.lonely.in cannot be reached", "t.first.deaf is open: it has no onReceive",
      fmt::format("model_test.cpp:{}: t.spare is open", tangle.spare.declaredAt().line()),
      "t.first.in is in a cycle with no delay",
      "t.first.in -> t.first.out -> t.second.in -> t.second.out -> t.first.in");
#ifndef __clang__
  EXPECT_EQ(tangle.spare.declaredAt().line(), Tangle::lineOfSpare);
#endif
}

TEST(Wiring, IsSoundOnceEachFaultIsMendedOrExcused) {
  Simulation sim;
  auto& tangle = sim.create<Tangle>("t");
  const Probe visitor{tangle.door};
  disconnect(tangle.second.out, tangle.first.in);
  connect(tangle.second.out, tangle.first.in, 0s);
  EXPECT_MISMATCH(sim, IsWellWiredExcept(tangle.deaf, "t.spare"), "in a cycle");
  disconnect(tangle.second.out, tangle.first.in);
  connect(tangle.second.out, tangle.first.in, 1ns);
  EXPECT_THAT(sim, IsWellWiredExcept(tangle.deaf, "t.spare"));
  EXPECT_MISMATCH(sim, IsWellWiredExcept(tangle.deaf), "other than at t.first.deaf",
                  "1 wiring fault:");
  EXPECT_REFUSAL(testing::Value(sim, IsWellWiredExcept("t.spar")), "did you mean t.spare?");
  tangle.deaf.onReceive([](int) {});
  const Probe listener{tangle.spare};
  EXPECT_THAT(sim, IsWellWired());
}

TEST(Wiring, ATwoWayPortNeedsAUseInOneDirectionOnly) {
  Simulation sim;
  auto& agent = sim.create<Agent>("a");
  Port<int> from{&agent, "from"};
  Port<int> to{&agent, "to"};
  EXPECT_EQ(wiringFaultsOf(sim).size(), 2U);
  connect(from, to);
  EXPECT_EQ(wiringFaultsOf(sim).size(), 2U);
  to.onReceive([](int) {});
  EXPECT_THAT(sim, IsWellWired());
}

struct Pipeline : Agent {
  Pipeline(Agent* parent, const Name& name) : Agent{parent, name} {
    pipes.create(3);
    connect(pipes[0].port(&Pipe::out), pipes[1].port(&Pipe::in), 1s);
  }
  Islands<Pipe> pipes{this, "pipes"};
};

TEST(Wiring, IsFollowedBetweenIslandsAndAFamilyIsNamedOnce) {
  Simulation sim;
  sim.create<Pipeline>("p");
  EXPECT_MISMATCH(
      sim, IsWellWired(), "has 4 wiring faults",
      "p.pipes[0].in cannot be reached: no port sends to it (and 1 more of p.pipes[*].in)",
      "p.pipes[1].out is open");
  EXPECT_THAT(sim, IsWellWiredExcept("p.pipes[*].in", "p.pipes[*].out"));
}

struct Shop : Agent {
  using Agent::Agent;
  bool isOpen = false;
  Counter served{this, "served"};
  EventTimeout early{this, "early", Cyclic{1h, 1h}, [] {}};
  EventTimeout open{this, "open", Once{9h}, [this] { isOpen = true; }};
  EventTimeout guest{this, "guest", Once{9h}, [this] { served.add(isOpen ? 1 : 0); }};
};

TEST(TieOrders, ThatChangeAResultShowItsFirstDifference) {
  EXPECT_MISMATCH(
      scenarioOf<Shop>("shop", 12h), IgnoresTieOrder(), "a run with seed 1 until 12h",
      "at 9h of replication 0 the count of shop.served is 1 with fifo ties and 0 with lifo",
      "fifo: shop.open, shop.guest, shop.early", "lifo: shop.early, shop.guest, shop.open");
}

TEST(TieOrders, AreTracedToTheirInstantAmongThousandsAndEarlierOnesAreNamed) {
  struct Busy : Shop {
    using Shop::Shop;
    EventTimeout tick{this, "tick", Cyclic{0s, 10s}, [] {}};
  };
  EXPECT_MISMATCH(scenarioOf<Busy>("shop", 12h), IgnoresTieOrder(), "at 9h of replication 0",
                  "in earlier ties, latest first: shop.early, shop.tick");
}

TEST(TieOrders, DoNotMatterOncePrioritiesSettleThem) {
  const Scenario scenario{[](Simulation& sim) { sim.create<Shop>("shop").open.setPriority(1); },
                          12h};
  EXPECT_THAT(scenario, IgnoresTieOrder());
}

// Sends each of its tied numbers, and drops one that is not next to the one before.
struct Counting : Box {
  Counting(Agent* parent, const Name& name) : Box{parent, name} {
    out.onSend([last = -1](int next) mutable {
      const int before = std::exchange(last, next);
      return before < 0 || std::abs(next - before) == 1;
    });
    for (int i = 0; i < 10; ++i) later.create(1s, [this, i] { out.send(i); });
  }
};

TEST(TieOrders, AreShuffledAsWellAsReversed) {
  EXPECT_THAT(scenarioOf<Counting>("c"), IgnoresTieOrder(0));
  EXPECT_MISMATCH(scenarioOf<Counting>("c"), IgnoresTieOrder(),
                  "the drop count (filter) of c.out is 0 with fifo ties", "with shuffled ties");
  EXPECT_REFUSAL(IgnoresTieOrder(-1), "negative");
}

struct Weighing : Box {
  Weighing(Agent* parent, const Name& name) : Box{parent, name} {
    for (int i = 1; i < 30; ++i) later.create(1s, [this, i] { weights.add(1.0 / i); });
  }
  Tally weights{this, "weights"};
};

// Its two sets of sizes have the same count, sum, sum of squares, minimum and maximum.
struct Sorting : Box {
  Sorting(Agent* parent, const Name& name) : Box{parent, name} {
    for (const auto& set : {std::vector{0, 1, 5, 6, 10}, std::vector{0, 2, 3, 7, 10}}) {
      later.create(1s, [this, set] {
        if (sizes.count() != 0) return;
        for (const int size : set) sizes.add(size);
      });
    }
  }
  Histogram sizes{this, "sizes"};
};

TEST(TieOrders, MayNotChangeTheShapeOfAHistogram) {
  EXPECT_MISMATCH(scenarioOf<Sorting>("s"), IgnoresTieOrder(),
                  "bin of s.sizes is 1 from 1 to 1 with fifo ties and 1 from 2 to 2 with lifo");
}

TEST(TieOrders, MayChangeTheRoundingOfAMean) {
  EXPECT_THAT(scenarioOf<Weighing>("w"), IgnoresTieOrder());
}

}  // namespace
}  // namespace skerry::test::model_test
