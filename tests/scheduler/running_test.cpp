#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <set>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::running_test {
namespace {

using namespace std::chrono_literals;

struct Running : testing::Test, Recording {};

// Three events at 10s, of which the second schedules a fourth with no delay.
struct RunningToABusyInstant : Running {
  EventTimeout a{agent, "a", Once{10s}, noting('A')};
  EventTimeout b{agent, "b", Once{10s}, [this] {
                   note('B');
                   d.restart(0s);
                 }};
  EventTimeout c{agent, "c", Once{10s}, noting('C')};
  EventTimeout d{agent, "d", Manual{}, noting('D')};
};

TEST_F(RunningToABusyInstant, UntilItRunsAllItsEventsAndWhatTheyScheduleForIt) {
  EXPECT_EQ(sim.runUntil(10s), RunEnd::completed);
  EXPECT_EQ(marks, "ABCD");
  EXPECT_EQ(sim.eventCount(), 4U);
}

TEST_F(RunningToABusyInstant, BeforeItRunsNoneAndLeavesTheClockThere) {
  sim.runBefore(10s);
  EXPECT_EQ(marks, "");
  EXPECT_EQ(sim.now(), Time{10s});
  sim.runUntil(10s);
  EXPECT_EQ(marks, "ABCD");
}

TEST_F(RunningToABusyInstant, EachStepRunsOneEvent) {
  for (const char* expected : {"A", "AB", "ABC", "ABCD"}) {
    EXPECT_TRUE(sim.step());
    EXPECT_EQ(marks, expected);
  }
  EXPECT_FALSE(sim.step());
  EXPECT_EQ(sim.now(), Time{10s});
}

TEST_F(RunningToABusyInstant, AnInterruptBeforeTheRunStopsOnlyThatRun) {
  sim.interrupt();
  EXPECT_EQ(sim.runUntil(20s), RunEnd::interrupted);
  EXPECT_EQ(sim.now(), Time{});
  EXPECT_EQ(sim.runUntil(20s), RunEnd::completed);
  EXPECT_EQ(marks, "ABCD");
}

TEST_F(Running, ATimeInThePastIsRefusedAndTheClockStays) {
  sim.runUntil(20s);
  EXPECT_REFUSAL(sim.runUntil(8s), "at 20s", "8s, which is in the past");
  EXPECT_REFUSAL(sim.runBefore(8s), "past");
  EXPECT_EQ(sim.now(), Time{20s});
  EXPECT_EQ(sim.runBefore(20s), RunEnd::completed);
}

TEST_F(Running, ToTheEndLeavesTheClockAtTheLastEventThatFired) {
  EventTimeout cancelled{agent, "cancelled", Once{9s}, noting()};
  const EventTimeout last{agent, "last", Once{3s}, [&] { cancelled.reset(); }};
  EXPECT_EQ(sim.run(), RunEnd::completed);
  EXPECT_EQ(sim.now(), Time{3s});
  EXPECT_EQ(sim.eventCount(), 1U);
}

TEST_F(Running, FromInsideAnActionIsRefused) {
  const EventTimeout event{agent, "e", Once{1s}, [&] { sim.run(); }};
  EXPECT_REFUSAL(sim.run(), "a.e at 1s", "cannot start or run");
}

TEST_F(Running, FinishEndsTheRunAfterTheCurrentEventAndForGood) {
  const EventTimeout end{agent, "end", Once{5s}, [&] {
                           agent->finish();
                           note('E');
                         }};
  const EventTimeout tick{agent, "tick", Cyclic{4s, 1s}, noting('T')};
  EXPECT_EQ(sim.runUntil(10s), RunEnd::finished);
  EXPECT_EQ(sim.runUntil(20s), RunEnd::finished);
  EXPECT_EQ(sim.run(), RunEnd::finished);
  EXPECT_FALSE(sim.step());
  EXPECT_TRUE(sim.isFinished());
  EXPECT_EQ(marks, "TE");
  EXPECT_EQ(sim.now(), Time{5s});
  EXPECT_EQ(sim.results().end, Time{5s});
}

TEST_F(Running, FinishClosesTheStatisticsAtItsTime) {
  Level level{agent, "level"};
  const EventTimeout rise{agent, "rise", Once{3s}, [&] { level.set(8); }};
  const EventTimeout end{agent, "end", Once{4s}, [&] { agent->finish(); }};
  sim.runUntil(100s);
  EXPECT_DOUBLE_EQ(sim.results().statistics.at("a.level").mean(), 2);
}

// Exceptions

TEST_F(Running, AnExceptionReachesTheCallerNestedInAnErrorWithPathAndTime) {
  const EventTimeout event{agent, "e", Once{3s}, [] { throw std::out_of_range{"no bay 7"}; }};
  try {
    sim.runUntil(10s);
    FAIL() << "there was no error";
  } catch (const Error& error) {
    EXPECT_EQ(error.path(), "a.e");
    EXPECT_EQ(error.time(), Time{3s});
    EXPECT_TRUE(error.problem().ends_with("no bay 7")) << error.what();
    EXPECT_THROW(std::rethrow_if_nested(error), std::out_of_range);
  }
  EXPECT_EQ(sim.now(), Time{3s});
}

TEST_F(Running, AnythingThrownBecomesAnError) {
  const EventTimeout event{agent, "e", Once{3s}, [] { throw 7; }};
  EXPECT_REFUSAL(sim.step(), "a.e at 3s");
}

TEST_F(Running, AnEventThatThrowsHasFiredAndTheModelRunsOn) {
  const EventTimeout cycle{agent, "cycle", Cyclic{2s, 2s}, [&] {
                             note('C');
                             if (sim.now() == 2s) throw std::runtime_error{"jam"};
                           }};
  const EventTimeout other{agent, "other", Once{2s}, noting('O')};
  EXPECT_REFUSAL(sim.runUntil(4s), "jam");
  EXPECT_EQ(marks, "C");
  EXPECT_EQ(sim.eventCount(), 1U);
  EXPECT_EQ(cycle.getRest(), Time{2s});
  sim.runUntil(4s);
  EXPECT_EQ(marks, "COC");
}

TEST_F(Running, ARateEventThatThrowsHasItsNextOccurrence) {
  const EventRate event{agent, "e", perSecond(1), [] { throw std::runtime_error{"jam"}; }};
  EXPECT_REFUSAL(sim.run(), "a.e", "jam");
  EXPECT_TRUE(event.isActive());
}

TEST_F(Running, AConditionThatAnActionMadeTrueBeforeItThrewStillFires) {
  bool broken = false;
  const EventCondition repair{agent, "repair", [&] { return broken; }, noting()};
  const EventTimeout fault{agent, "fault", Once{1s}, [&] {
                             broken = true;
                             throw std::runtime_error{"jam"};
                           }};
  EXPECT_REFUSAL(sim.run(), "jam");
  sim.run();
  EXPECT_EQ(times, (Times{1s}));
}

TEST_F(Running, AnActionsExceptionIsNotHiddenByALaterOneFromItsPeriod) {
  Time period = 1s;
  const EventTimeout event{agent, "e", Cyclic{1s, [&] { return period; }}, [&] {
                             period = 0s;
                             throw std::runtime_error{"jam"};
                           }};
  EXPECT_REFUSAL(sim.run(), "a.e at 1s", "jam");
}

TEST_F(Running, AfterAnExceptionAtTheStartTheOtherEventsStillStart) {
  const EventTimeout early{agent, "early", Once{2s}, noting('E')};
  EventTimeout bad{agent, "bad", Manual{[]() -> Time { throw std::runtime_error{"jam"}; }},
                   noting('B')};
  bad.restart();
  const EventTimeout good{agent, "good", Once{1s}, noting('G')};
  EXPECT_REFUSAL(sim.run(), "a.bad at 0s", "jam");
  sim.run();
  EXPECT_EQ(marks, "GE");
}

// A model that stops advancing

struct RunningWithALimit : testing::Test, Recording {
  RunningWithALimit() : Recording{{.limits = {.eventsPerInstant = 100}}} {}

