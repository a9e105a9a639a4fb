// The folder of results: what it holds, and resuming from it.

#include <deque>
#include <latch>

#include "models.hpp"

namespace skerry::experiments_test {
namespace {

namespace fs = std::filesystem;

class Folder : public WithFolders {
protected:
  // Returns how many runs it has had to do.
  int run(const Experiment& experiment, double bonus = 0) {
    std::atomic<int> built = 0;
    const auto caller = std::this_thread::get_id();
    results = runExperiment(experiment, "l", [&](Simulation& simulation) {
      if (std::this_thread::get_id() != caller) ++built;
      simulation.create<Lottery>("l", bonus);
    });
    return built;
  }
  Experiment plan(EarlierResults earlier = EarlierResults::refuse) const {
    return {.replications = 10,
            .sweeps{{"l.boothCount", {1, 2}}},
            .out = out,
            .earlierResults = earlier};
  }
  void runIntoOther(Experiment experiment) {
    experiment.out = other;
    run(experiment);
  }

  ExperimentResults results;
};

TEST_F(Folder, HasTheFilesOfFormat1) {
  runExperiment<Clock>({.options{.seed = 5, .parameters{{"c.last", 9h}}},
                        .until = 4h,
                        .warmUp = 1h,
                        .replications = 2,
                        .sweeps{{"c.scale", {1, 3}}},
                        .out = out},
                       "c");
  const fs::path kept = SKERRY_TESTS_DIR "/experiments/format1";
  EXPECT_EQ(contentOf(out / "runs.csv"), contentOf(kept / "runs.csv"));
  Json expected = Json::parse(contentOf(kept / "summary.json"));
  EXPECT_THAT(summary().at("version").get<std::string>(), testing::MatchesRegex("[0-9.]+"));
  expected["version"] = summary().at("version");
  EXPECT_EQ(Json::diff(expected, summary()), Json::array());
}

TEST_F(Folder, DoesNotDependOnTheNumberOfJobs) {
  Experiment experiment = plan();
  experiment.options.parameters["l.risk"] = 0.2;
  experiment.replications = 200;
  experiment.jobs = 1;
  runIntoOther(experiment);
  experiment.jobs = 5;
  run(experiment);
  expectSameFiles();
}

TEST_F(Folder, ALaterColumnLeavesEarlierRowsEmptyAndNumbersReadBackExactly) {
  run({.sweeps{{"l.risk", {1, 0}}, {"l.boothCount", {1, 2}}}, .out = out});
  EXPECT_THAT(column("status"), ElementsAre("failed", "failed", "ok", "ok"));
  EXPECT_THAT(column("error")[0], testing::EndsWith("unlucky, \"\"\nsorry"));
  EXPECT_THAT(column("l.booths[0].sold.count"), ElementsAre("", "", "1", "1"));
  EXPECT_THAT(column("l.booths[1].sold.count"), ElementsAre("", "", "", "2"));
  EXPECT_EQ(std::stod(column("l.prize.mean")[3]), results.scenarios[3].estimate("l.prize").mean());
}

TEST_F(Folder, TextThatLooksLikeAFormulaStaysText) {
  runExperiment<Lottery>(
      {.sweeps{
           {"@l.note", {"=1+1", " @a", "-2+3", "+a,\"b\"", "'c", "-2.5", "x;=y", "Zoë", "\xff"}}},
       .out = out},
      "@l");
  EXPECT_THAT(column("'@l.note"), ElementsAre("'=1+1", "' @a", "'-2+3", "'+a,\"b\"", "''c", "-2.5",
                                              "x;=y", "Zoë", "\\xff"));
  EXPECT_EQ(column("'@l.prize.count")[0], "1");
  EXPECT_THAT(contentOf(out / "runs.csv"), HasSubstr("\n\"x;=y\","));
  EXPECT_EQ(summary().at("scenarios")[0].at("parameters").at("@l.note"), "=1+1");
}

TEST_F(Folder, NumbersThatASpreadsheetWouldRoundAreAlsoGivenAsText) {
  run({.options{.seed = 18'446'744'073'709'551'615U},
       .sweeps{{"l.note", {"999999999999999", "-1000000000000001"}}},
       .out = out});
  EXPECT_EQ(column("seed"), Texts(2, "18446744073709551615"));
  EXPECT_THAT(column("longNumbers"),
              ElementsAre("seed=18446744073709551615",
                          "seed=18446744073709551615 l.note=-1000000000000001"));
}

TEST_F(Folder, PlotsAreBoundedAndKeepTheirTotals) {
  struct Busy : Agent {
    using Agent::Agent;
    Histogram values{this, "values"};
    TimeSeries course{this, "course", {.mostPoints = 4000}};
    EventTimeout tick{this, "tick", Cyclic{1s, 1s}, [this] {
                        values.add(now().in<Seconds>());
                        course.set(now().in<Seconds>());
                      }};
  };
  runExperiment<Busy>({.until = 2048s, .out = out}, "b");
  const Json plots = summary().at("scenarios")[0].at("plots");
  int total = 0;
  for (const Json& bin : plots.at("b.values").at("bins")) total += bin.at("count").get<int>();
  EXPECT_EQ(total, 2048);
  EXPECT_LE(plots.at("b.values").at("bins").size(), 256U);
  ASSERT_EQ(plots.at("b.course").at("series").size(), 512U);
  EXPECT_EQ(plots.at("b.course").at("series")[1],
            (Json{{"startSeconds", 4}, {"mean", 5.5}, {"min", 4}, {"max", 7}}));
}

struct Gallery : Agent {
  Gallery(Agent* parent, const Name& name) : Agent{parent, name} {
    for (int i = 0; i < 101; ++i) knobs.emplace_back(this, "k" + std::to_string(i), 0);
    for (int i = 0; i < 25; ++i) shapes.emplace_back(this, "h" + std::to_string(i)).add(1.0);
  }
  std::deque<Parameter<int>> knobs;
  std::deque<Histogram> shapes;
};

TEST_F(Folder, TheFirst12ScenariosHave24PlotsEach) {
  runExperiment<Gallery>({.sweeps = {Sweep::range("g.k0", 1, 13)}, .out = out}, "g");
  const Json scenarios = summary().at("scenarios");
  EXPECT_EQ(scenarios[11].at("plots").size(), 24U);
  EXPECT_EQ(scenarios[12].at("plots").size(), 0U);
}

TEST_F(Folder, UpTo100SettingsHaveColumns) {
  Experiment experiment{.out = out, .earlierResults = EarlierResults::overwrite};
  for (int count = 1; count <= 101; ++count) {
    experiment.options.parameters["g.k" + std::to_string(count - 1)] = 1;
    if (count < 100) continue;
    runExperiment<Gallery>(experiment, "g");
    EXPECT_EQ(contentOf(out / "runs.csv").starts_with("g.k0,"), count == 100);
  }
}

TEST_F(Folder, UpTo100ScenariosHaveAllTheirFigures) {
  struct Small : Agent {
    using Agent::Agent;
    Parameter<int> knob{this, "knob", 0};
    Counter count{this, "count"};
  };
  for (const int count : {100, 101}) {
    runExperiment<Small>({.sweeps = {Sweep::range("s.knob", 1, count)},
                          .out = out,
                          .earlierResults = EarlierResults::overwrite},
                         "s");
    EXPECT_EQ(summary().at("scenarios")[0].at("statistics").at("s.count").contains("figures"),
              count == 100);
  }
}

TEST_F(Folder, AStoppedExperimentKeepsItsRunsAndResumesToTheSameFiles) {
  runIntoOther(plan());
  std::stop_source stop;
  Experiment stopped = plan();
  stopped.jobs = 1;
  stopped.stop = stop.get_token();
  stopped.onRun = [&](const ExperimentRun& done) { done.replication == 3 && stop.request_stop(); };
  run(stopped);
  EXPECT_TRUE(results.partial);
  EXPECT_EQ(summary().at("partial"), true);
  EXPECT_EQ(column("replication").size(), 7U);

  stopped.earlierResults = EarlierResults::resume;
  EXPECT_EQ(run(stopped), 0);
  EXPECT_EQ(column("replication").size(), 7U);

  EXPECT_EQ(run(plan(EarlierResults::resume)), 13);
  expectSameFiles();
}

TEST_F(Folder, AStoppedExperimentKeepsTheRunsThatOvertookASlowOne) {
  std::stop_source stop;
  std::latch stopped{1};
  const auto caller = std::this_thread::get_id();
  const auto build = [&](Simulation& simulation) {
    simulation.create<Lottery>("l");
    const std::uint64_t replication = simulation.options().replication;
    if (replication == 0 && std::this_thread::get_id() != caller) stopped.wait();
    if (replication == 4 && stop.request_stop()) stopped.count_down();
  };
  runExperiment({.replications = 9, .jobs = 2, .out = out, .stop = stop.get_token()}, "l", build);
  EXPECT_THAT(column("replication"), ElementsAre("1", "2", "3"));
  EXPECT_EQ(run({.replications = 9, .out = out, .earlierResults = EarlierResults::resume}), 6);
}

TEST_F(Folder, ResumingRepeatsOnlyWhatATornOrDamagedJournalHasLost) {
  runIntoOther(plan());
  run(plan());
  const fs::path journal = out / "runs.journal";
  fs::resize_file(journal, fs::file_size(journal) - 3);
  fs::resize_file(out / "runs.csv", fs::file_size(out / "runs.csv") - 3);
  EXPECT_EQ(run(plan(EarlierResults::resume)), 1);
  expectSameFiles();

  fs::resize_file(journal, fs::file_size(journal) + 100);
  EXPECT_EQ(run(plan(EarlierResults::resume)), 0);

  std::fstream{journal}.seekp(-40, std::ios::end).put('?');
  EXPECT_EQ(run(plan(EarlierResults::resume)), 1);
  expectSameFiles();
}

TEST_F(Folder, TheJournalHasEveryRunOfJobsThatFinishTogether) {
  const Experiment experiment{
      .replications = 1000, .jobs = 8, .out = out, .earlierResults = EarlierResults::resume};
  EXPECT_EQ(run(experiment), 1000);
  EXPECT_EQ(run(experiment), 0);
}

TEST_F(Folder, ResumingAddsReplicationsAndTriesFailedRunsAgain) {
  Experiment experiment = plan(EarlierResults::resume);
  experiment.options.parameters["l.risk"] = 0.3;
  EXPECT_EQ(run(experiment), 20);
  const auto failed = static_cast<int>(results.failedRuns);
  ASSERT_GT(failed, 0);
  experiment.replications = 15;
  EXPECT_EQ(run(experiment), 10 + failed);
  runIntoOther(experiment);
  expectSameFiles();
}

TEST_F(Folder, IsNotResumedWithAnotherModelOrOtherSettings) {
  runIntoOther(plan());
  run(plan());
  const auto resumeWith = [this](auto change) {
    Experiment experiment = plan(EarlierResults::resume);
    change(experiment);
    run(experiment);
  };
  EXPECT_REFUSAL(resumeWith([](Experiment& e) { e.options.seed = 2; }),
                 "--seed was \"1\", and is now \"2\"");
  EXPECT_REFUSAL(resumeWith([](Experiment& e) { e.warmUp = 1ms; }), "--warm-up was");
  EXPECT_REFUSAL(resumeWith([](Experiment& e) { e.sweeps[0].values = {2, 1}; }), "--sweep");
  EXPECT_REFUSAL(resumeWith([](Experiment& e) { e.options.parameters["l.note"] = "x"; }),
                 "--set l.note was absent");
  EXPECT_REFUSAL(resumeWith([](Experiment& e) { e.replications = 9; }), "more replications");
  EXPECT_REFUSAL(run(plan(EarlierResults::resume), /*bonus=*/1), "another model");
  std::fstream{out / "runs.journal"} << "Skerry journal, format 2";
  EXPECT_REFUSAL(run(plan(EarlierResults::resume)), "of another format");
  expectSameFiles();
}

TEST_F(Folder, EarlierResultsAreReplacedOnlyOnRequest) {
  fs::create_directory(out);
  std::ofstream{out / "runs.csv"} << "mine";
  std::ofstream{out / "notes.txt"} << "mine too";
  EXPECT_REFUSAL(run(plan()), "holds results already", "--overwrite");
  EXPECT_REFUSAL(run(plan(EarlierResults::resume)), "has no runs.journal");
  Experiment wrong = plan(EarlierResults::overwrite);
  wrong.options.parameters["l.risk"] = "high";
  EXPECT_REFUSAL(run(wrong), "cannot set l.risk");
  EXPECT_EQ(contentOf(out / "runs.csv"), "mine");
  EXPECT_FALSE(fs::exists(out / "runs.journal"));

  EXPECT_EQ(run(plan(EarlierResults::overwrite)), 20);
  EXPECT_EQ(run(plan(EarlierResults::overwrite)), 20);
  EXPECT_EQ(contentOf(out / "notes.txt"), "mine too");
  EXPECT_REFUSAL(run(plan()), "holds results already");
}

TEST_F(Folder, ServesOneExperimentAtATime) {
  Experiment first = plan();
  first.onRun = [this](const ExperimentRun&) {
    EXPECT_REFUSAL(runExperiment<Lottery>(plan(EarlierResults::overwrite), "l"),
                   "another program is writing to it");
  };
  run(first);
  EXPECT_EQ(column("status"), Texts(20, "ok"));
}

TEST_F(Folder, OneThatCannotBeWrittenIsRefusedBeforeAnyRun) {
  std::ofstream{root / "file"} << "in the way";
  Experiment experiment = plan();
  experiment.onRun = [](const ExperimentRun&) { ADD_FAILURE(); };
  experiment.out = root / "file" / "results";
  EXPECT_REFUSAL(run(experiment), "cannot write the results to", "Not a directory");
  if (geteuid() == 0) return;  // who may write anywhere
  experiment.out = out;
  fs::create_directory(out);
  fs::permissions(out, fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_REFUSAL(run(experiment), "Permission denied");
}

}  // namespace
}  // namespace skerry::experiments_test
