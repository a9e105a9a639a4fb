// What only a process of its own shows: exit statuses, signals, broken streams and the terminal.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "command_line/progress_line.hpp"
#include "support/program.hpp"

namespace skerry::process_test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

const std::string troubled = testProgramPath("troubled");

// The lines that a terminal shows after `output`, in which a carriage return overwrites.
std::vector<std::string> screenAfter(std::string_view output) {
  std::vector<std::string> lines(1);
  std::size_t column = 0;
  for (const char letter : output) {
    if (letter == '\n') lines.emplace_back();
    if (letter == '\n' || letter == '\r') {
      column = 0;
    } else {
      lines.back().replace(column++, 1, 1, letter);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

TEST(ProgramExit, IsZeroForAFinishedRunOneForAFailedOneAndTwoForAWrongCall) {
  EXPECT_EQ(runProgram(troubled, {"--until", "1h"}).status, 0);
  EXPECT_EQ(runProgram(troubled, {"--set", "troubled.trouble=throw"}).status, 1);
  EXPECT_EQ(runProgram(troubled, {"--until", "soon"}).status, 2);
}

TEST(ProgramExit, IsOneIfTheResultsCannotBeWritten) {
  const auto full = runProgram(troubled, {"--until", "1h"}, {.out = Stream::fullDisk});
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("cannot write to standard output: No space left"));

  const auto closed =
      runProgram(troubled, {"--until", "1h", "--json"}, {.out = Stream::closedPipe});
  EXPECT_EQ(closed.status, 1);
  EXPECT_THAT(closed.err, HasSubstr("cannot write to standard output: Broken pipe"));
}

TEST(ProgramSignals, CtrlCPrintsTheResultsSoFarAsPartial) {
  Program program{troubled, {}};
  program.awaitError("running");
  program.signal(SIGINT);
  const auto result = program.finish();
  EXPECT_EQ(result.status, 128 + SIGINT);
  EXPECT_THAT(result.out, StartsWith("These results are partial"));
  EXPECT_THAT(result.out, HasSubstr("troubled.ticks"));
}

TEST(ProgramSignals, SigtermGivesTheResultsOfARunToTheTimeReached) {
  Program program{troubled, {"--json"}};
  program.awaitError("running");
  program.signal(SIGTERM);
  const auto result = program.finish();
  EXPECT_EQ(result.status, 128 + SIGTERM);
  const auto partial = nlohmann::json::parse(result.out);
  EXPECT_EQ(partial.at("partial"), true);

  const auto until = partial.at("endSeconds").dump() + "s";
  const auto whole = nlohmann::json::parse(runProgram(troubled, {"--json", "--until", until}).out);
  EXPECT_EQ(partial.at("statistics"), whole.at("statistics"));
  EXPECT_EQ(partial.at("fingerprint"), whole.at("fingerprint"));
}

TEST(ProgramSignals, ASecondCtrlCEndsAStuckAction) {
  Program program{troubled, {"--set", "troubled.trouble=hang"}};
  program.awaitError("running");
  program.signal(SIGINT);
  program.awaitError("a second Ctrl-C");
  program.signal(SIGINT);
  const auto result = program.finish();
  EXPECT_EQ(result.status, 128 + SIGINT);
  EXPECT_EQ(result.out, "");
}

TEST(ProgressLine, ShowsOnATerminalAndLeavesOnlyWholeLogLinesBehind) {
  Program program{troubled,
                  {"--until", "1000h", "--set", "troubled.trouble=chatter"},
                  {.err = Stream::terminal}};
  program.awaitError(" of 41d16h, ");
  program.awaitError(" \r[");  // a log line has erased it
  program.signal(SIGINT);
  auto screen = screenAfter(program.finish().err);

  EXPECT_EQ(screen.back(), "");
  screen.pop_back();
  for (const std::string& line : screen) {
    if (line.starts_with("troubled: still stopping")) continue;
    EXPECT_THAT(line, testing::MatchesRegex(R"(\[.*info.*\] \w+ troubled: (running|chatter))"));
  }
}

TEST(ProgressLine, StaysAwayFromAPipe) {
  Program program{troubled, {"--until", "1000h", "--set", "troubled.trouble=chatter"}};
  program.awaitError("1min10s");  // 70 sleeps of 10 ms, which is no short run
  program.signal(SIGINT);
  EXPECT_EQ(program.finish().err.find('\r'), std::string::npos);
}

TEST(ProgressLine, StaysAwayFromAShortRun) {
  const auto result =
      runProgram(troubled, {"--until", "0s", "--log-level", "off"}, {.err = Stream::terminal});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
}

TEST(ProgressLine, EstimatesFromThePaceSoFar) {
  EXPECT_EQ(describe(detail::Progress{2h, 8h, 4810, 10s}),
            "25%, about 30s left, at 2h of 8h, 4810 events");
}

TEST(ProgressLine, HasNoEstimateWithoutAnEndOrAPace) {
  EXPECT_EQ(describe(detail::Progress{2h + 1ms, Time::infinity(), 7, 10s}),
            "at 2h, 7 events; Ctrl-C stops");
  EXPECT_EQ(describe(detail::Progress{0s, 8h, 7, 10s}), "at 0s, 7 events; Ctrl-C stops");
}

}  // namespace
}  // namespace skerry::process_test