  // Each occurrence is followed by `more` at the same instant.
  DynamicEvent<int> chain{agent, "chain", [this](int more) {
                            if (more > 0) chain.create(0s, more - 1);
                          }};
};

TEST_F(RunningWithALimit, ALoopWithNoDelayIsAnErrorThatNamesItsEvents) {
  DynamicEvent<>* back = nullptr;
  EventTimeout ping{agent, "ping", Once{3s}, [&] { back->create(0s); }};
  DynamicEvent<> pong{agent, "pong", [&] { ping.restart(0s); }};
  back = &pong;
  EXPECT_REFUSAL(sim.run(), "at 3s", "a.ping -> a.pong");
  EXPECT_REFUSAL(sim.run(), "eventsPerInstant", "a.pong -> a.ping");
}

TEST_F(RunningWithALimit, AConditionThatRestartsItselfIsALoop) {
  EventCondition always{agent, "always", [] { return true; }, [&] { always.restart(); }};
  EXPECT_REFUSAL(sim.run(), "stopped advancing", "a.always -> a.always");
}

TEST_F(RunningWithALimit, SteppingFindsALoopToo) {
  chain.create(1s, 1000);
  const auto stepToTheEnd = [&] {
    while (sim.step()) note();
  };
  EXPECT_REFUSAL(stepToTheEnd(), "a.chain at 1s", "stopped advancing");
}

TEST_F(RunningWithALimit, EachInstantMayHaveExactlyThatManyFurtherEvents) {
  for (const Time at : {0s, 1s, 2s}) chain.create(at, 100);
  chain.create(3s, 101);
  EXPECT_EQ(sim.runUntil(2s), RunEnd::completed);
  EXPECT_REFUSAL(sim.run(), "at 3s", "more than 100 events");
}

TEST_F(RunningWithALimit, EventsThatWereDueWhenTheInstantBeganDoNotCount) {
  for (int i = 0; i < 500; ++i) {
    chain.create(0s, 0);
    chain.create(1s, 0);
  }
  EXPECT_EQ(sim.run(), RunEnd::completed);
  EXPECT_EQ(sim.eventCount(), 1000U);
}

TEST(RunLimits, ByDefaultAllowLongChainsAndBusyInstants) {
  EXPECT_GE(Options{}.limits.nestedSends, 2000U);
  EXPECT_EQ(Options{}.limits.eventsPerInstant, 10'000'000U);
}

// Order

std::string orderOfTwoCycles(Ties ties) {
  Recording run{{.ties = ties}};
  const EventTimeout a{run.agent, "a", Cyclic{1s, 1s}, run.noting('A')};
  const EventTimeout b{run.agent, "b", Cyclic{1s, 1s}, run.noting('B')};
  run.sim.runUntil(4s);
  return run.marks;
}

struct Due {
  char mark;
  Time time = 1s;
  int priority = 0;
};

// Has one event for each mark, named after it.
struct Agenda : Recording {
  Agenda(const Options& options, const std::vector<Due>& all) : Recording{options} {
    for (const Due& due : all) {
      events.emplace_back(agent, std::string{due.mark}, Once{due.time}, noting(due.mark))
          .setPriority(due.priority);
    }
    sim.start();
  }

