// What an experiment finds.

#include <latch>

#include "models.hpp"
#include "support/heap.hpp"

namespace skerry::experiments_test {
namespace {

// One server that by default has a load of a half.
struct SingleServer : Agent {
  using Agent::Agent;

  void arrive() {
    present.add(1);
    if (present.value() == 1) serve();
  }
  void serve() { departure.restart(*service * random("service").exponential(1.0)); }
  void depart() {
    present.add(-1);
    if (present.value() > 0) serve();
  }

  Parameter<Time> service{this, "service", 1s};
  Level present{this, "present"};
  EventRate arrival{this, "arrival", perSecond(0.5), [this] { arrive(); }};
  EventTimeout departure{this, "departure", Manual{}, [this] { depart(); }};
};

TEST(Estimate, HasTheIntervalOfStudentsTable) {
  Estimate estimate;
  estimate.add(1);
  EXPECT_TRUE(std::isnan(estimate.halfWidth()));
  for (const double value : {2.0, 3.0, std::nan(""), 4.0, 5.0}) estimate.add(value);
  const double standardError = std::sqrt(2.5 / 5);
  EXPECT_EQ(estimate.count(), 5U);
  EXPECT_NEAR(estimate.halfWidth() / standardError, 2.7764, 1e-4);
  EXPECT_NEAR(estimate.halfWidth(0.99) / standardError, 4.6041, 1e-4);
  EXPECT_DOUBLE_EQ(estimate.low() + estimate.high(), 6);
  EXPECT_REFUSAL(static_cast<void>(estimate.halfWidth(95)), "between 0 and 1");
}

// With 4 replications, the normal distribution's 1.96 would cover only 85%.
TEST(Experiment, About95PercentOfIntervalsCoverTheTrueMeanOfAnMM1Queue) {
  constexpr double trueMean = 0.5 / (1 - 0.5);
  constexpr int intervals = 400;
  int covering = 0;
  for (std::uint64_t seed = 1; seed <= intervals; ++seed) {
    const auto results = runExperiment<SingleServer>(
        {.options{.seed = seed}, .until = 530s, .warmUp = 30s, .replications = 4}, "queue");
    const Estimate& present = results.scenario().estimate("queue.present");
    covering += present.low() <= trueMean && trueMean <= present.high() ? 1 : 0;
  }
  RecordProperty("covering", covering);
  EXPECT_NEAR(covering, 0.95 * intervals, 3 * std::sqrt(intervals * 0.95 * 0.05));
}

TEST(Experiment, FindsWhatAFasterServerSaves) {
  const Experiment experiment{.options{.seed = 7},
                              .until = 20min,
                              .warmUp = 1min,
                              .replications = 30,
                              .sweeps{{"queue.service", {1s, 500ms}}}};
  const ExperimentResults results = runExperiment<SingleServer>(experiment, "queue");

  const ScenarioResults& faster = results.scenario({{"queue.service", 500ms}});
  const Estimate& present = faster.estimate("queue.present");
  const Estimate& change = faster.difference("queue.present");
  EXPECT_NEAR(present.mean(), 1.0 / 3, present.halfWidth(0.999));
  EXPECT_NEAR(change.mean(), (1.0 / 3) - 1, change.halfWidth(0.999));
  EXPECT_LT(change.high(), 0);
}

TEST(Experiment, RunsEveryCombinationInEachReplicationAndEachRepeatsAlone) {
  Texts order;
  Experiment experiment{.options{.replication = 7},
                        .replications = 2,
                        .sweeps{{"l.offset", {0, 10}}, {"l.note", {"a", "b"}}},
                        .jobs = 3};
  experiment.onRun = [&](const ExperimentRun& run) {
    Simulation alone{experiment.optionsOf(run.scenario, run.replication)};
    const auto& lottery = alone.create<Lottery>("l");
    alone.run();
    EXPECT_EQ(run.statistics.at("l.prize").main(), lottery.prize.mean());
    EXPECT_EQ(run.fingerprint, alone.fingerprint());
    order.push_back(fmt::format("{} {}{}", run.replication, *lottery.offset, *lottery.note));
  };
  runExperiment<Lottery>(experiment, "l");
  EXPECT_THAT(order,
              ElementsAre("7 0a", "7 0b", "7 10a", "7 10b", "8 0a", "8 0b", "8 10a", "8 10b"));
}

TEST(Experiment, ScenariosShareRandomNumbersSoTheirDifferenceHasNoNoise) {
  const auto results = runExperiment<Lottery>(
      {.replications = 20, .sweeps{Sweep::range("l.offset", 0, 0.02, 0.01)}}, "l");
  const ScenarioResults& last = results.scenario({{"l.offset", 0.02}});
  EXPECT_GT(last.estimate("l.prize").halfWidth(), 0.05);
  EXPECT_NEAR(last.difference("l.prize").mean(), 0.02, 1e-12);
  EXPECT_LT(last.difference("l.prize").halfWidth(), 1e-12);
  EXPECT_REFUSAL(static_cast<void>(last.estimate("l.price")), "did you mean l.prize?");
  EXPECT_REFUSAL(static_cast<void>(results.scenario({{"l.offset", 5}})), "l.offset=5");
}

TEST(Experiment, AFailedRunIsListedAndLeavesItsPairOut) {
  const auto results =
      runExperiment<Lottery>({.replications = 300, .sweeps{{"l.risk", {0.5, 0}}}}, "l");
  const auto& [risky, safe] = std::tie(results.scenarios[0], results.scenarios[1]);
  EXPECT_EQ(results.runs, 600U);
  EXPECT_EQ(safe.estimate("l.prize").count(), 300U);
  EXPECT_GE(risky.estimate("l.prize").min(), 0.5);
  EXPECT_EQ(risky.estimate("l.prize").count(), 300 - results.failedRuns);
  EXPECT_EQ(safe.difference("l.prize").count(), 300 - results.failedRuns);
  EXPECT_EQ(safe.difference("l.prize").deviation(), 0);
  ASSERT_EQ(results.failures.size(), ExperimentResults::mostFailuresKept);
  EXPECT_THAT(*results.failures[0].error, HasSubstr("l.event at 1s: it threw: unlucky"));
}

TEST(Experiment, AWarmUpResetsStatisticsAndKeepsLevels) {
  for (const Until& warmUp : {Until{2h}, Until{Date{"2000-01-01 02:00"}}}) {
    const auto results = runExperiment<Clock>({.until = 4h, .warmUp = warmUp}, "c");
    EXPECT_EQ(results.scenario().estimate("c.strikes").mean(), 2);
    EXPECT_EQ(results.scenario().estimate("c.hours").mean(), 3.5);
    EXPECT_EQ(results.scenario().estimate("c.hours", Figure::p99).mean(), 4);
    EXPECT_EQ(results.scenario().estimate("c.course").mean(), 2.5);
  }
}

TEST(Experiment, ARunThatEndsWithinItsWarmUpFails) {
  const auto finished = runExperiment<Clock>({.warmUp = 2h, .sweeps{{"c.last", {1h, 3h}}}}, "c");
  ASSERT_EQ(finished.failedRuns, 1U);
  EXPECT_THAT(*finished.failures[0].error, HasSubstr("ended within its warm-up of 2h"));
  EXPECT_EQ(runExperiment<Lottery>({.warmUp = 2s}, "l").failedRuns, 1U);
}

TEST(Experiment, StopsAtTheFirstReplicationThatIsPreciseEnoughWithAnyNumberOfJobs) {
  for (const int jobs : {1, 4}) {
    Estimate ours;
    std::uint64_t needed = 0;
    const auto results = runExperiment<Lottery>(
        {.precision{Precision::parse("l.prize=10%")},
         .sweeps{{"l.offset", {100, 0}}},
         .jobs = jobs,
         .onRun =
             [&](const ExperimentRun& run) {
               if (run.scenario == 0) return;
               ours.add(run.statistics.at("l.prize").main());
               if (needed == 0 && ours.count() >= 10 && ours.halfWidth() <= ours.mean() / 10)
                 needed = ours.count();
             }},
        "l");
    EXPECT_GT(needed, 50U);
    EXPECT_EQ(results.replications, needed);
    EXPECT_EQ(results.scenarios[1].estimate("l.prize"), ours);
    EXPECT_THAT(results.precisionReached, ElementsAre(true));
  }
}

TEST(Experiment, APrecisionTakesAtLeastTenReplicationsAndAtMostTheCap) {
  const auto outcomeOf = [](std::string_view precision) {
    const auto results =
        runExperiment<Lottery>({.replications = 40, .precision{Precision::parse(precision)}}, "l");
    return std::pair<std::uint64_t, bool>{results.replications, results.precisionReached.at(0)};
  };
  EXPECT_EQ(outcomeOf("500%"), std::pair(10UL, true));
  EXPECT_EQ(outcomeOf("l.prize=0.001"), std::pair(40UL, false));
  EXPECT_EQ(outcomeOf("l.booths[3].sold=1"), std::pair(10UL, false));
}

TEST(Experiment, MergesEveryPopulationAndListsOnlyTheMembersOfASmallOne) {
  const auto results = runExperiment<Lottery>({.sweeps{{"l.boothCount", {2, 100}}}}, "l");
  EXPECT_EQ(results.scenarios[0].estimate("l.booths[1].sold").mean(), 2);
  EXPECT_EQ(results.scenarios[1].statistics.size(), 2U);
  EXPECT_EQ(results.scenarios[1].statistics.at("l.booths[*].sold").members, 100U);
  EXPECT_EQ(results.scenarios[1].difference("l.booths[*].sold").mean(), 5050 - 3);
}

TEST(Experiment, RunsAsManyAtOnceAsItHasJobs) {
  std::latch together{3};
  const auto caller = std::this_thread::get_id();
  const auto results = runExperiment({.replications = 3, .jobs = 3}, "l", [&](Simulation& sim) {
    if (std::this_thread::get_id() != caller) together.arrive_and_wait();
    sim.create<Lottery>("l");
  });
  EXPECT_EQ(results.scenario().estimate("l.prize").count(), 3U);
}

TEST(Experiment, IsRefusedBeforeAnyRunWithTheCause) {
  const auto run = [](Experiment experiment) {
    experiment.onRun = [](const ExperimentRun&) { ADD_FAILURE(); };
    runExperiment<Lottery>(experiment, "l");
  };
  EXPECT_REFUSAL(run({.sweeps{{"l.ofset", {1}}}}), "did you mean l.offset?");
  EXPECT_REFUSAL(run({.sweeps{{"l.note", {1}}, {"l.risk", {0, 1, "high"}}}}), "cannot set l.risk");
  EXPECT_REFUSAL(run({.sweeps{{"l.risk", {}}}}), "has no values");
  EXPECT_REFUSAL(run({.sweeps{{"l.risk", {0, 1, 0}}}}), "\"0\" twice");
  EXPECT_REFUSAL(run({.sweeps{{"l.risk", {0}}, {"l.risk", {1}}}}), "swept twice");
  EXPECT_REFUSAL(run({.sweeps{Sweep::range("l.risk", 0, 100), Sweep::range("l.note", 1, 100)}}),
                 "10100 scenarios");
  EXPECT_REFUSAL(run({.replications = 1'000'000'000}), "more than 100000000 runs");
  EXPECT_REFUSAL(run({.replications = 0}), "at least one");
  EXPECT_REFUSAL(run({.jobs = 0}), "jobs is 0");
  EXPECT_REFUSAL(run({.until = 1h, .warmUp = 1h}), "leaves nothing");
  EXPECT_REFUSAL(run({.precision{{"l.price", 1}}}), "did you mean l.prize?");
  EXPECT_REFUSAL(run({.earlierResults = EarlierResults::resume}), "needs --out");
}

TEST(Experiment, PassesOnWhatItsObserverThrows) {
  const auto refuse = [](const ExperimentRun&) { throw Error{"seen enough"}; };
  EXPECT_REFUSAL(runExperiment<Lottery>({.replications = 5000, .onRun = refuse}, "l"),
                 "seen enough");
}

TEST(Experiment, MemoryDoesNotGrowWithTheReplications) {
  std::vector<std::size_t> inUse;
  const auto note = [&](const ExperimentRun& run) {
    if (run.replication % 1000 == 999) inUse.push_back(test::heapInUse());
  };
  runExperiment<Lottery>({.replications = 2000, .jobs = 1, .onRun = note}, "l");
  EXPECT_LT(inUse.at(1), inUse.at(0) + 8000);
}

}  // namespace
}  // namespace skerry::experiments_test
