#include <gtest/gtest.h>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::event_condition_test {
namespace {

using namespace std::chrono_literals;

struct ConditionEvent : testing::Test, Recording {
  bool holds = false;
  EventCondition event{agent, "e", [this] { return holds; }, noting()};
};

TEST_F(ConditionEvent, FiresOnceIfItHoldsAtTheStartAndThenWaitsForARestart) {
  holds = true;
  sim.runUntil(2s);
  agent->onChange();
  sim.runUntil(5s);
  event.restart();
  sim.run();
  EXPECT_EQ(times, (Times{0s, 5s}));
}

TEST_F(ConditionEvent, NoticesAChangeOnlyWhenItsOwnerIsTold) {
  sim.start();
  holds = true;
  sim.runUntil(3s);
  agent->onChange();
  agent->onChange();
  EXPECT_EQ(times, Times{});  // it is an event, and not part of the call
  EXPECT_EQ(event.getRest(), Time{});
  sim.run();
  EXPECT_EQ(times, (Times{3s}));
}

TEST_F(ConditionEvent, IsNotTestedAgainOnceItHasHeld) {
  holds = true;
  sim.start();
  holds = false;
  agent->onChange();
  sim.run();
  EXPECT_EQ(times, (Times{0s}));
}

TEST_F(ConditionEvent, WatchesAgainAfterARestartButNotAfterAReset) {
  event.reset();
  holds = true;
  sim.runUntil(1s);
  agent->onChange();
  sim.runUntil(2s);
  holds = false;
  event.restart();
  sim.runUntil(3s);
  holds = true;
  agent->onChange();
  sim.run();
  EXPECT_EQ(times, (Times{3s}));
}

TEST_F(ConditionEvent, ASuspendInItsConditionStands) {
  bool pauses = false;
  EventCondition shy{agent, "shy",
                     [&] {
                       if (std::exchange(pauses, false)) shy.suspend();
                       return holds;
                     },
                     noting('S')};
  sim.start();
  pauses = holds = true;
  agent->onChange();
  sim.runUntil(1s);
  EXPECT_EQ(marks, "x");
  shy.resume();
  agent->onChange();
  sim.run();
  EXPECT_EQ(marks, "xS");
}

TEST_F(ConditionEvent, AnErrorInTheConditionNamesIt) {
  const EventCondition bad{agent, "bad", [&] { return holds && marks.at(9) == 'x'; }, noting()};
  const EventTimeout cause{agent, "cause", Once{2s}, [&] { holds = true; }};
  EXPECT_REFUSAL(sim.run(), "a.bad at 2s");
}

}  // namespace
}  // namespace skerry::test::event_condition_test
