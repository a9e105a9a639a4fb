#include <gtest/gtest.h>

#include <cmath>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::event_rate_test {
namespace {

using namespace std::chrono_literals;

constexpr Time infinity = Time::infinity();

struct RateEvent : testing::Test, Recording {
  void changeTo(Rate next) {
    rate = next;
    agent->onChange();
  }

  Rate rate = perSecond(5);
  std::function<void()> action = noting();
  std::function<void()> atNextReading;
  EventRate event{agent, "e",
                  [this] {
                    if (atNextReading) std::exchange(atNextReading, nullptr)();
                    return rate;
                  },
                  [this] { action(); }};
};

TEST(FixedRateEvent, WaitsExponentialTimes) {
  Recording run;
  const EventRate event{run.agent, "e", perMinute(30), run.noting()};
  run.sim.runUntil(20'000s);
  const auto count = static_cast<double>(run.times.size());
  EXPECT_NEAR(count, 10'000, 400);  // four standard deviations
  double longWaits = 0;
  for (std::size_t i = 1; i < run.times.size(); ++i) {
    if (run.times[i] - run.times[i - 1] > 2s) ++longWaits;
  }
  EXPECT_NEAR(longWaits / count, std::exp(-1), 0.02);
}

TEST(FixedRateEvent, MayBeAsHighAsTenMillionASecond) {
  Recording run;
  const EventRate event{run.agent, "e", perSecond(1e7), run.noting()};
  run.sim.runUntil(1ms);
  EXPECT_NEAR(static_cast<double>(run.times.size()), 10'000, 400);
  EXPECT_REFUSAL((EventRate{run.agent, "fast", perSecond(1.01e7), run.noting()}), "a.fast at 1ms",
                 "too high");
}

TEST_F(RateEvent, ReadsItsRateAtTheStartAndAtARestart) {
  rate = perSecond(-1);
  EXPECT_FALSE(sim.step());
  rate = perSecond(5);
  EXPECT_FALSE(event.isActive());
  event.restart();
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, ReadsItsRateAfterEachFiring) {
  action = [this] {
    note();
    if (times.size() == 3) rate = {};
  };
  sim.runUntil(1h);
  EXPECT_EQ(times.size(), 3U);
}

TEST_F(RateEvent, StopsAtZeroAndRevivesWhenTheRateTurnsPositive) {
  sim.start();
  EXPECT_TRUE(event.isActive());
  changeTo(perSecond(0));
  EXPECT_FALSE(event.isActive());
  changeTo(perSecond(5));
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, RevivesAfterItsOwnActionSetTheRateToZero) {
  action = [this] { rate = {}; };
  sim.run();
  changeTo(perSecond(5));
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, RevivesIfItsRateTurnedPositiveWhileItWasSuspended) {
  rate = {};
  sim.start();
  event.suspend();
  changeTo(perSecond(5));
  event.resume();
  EXPECT_FALSE(event.isActive());  // nothing was pending at the suspend
  agent->onChange();
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, DrawsAnewOnlyIfTheRateHasChanged) {
  sim.start();
  const Time rest = event.getRest();
  changeTo(perMinute(300));
  EXPECT_EQ(event.getRest(), rest);
  changeTo(perDay(0.01));
  EXPECT_GT(event.getRest(), Time{1h});
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, IgnoresChangesDuringItsOwnAction) {
  action = [this] {
    changeTo(perSecond(9));
    times.push_back(event.getRest());
  };
  sim.step();
  EXPECT_EQ(times, (Times{infinity}));
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, IgnoresChangesWhileSuspended) {
  sim.start();
  const Time rest = event.getRest();
  event.suspend();
  changeTo(perSecond(9));
  EXPECT_FALSE(event.isActive());
  event.resume();
  EXPECT_EQ(event.getRest(), rest);
}

TEST_F(RateEvent, IgnoresChangesAfterAResetUntilARestart) {
  action = [this] { event.reset(); };
  sim.step();
  changeTo(perSecond(9));
  EXPECT_FALSE(event.isActive());
  event.restart();
  changeTo(perSecond(0));
  EXPECT_FALSE(event.isActive());
}

TEST_F(RateEvent, AResetInItsFunctionStands) {
  sim.start();
  atNextReading = [this] { event.reset(); };
  sim.runUntil(100s);
  changeTo(perSecond(9));
  EXPECT_EQ(times.size(), 1U);
  EXPECT_FALSE(event.isActive());
}

TEST_F(RateEvent, ASuspendInItsFunctionStands) {
  sim.start();
  const Time rest = event.getRest();
  atNextReading = [this] { event.suspend(); };
  changeTo(perSecond(9));
  EXPECT_FALSE(event.isActive());
  event.resume();
  EXPECT_EQ(event.getRest(), rest);
}

TEST_F(RateEvent, StaysStoppedAfterAResetBeforeTheStart) {
  event.reset();
  sim.start();
  changeTo(perSecond(9));
  EXPECT_FALSE(event.isActive());
}

TEST_F(RateEvent, ARefusedRateNamesTheEventAndKeepsTheOccurrence) {
  sim.start();
  const Time rest = event.getRest();
  EXPECT_REFUSAL(changeTo(perSecond(2e7)), "a.e at 0s", "too high");
  EXPECT_REFUSAL(event.restart(), "a.e at 0s", "too high");
  EXPECT_REFUSAL(changeTo(perSecond(std::nan(""))), "a.e at 0s", "NaN");
  changeTo(perSecond(5));
  EXPECT_EQ(event.getRest(), rest);
}

}  // namespace
}  // namespace skerry::test::event_rate_test