  std::string order() {
    sim.run();
    return marks;
  }

  std::deque<EventTimeout> events;
};

TEST(Order, TiesRunInTheOrderOfSchedulingOrItsReverse) {
  EXPECT_EQ(orderOfTwoCycles(Options{}.ties), "ABABABAB");
  EXPECT_EQ(orderOfTwoCycles(Ties::lifo), "BAABBAAB");
}

TEST(Order, TimeComesFirstThenPriorityUnderEveryTieRule) {
  for (const Ties ties : {Ties::fifo, Ties::lifo, Ties::shuffled}) {
    Agenda agenda{{.ties = ties},
                  {{'E', 2s, INT_MIN},
                   {'C', 2s, 1},
                   {'F', 3s, 9},
                   {'A', 1s, -9},
                   {'D', 2s},
                   {'B', 2s, INT_MAX}}};
    EXPECT_EQ(agenda.order(), "ABCDEF");
  }
}

TEST(Order, ARestartOrResumeIsANewScheduling) {
  Agenda agenda{{}, {{'A'}, {'B'}, {'C'}}};
  agenda.events[1].restart(1s);
  agenda.events[0].suspend();
  agenda.events[0].resume();
  EXPECT_EQ(agenda.order(), "CBA");
}

TEST(Order, ANewPriorityAppliesToWhatIsPendingAndIsNoNewScheduling) {
  Agenda agenda{{}, {{'A', 1s, 5}, {'B'}, {'C'}}};
  agenda.events[2].setPriority(1);
  agenda.events[0].setPriority(0);
  EXPECT_EQ(agenda.order(), "CAB");
}

TEST(Order, ANewPriorityAppliesToAnEventThatHasFiredBefore) {
  Recording run;
  EventTimeout a{run.agent, "a", Manual{1s}, run.noting('A')};
  EventTimeout b{run.agent, "b", Manual{1s}, run.noting('B')};
  for (const int priority : {0, 1, -1}) {
    b.setPriority(priority);
    a.restart();
    b.restart();
    run.sim.run();
  }
  EXPECT_EQ(run.marks, "ABBAAB");
}

TEST(Order, ShuffledTiesAreDrawnFromTheSeed) {
  const auto orderWith = [](std::uint64_t seed) {
    return Agenda{{.seed = seed, .ties = Ties::shuffled}, {{'A'}, {'B'}, {'C'}}}.order();
  };
  std::set<std::string> orders;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) orders.insert(orderWith(seed));
  EXPECT_EQ(orders, (std::set<std::string>{"ABC", "ACB", "BAC", "BCA", "CAB", "CBA"}));
  for (std::uint64_t seed = 1; seed <= 3; ++seed) EXPECT_EQ(orderWith(seed), orderWith(seed));
}

