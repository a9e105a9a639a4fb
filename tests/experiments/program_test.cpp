// Experiments on the command line of a model program.

#include "support/program.hpp"
#include "models.hpp"

namespace skerry::experiments_test {
namespace {

namespace fs = std::filesystem;

Texts operator+(Texts front, const Texts& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

ProgramResult inShell(const std::string& command) { return runProgram("/bin/sh", {"-c", command}); }

class ModelProgram : public WithFolders {
protected:
  // Runs the dice until standard error shows `after`, and sends a signal. The first sixes are in
  // replications 5 and 6.
  ProgramResult stopWith(int signal, const Texts& more, Streams streams, std::string_view after) {
    Program program{"/usr/bin/env",
                    Texts{"TROUBLED_STALL=1", troubled} + dice + more + Texts{"--out", out},
                    streams};
    program.awaitError(after);
    program.signal(signal);
    return program.finish();
  }
  void expectToResume() {
    EXPECT_THAT(column("status"), ElementsAre("ok", "ok", "failed", "failed", "ok"));
    EXPECT_EQ(runProgram(troubled, dice + Texts{"--out", out, "--resume"}).status, 1);
    runProgram(troubled, dice + Texts{"--out", other});
    expectSameFiles();
  }

  const std::string troubled = testProgramPath("troubled");
  const std::string ring = testProgramPath("ring");
  const Texts dice{"--until=1h",        "--set=troubled.trouble=dice",
                   "--replications=12", "--jobs=2",
                   "--log-level=warn",  "--seed=3"};
};

TEST_F(ModelProgram, ReportsAFailedRunWithACommandThatAShellRepeats) {
  const std::string note = "it's \"$HOME\" `id` \\ *\n!";
  const fs::path spaced = root / "my model";
  fs::create_symlink(troubled, spaced);
  const auto result = runProgram(
      spaced, dice + Texts{"--set", "troubled.note=" + note, "--warm-up=1s", "--out", out});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, testing::ContainsRegex("runs +12, [1-9] failed"));
  EXPECT_EQ(column("status").size(), 12U);

  const Json failure = summary().at("failures").at(0);
  const std::string command = failure.at("command");
  EXPECT_THAT(result.err, HasSubstr("repeat it with: " + command + '\n'));
  EXPECT_THAT(failure.at("error").get<std::string>(), testing::EndsWith(note));
  const auto again = inShell(command);
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.err, HasSubstr(failure.at("error").get<std::string>()));
}

TEST_F(ModelProgram, TheSummarysCommandRepeatsAnExperimentFromAFileThatIsGone) {
  const fs::path file = root / "study.ini";
  std::ofstream{file} << "\uFEFFuntil = 20s\r\nwarm-up = 5s\r\nreplications = 12\r\njobs = 2\r\n"
                         "precision = 50 %\r\nsweep = ring.size = 2..3\r\n"
                         "sweep = ring.label = \"é, è\", b\r\nout = "
                      << out.string() << "\r\n";
  ASSERT_EQ(runProgram(ring, {"--config", file, "--threads", "2"}).status, 0);
  fs::remove(file);
  EXPECT_EQ(summary().at("scenarios").at(2).at("parameters"),
            (Json{{"ring.size", "3"}, {"ring.label", "é, è"}}));
  const std::string command = summary().at("command");
  EXPECT_EQ(inShell(command + " --out " + other.string()).status, 0);
  expectSameFiles();
}

TEST_F(ModelProgram, PrintsTheSummaryAsJsonAndARowIsWhatItsReplicationGivesAlone) {
  const auto result = runProgram(ring, {"--replications=3", "--json", "--out", out});
  Json printed = Json::parse(result.out);
  EXPECT_EQ(printed.erase("wallSeconds"), 1U);
  EXPECT_EQ(printed, summary());
  const Json alone = Json::parse(runProgram(ring, {"--replication=2", "--json"}).out);
  EXPECT_EQ(column("fingerprint").at(2), "#" + alone.at("fingerprint").get<std::string>());
  EXPECT_NE(column("fingerprint").at(1), column("fingerprint").at(2));
}

TEST_F(ModelProgram, ASingleRunWarmsUpAndWritesTheSameFolderInEveryLayout) {
  const Texts single{"--until=20s", "--warm-up=10s", "--overwrite", "--out"};
  ASSERT_EQ(runProgram(ring, {"--until=20s", "--out", out}).status, 0);
  const std::string cold = contentOf(out / "runs.csv");
  ASSERT_EQ(runProgram(ring, single + Texts{other}).status, 0);
  EXPECT_NE(contentOf(other / "runs.csv"), cold);
  for (const auto* layout : {"--threads=2", "--processes=2", "--real-time=1000"}) {
    SCOPED_TRACE(layout);
    const auto result = runProgram(ring, single + Texts{out, layout});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr((out / "report.html").string()));
    expectSameFiles();
  }
}

TEST_F(ModelProgram, TheTraceAndDiagramAreThoseOfTheFirstRunInEveryLayout) {
  const fs::path trace = out / "trace.json";
  const fs::path diagram = out / "model.dot";
  const Texts views{"--until=9s",      "--trace-path=ring.nodes[1]",
                    "--trace-from=2s", "--trace-until=6s",
                    "--trace",         trace,
                    "--diagram",       diagram,
                    "--out",           out};
  ASSERT_EQ(runProgram(ring, views).status, 0);
  const std::string traced = contentOf(trace);
  const std::string drawn = contentOf(diagram);
  EXPECT_THAT(traced, HasSubstr("ring.nodes[1]"));
  EXPECT_THAT(drawn, HasSubstr("digraph"));
  EXPECT_THAT(contentOf(out / "report.html"), HasSubstr(R"("lifelines":["ring.nodes[1]")"));
  for (const Texts& more :
       {Texts{"--overwrite", "--processes=2"}, Texts{"--overwrite", "--replications=3"},
        Texts{"--resume", "--replications=4"}}) {
    std::ofstream{trace} << "old";
    std::ofstream{diagram} << "old";
    EXPECT_EQ(runProgram(ring, views + more).status, 0) << more[1];
    EXPECT_EQ(contentOf(trace), traced) << more[1];
    EXPECT_EQ(contentOf(diagram), drawn) << more[1];
  }
}

