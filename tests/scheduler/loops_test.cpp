// A model that stops advancing.

#include <gtest/gtest.h>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::loops_test {
namespace {

using namespace std::chrono_literals;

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

}  // namespace
}  // namespace skerry::test::loops_test