TEST_F(Running, CancellingOtherTiesKeepsTheOrderOfTheRest) {
  DynamicEvent<char> event{agent, "e", [this](char mark) { note(mark); }};
  sim.start();
  std::vector<DynamicEvent<char>::Handle> others;
  for (int i = 0; i < 100; ++i) {
    if (i % 40 == 10) event.create(7s, static_cast<char>('A' + (i / 40)));
    others.push_back(event.create(7s, '.'));
  }
  for (std::size_t i = 0; i < others.size(); i += 2) others[i].reset();
  sim.run();
  EXPECT_EQ(std::erase(marks, '.'), 50U);
  EXPECT_EQ(marks, "ABC");
}

// The fingerprint

std::uint64_t fingerprintOf(const std::vector<Due>& all) {
  Agenda agenda{{}, all};
  agenda.sim.run();
  return agenda.sim.fingerprint();
}

TEST(Fingerprint, CoversTheTimeTargetAndOrderOfEveryEvent) {
  const auto print = fingerprintOf({{'A'}, {'B'}, {'Z', 2s}});
  EXPECT_EQ(fingerprintOf({{'Z', 2s}, {'A'}, {'B'}, {'N', Time::infinity()}}), print);
  EXPECT_NE(fingerprintOf({{'A'}, {'B', 1s + 1ns}, {'Z', 2s}}), print);
  EXPECT_NE(fingerprintOf({{'A'}, {'C'}, {'Z', 2s}}), print);
  EXPECT_NE(fingerprintOf({{'B'}, {'A'}, {'Z', 2s}}), print);
  EXPECT_NE(fingerprintOf({{'A'}, {'Z', 2s}}), print);
}

// Has ties, events with no delay, and a timeout that is moved both ways. It ends by itself.
struct Workshop : Agent {
  using Agent::Agent;

  Time wholeSeconds() { return 1s * random().uniformInt(0, 4); }

  std::function<void()> afterJob = [] {};
  Tally finished{this, "finished"};
  EventRate orders{this, "orders", perSecond(2), [this] { idle.restart(wholeSeconds()); }};
  EventTimeout idle{this, "idle", Manual{}, [this] { job.create(0s); }};
  EventTimeout beat{this, "beat", Cyclic{0s, 1s}, [this] { job.create(wholeSeconds()); }};
  DynamicEvent<> job{this, "job", [this] {
                       finished.add(random().uniform());
                       afterJob();
                     }};
  EventTimeout end{this, "end", Once{60s}, [this] { finish(); }};
};

RunResults resultsOf(Ties ties, void (*drive)(Simulation&, Workshop&)) {
  Simulation sim{{.ties = ties}};
  drive(sim, sim.create<Workshop>("shop"));
  return sim.results();
}

void atOnce(Simulation& sim, Workshop& /*shop*/) { sim.run(); }

void inPieces(Simulation& sim, Workshop& /*shop*/) {
  while (sim.runBefore(sim.now() + 250ms) == RunEnd::completed) sim.runUntil(sim.now() + 500ms);
}

void bySteps(Simulation& sim, Workshop& /*shop*/) {
  while (sim.step()) EXPECT_EQ(sim.results().events, sim.eventCount());
}

void withInterrupts(Simulation& sim, Workshop& shop) {
  shop.afterJob = [&] { sim.interrupt(); };
  std::uint64_t jobs = 0;
  while (sim.run() == RunEnd::interrupted) EXPECT_EQ(shop.finished.count(), ++jobs);
  EXPECT_GT(jobs, 50U);
}

TEST(Fingerprint, IsTheSameHoweverTheRunIsDivided) {
  for (const Ties ties : {Ties::fifo, Ties::lifo, Ties::shuffled}) {
    const RunResults expected = resultsOf(ties, atOnce);
    EXPECT_GT(expected.events, 200U);
    EXPECT_EQ(resultsOf(ties, inPieces), expected);
    EXPECT_EQ(resultsOf(ties, bySteps), expected);
    EXPECT_EQ(resultsOf(ties, withInterrupts), expected);
  }
}

}  // namespace
}  // namespace skerry::test::running_test