TEST_F(ModelProgram, AWrongCallLeavesAnEarlierTraceOrDiagramAlone) {
  const fs::path file = root / "earlier";
  std::ofstream{file} << "old";
  const auto expectRefused = [&](const Texts& arguments, const std::string& cause) {
    const auto result = runProgram(ring, arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(contentOf(file), "old") << cause;
  };
  expectRefused({"--trace", file}, "give --overwrite");
  expectRefused({"--diagram", file, "--replications=2"}, "give --overwrite");
  expectRefused({"--trace", file, "--resume", "--out", other}, "give --overwrite");
  expectRefused({"--diagram", file, "--resume", "--out", other, "--replications=2"},
                "give --overwrite");
  expectRefused({"--trace", file, "--overwrite", "--set=ring.sise=2"}, "did you mean ring.size");
  expectRefused({"--trace", file, "--diagram", file, "--overwrite"}, "a file each");
  expectRefused({"--diagram", file / "model.dot"}, "Not a directory");
  expectRefused({"--trace", out / "runs.csv", "--out", out}, "taken by the results");
  expectRefused({"--trace-from=1s"}, "need --trace");
  expectRefused({"--trace", file, "--overwrite", "--until=1h", "--trace-from=2h"},
                "would begin at 2h, after the run ends at 1h");
  expectRefused({"--trace", file, "--overwrite", "--trace-from=1999-12-31"}, "before the start");
  expectRefused({"--diagram=-"}, "a standard stream");
}

TEST_F(ModelProgram, ATraceIsFilteredByDatesAsByDurations) {
  const Texts run{"--start=2024-03-01 23:59", "--until=2min", "--trace"};
  runProgram(troubled, run + Texts{root / "spans", "--trace-from=1min", "--trace-until=62s"});
  runProgram(troubled, run + Texts{root / "dates", "--trace-from=2024-03-02",
                                   "--trace-until=2024-03-02 00:00:02"});
  EXPECT_THAT(contentOf(root / "dates"), HasSubstr("tick"));
  EXPECT_EQ(contentOf(root / "dates"), contentOf(root / "spans"));
}

TEST_F(ModelProgram, SaysWhatWasNotTracedOrCouldNotBeDrawn) {
  EXPECT_THAT(runProgram(ring, {"--trace", root / "trace", "--trace-path=ring.nods"}).err,
              HasSubstr("nothing was traced for --trace-path \"ring.nods\""));
  const auto full = runProgram(ring, {"--diagram=/dev/full"});
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("No space left"));
  EXPECT_THAT(full.out, HasSubstr("fingerprint"));
}

TEST_F(ModelProgram, ARecordedRunIsRepeatedByReplayingIt) {
  runProgram(troubled, {"--until=9s", "--warm-up=4s", "--record", root / "input", "--out", out});
  EXPECT_THAT(column("troubled.ticks.count"), ElementsAre("5"));
  EXPECT_EQ(inShell(summary().at("command").get<std::string>() + " --out " + other.string()).status,
            0);
  expectSameFiles();
}

TEST_F(ModelProgram, ASingleRunThatFailsOrIsStoppedSaysSoInItsRow) {
  EXPECT_EQ(runProgram(troubled, {"--set=troubled.trouble=throw", "--out", out}).status, 1);
  EXPECT_THAT(column("error"), ElementsAre(HasSubstr("out of stock")));

  Program program{troubled, {"--overwrite", "--out", out}};
  program.awaitError("running");
  program.signal(SIGINT);
  EXPECT_EQ(program.finish().status, 128 + SIGINT);
  EXPECT_THAT(column("status"), ElementsAre("partial"));
}

TEST_F(ModelProgram, AfterCtrlCTheFinishedRunsAreThereAndResumeDoesTheRest) {
  const auto result = stopWith(SIGINT, {}, {.err = Stream::terminal}, "5 of 12 runs");
  EXPECT_EQ(result.status, 128 + SIGINT);
  EXPECT_THAT(result.out, testing::StartsWith("These results are partial"));
  EXPECT_THAT(result.err, HasSubstr("--resume"));
  expectToResume();
}

TEST_F(ModelProgram, AfterAKillTheFinishedRunsAreThereAndResumeDoesTheRest) {
  EXPECT_EQ(stopWith(SIGKILL, {"--jobs=1"}, {}, "stalled").status, -SIGKILL);
  expectToResume();
}

TEST_F(ModelProgram, AnotherProgramCannotResumeItsFolder) {
  runProgram(troubled, {"--until=1s", "--replications=2", "--out", out});
  const auto result =
      runProgram(ring, {"--until=1s", "--replications=2", "--resume", "--out", out});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("another model"));
}

// A limit on the size of files fails a write halfway, as a full disk does.
TEST_F(ModelProgram, AFullDiskIsAnErrorThatLosesNoFinishedRun) {
  const auto command = troubled + " --until=1s --replications=200 --log-level=off --out ";
  const auto full = inShell("ulimit -f 16; " + command + out.string());
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("runs.journal: File too large"));
  EXPECT_GT(column("status").size(), 0U);
  EXPECT_EQ(inShell(command + out.string() + " --resume").status, 0);
  inShell(command + other.string());
  expectSameFiles();
}

}  // namespace
}  // namespace skerry::experiments_test
