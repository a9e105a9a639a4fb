// The run calls, and where each ends.

#include <gtest/gtest.h>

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
