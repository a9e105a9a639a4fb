// What follows when the model's code throws.

#include <gtest/gtest.h>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::exceptions_test {
namespace {

using namespace std::chrono_literals;

struct Throwing : testing::Test, Recording {};

TEST_F(Throwing, AnExceptionReachesTheCallerNestedInAnErrorWithPathAndTime) {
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

TEST_F(Throwing, AnythingThrownBecomesAnError) {
  const EventTimeout event{agent, "e", Once{3s}, [] { throw 7; }};
  EXPECT_REFUSAL(sim.step(), "a.e at 3s");
}

TEST_F(Throwing, AnEventThatThrowsHasFiredAndTheModelRunsOn) {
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

TEST_F(Throwing, ALaterRestartCountsFromItsOwnTime) {
  EventTimeout event{agent, "e", Once{1s}, [] { throw std::runtime_error{"jam"}; }};
  const EventTimeout repair{agent, "repair", Once{5s}, [&] { event.restart(2s); }};
  EXPECT_REFUSAL(sim.run(), "a.e at 1s");
  EXPECT_REFUSAL(sim.run(), "a.e at 7s");
}

TEST_F(Throwing, ARateEventThatThrowsHasItsNextOccurrence) {
  const EventRate event{agent, "e", perSecond(1), [] { throw std::runtime_error{"jam"}; }};
  EXPECT_REFUSAL(sim.run(), "a.e", "jam");
  EXPECT_TRUE(event.isActive());
}

TEST_F(Throwing, AConditionThatAnActionMadeTrueBeforeItThrewStillFires) {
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

TEST_F(Throwing, AnActionsExceptionIsNotHiddenByALaterOneFromItsPeriod) {
  Time period = 1s;
  const EventTimeout event{agent, "e", Cyclic{1s, [&] { return period; }}, [&] {
                             period = 0s;
                             throw std::runtime_error{"jam"};
                           }};
  EXPECT_REFUSAL(sim.run(), "a.e at 1s", "jam");
}

TEST_F(Throwing, AfterAnExceptionAtTheStartTheOtherEventsStillStart) {
  const EventTimeout early{agent, "early", Once{2s}, noting('E')};
  EventTimeout bad{agent, "bad", Manual{[]() -> Time { throw std::runtime_error{"jam"}; }},
                   noting('B')};
  bad.restart();
  const EventTimeout good{agent, "good", Once{1s}, noting('G')};
  EXPECT_REFUSAL(sim.run(), "a.bad at 0s", "jam");
  sim.run();
  EXPECT_EQ(marks, "GE");
}

}  // namespace
}  // namespace skerry::test::exceptions_test
