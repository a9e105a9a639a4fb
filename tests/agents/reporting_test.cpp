// What agents tell of a run: statistics and log lines.

#include <gtest/gtest.h>
#include <spdlog/sinks/ostream_sink.h>

#include <sstream>

#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::reporting_test {
namespace {

using namespace std::chrono_literals;

struct Meter : Box {
  using Box::Box;
  Counter counter{this, "counter"};
  Tally tally{this, "tally"};
  Level level{this, "level"};
};

struct Statistics : testing::Test {
  [[nodiscard]] StatisticSummary resultAt(const std::string& path) const {
    return sim.results().statistics.at(path);
  }

  Simulation sim;
  Meter& a = sim.create<Meter>("a");
  Population<Meter> meters{&a, "meters"};
};

TEST_F(Statistics, ACounterOnlyGoesUp) {
  a.counter.add();
  a.counter.add(5'000'000'000);
  EXPECT_REFUSAL(a.counter.add(-1), "a.counter", "Level");
  EXPECT_EQ(a.counter.count(), 5'000'000'001U);
  EXPECT_EQ(resultAt("a.counter").count(), 5'000'000'001U);
}

TEST_F(Statistics, ATallyGivesTheSampleFiguresEvenFarFromZero) {
  for (const double value : {4, 7, 13, 16}) a.tally.add(1e9 + value);
  EXPECT_EQ(a.tally.count(), 4U);
  EXPECT_DOUBLE_EQ(a.tally.mean(), 1e9 + 10);
  EXPECT_NEAR(a.tally.variance(), (36 + 9 + 9 + 36) / 3.0, 1e-6);
  EXPECT_EQ(a.tally.min(), 1e9 + 4);
  EXPECT_EQ(a.tally.max(), 1e9 + 16);
}

TEST_F(Statistics, ATallysFiguresAreUndefinedUntilItHasEnoughObservations) {
  EXPECT_TRUE(std::isnan(a.tally.mean()));
  EXPECT_TRUE(std::isnan(a.tally.min()));
  a.tally.add(2min);
  EXPECT_EQ(a.tally.mean(), 120);
  EXPECT_TRUE(std::isnan(a.tally.variance()));
}

TEST_F(Statistics, ValuesThatAreNotFiniteAreRefusedAndChangeNothing) {
  const auto before = sim.results();
  EXPECT_REFUSAL(a.tally.add(std::nan("")), "a.tally", "finite");
  EXPECT_REFUSAL(a.tally.add(Time::infinity()), "a.tally", "finite");
  EXPECT_REFUSAL(a.level.set(HUGE_VAL), "a.level", "finite");
  EXPECT_EQ(sim.results(), before);
}

TEST_F(Statistics, ALevelIsWeightedByTimeUpToNow) {
  a.later.create(2s, [this] { a.level.set(4); });
  a.later.create(5s, [this] { a.level.add(-3); });
  sim.runUntil(10s);
  EXPECT_DOUBLE_EQ(a.level.mean(), ((4 * 3) + (1 * 5)) / 10.0);
  EXPECT_DOUBLE_EQ(a.level.variance(), (((16 * 3) + (1 * 5)) / 10.0) - (1.7 * 1.7));
  EXPECT_EQ(a.level.min(), 0);
  EXPECT_EQ(a.level.max(), 4);
  EXPECT_EQ(resultAt("a.level"), a.level.summary());
}

TEST_F(Statistics, ALevelsExtremesCountEverySetValueButNoInitialOneThatDidNotLast) {
  a.level.set(9);
  a.level.set(2);
  sim.runUntil(1s);
  EXPECT_EQ(a.level.min(), 2);
  EXPECT_EQ(a.level.max(), 9);
  EXPECT_EQ(a.level.mean(), 2);
}

TEST_F(Statistics, AResetForgetsThePastButKeepsALevelsValue) {
  a.later.create(2s, [this] {
    a.level.set(3);
    a.counter.add();
    a.tally.add(1);
  });
  for (const auto time : {12s, 14s, 16s}) a.later.create(time, [this] { a.level.add(-1); });
  sim.runUntil(10s);
  a.counter.reset();
  a.tally.reset();
  a.level.reset();
  sim.runUntil(20s);
  EXPECT_EQ(a.counter.count(), 0U);
  EXPECT_EQ(a.tally.count(), 0U);
  EXPECT_DOUBLE_EQ(a.level.mean(), 1.2);
  EXPECT_EQ(a.level.max(), 3);
  EXPECT_EQ(a.level.min(), 0);
}

TEST_F(Statistics, ATallyThatIsGivenATimeHasAUnitWhichMergingKeeps) {
  Tally trip{&a, "trip"};
  trip.add(2min);
  a.tally.add(0);
  StatisticSummary all = a.tally.summary();
  EXPECT_EQ(all.unit(), StatisticSummary::Unit::none);
  all.merge(StatisticSummary::decode(trip.summary().encode()));
  all.merge(a.tally.summary());
  EXPECT_EQ(all.unit(), StatisticSummary::Unit::seconds);
  EXPECT_EQ(all.mean(), 40);
}

TEST_F(Statistics, ReadingThemInMidRunChangesNothing) {
  a.level.set(1);
  a.later.create(7s, [this] { a.level.set(0); });
  sim.runUntil(3s);
  const auto first = sim.results();
  EXPECT_EQ(sim.results(), first);
  sim.runUntil(10s);
  EXPECT_DOUBLE_EQ(resultAt("a.level").mean(), 0.7);
}

TEST_F(Statistics, ThoseOfRemovedAgentsAreMergedOverTheirLifetimes) {
  const auto visit = [this](Time from, Time stay, double value) {
    a.later.create(from, [=, this] {
      Meter& meter = meters.add();
      meter.counter.add(2);
      meter.tally.add(value - 1);
      meter.tally.add(value + 1);
      meter.level.set(value);
      meter.later.create(stay, [this, &meter] { meters.remove(meter); });
    });
  };
  visit(1s, 3s, 2);
  visit(2s, 1s, 6);
  visit(3s, 1h, 50);
  sim.runUntil(10s);
  EXPECT_EQ(resultAt("a.meters[removed].counter").count(), 4U);
  EXPECT_DOUBLE_EQ(resultAt("a.meters[removed].tally").mean(), 4);
  EXPECT_DOUBLE_EQ(resultAt("a.meters[removed].tally").variance(), (9 + 1 + 1 + 9) / 3.0);
  EXPECT_EQ(resultAt("a.meters[removed].tally").max(), 7);
  EXPECT_DOUBLE_EQ(resultAt("a.meters[removed].level").mean(), ((2 * 3) + (6 * 1)) / 4.0);
  EXPECT_EQ(resultAt("a.meters[2].level").mean(), 50);
  EXPECT_FALSE(sim.results().statistics.contains("a.meters[0].counter"));
}

TEST_F(Statistics, ThoseOfARemovedAgentCountOnceAndIncludeItsFarewell) {
  Meter& meter = meters.add();
  meter.atDestroy = [&meter] { meter.counter.add(); };
  sim.runUntil(1s);
  meters.clear();
  EXPECT_EQ(resultAt("a.meters[removed].counter").count(), 1U);
  sim.runUntil(2s);
  EXPECT_EQ(resultAt("a.meters[removed].counter").count(), 1U);
}

TEST_F(Statistics, AnAgentWhoseConstructorFailsLeavesNone) {
  struct Broken : Meter {
    Broken(Agent* parent, const Name& name) : Meter{parent, name} { throw Error{"broken"}; }
  };
  EXPECT_REFUSAL(sim.create<Broken>("b"), "broken");
  EXPECT_FALSE(sim.results().statistics.contains("b.level"));
}

struct Logging : testing::Test {
  Simulation logAt(spdlog::level::level_enum level) {
    const auto sink = std::make_shared<spdlog::sinks::ostream_sink_st>(lines);
    sink->set_pattern("%l %v");
    return Simulation{{.logLevel = level, .logSink = sink}};
  }

  std::ostringstream lines;
};

TEST_F(Logging, LinesCarryTheModelTimeAndThePath) {
  auto sim = logAt(spdlog::level::info);
  Box& box = sim.create<Box>("a{}").kids.add();
  box.logger().info("{} for {}", perMinute(5), Time{2s});
  box.later.create(3s, [&box] { box.logger().warn("{}", "50% of {all}"); });
  sim.run();
  EXPECT_EQ(lines.str(),
            "info 0s a{}.kids[0]: 5/min for 2s\n"
            "warning 3s a{}.kids[0]: 50% of {all}\n");
}

TEST_F(Logging, TheLevelBelongsToOneSimulationAndAnAgentMayChangeItsOwn) {
  auto quiet = logAt(spdlog::level::warn);
  auto verbose = logAt(spdlog::level::debug);
  auto& chatty = quiet.create<Box>("chatty");
  chatty.logger().set_level(spdlog::level::info);
  chatty.logger().info("1");
  quiet.create<Box>("a").logger().info("2");
  verbose.create<Built>("a", [](Built& self) { self.logger().debug("3"); });
  EXPECT_EQ(lines.str(), "info 0s chatty: 1\ndebug 0s a: 3\n");
}

}  // namespace
}  // namespace skerry::test::reporting_test
