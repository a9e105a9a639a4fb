// The options of experiments, and what they print.

#include "command_line/progress_line.hpp"
#include "command_line_shop.hpp"

namespace skerry::command_line_test::experiment_test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(ExperimentTable, GivesEachStatisticsMeanOverTheReplications) {
  const auto result = call({"--replications", "3", "--warm-up", "1h"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, ContainsRegex("statistic +runs +mean +\\+-95% +lowest +highest\n"));
  EXPECT_THAT(result.out, ContainsRegex("\nshop.wait +3 +2.5 +0 +2.5 +2.5\n"));
  EXPECT_THAT(result.out, ContainsRegex("\nshop.unused +0 +- +- +- +-\n"));
  EXPECT_THAT(result.out, ContainsRegex("\nshop.tills\\[\\*\\].receipts +no connection +6\n"));
}

TEST(ExperimentTable, ComparesEachScenarioWithTheFirst) {
  EXPECT_THAT(call({"--replications", "2", "--sweep", "shop.servers=1,4"}).out,
              ContainsRegex("served \\(merged\\)\n"
                            "  shop.servers=1 +2 +1 +0\n"
                            "  shop.servers=4 +2 +4 +0 +3 +0 +\\*\n"));
}

TEST(ExperimentTable, HasOneRowForWhatNoScenarioChanges) {
  EXPECT_THAT(call({"--replications", "2", "--sweep", "shop.servers=1,4", "--show", "wait"}).out,
              ContainsRegex("95%\nshop.wait +2 +2 +0 +none\n\n"));
}

TEST(ExperimentTable, ShowsATimeInOneUnitInAllScenarios) {
  EXPECT_THAT(call<Courier>({"--replications", "2", "--sweep", "shop.pace=30min,2h"}).out,
              ContainsRegex("=30min +2 +1h +0h\n  shop.pace=2h +2 +4h +0h +3h +0h +\\*\n"));
}

TEST(ExperimentTable, ThatIsLongMentionsShow) {
  const Arguments sweep{"--sweep", "shop.tills[*].speed=1..20"};
  EXPECT_THAT(call(sweep).out, HasSubstr("--show TEXT"));
  EXPECT_THAT(call({"--replications", "2"}).out, testing::Not(HasSubstr("--show")));
}

TEST(ExperimentOptions, ASweepWinsOverASettingAndAnIndexOverBoth) {
  EXPECT_THAT(call({"--sweep", "shop.tills[*].speed=8,9", "--sweep", "shop.tills[*].speed=2,3",
                    "--set", "shop.tills[*].speed=7", "--set", "shop.tills[0].speed=10"})
                  .out,
              ContainsRegex("merged\\)\n[^\n]*=2 +1 +12 [^\n]*\n[^\n]*=3 +1 +13 "));
}

TEST(ExperimentOptions, AMissedPrecisionOrAnUnusedSettingShowsInTheStatus) {
  const auto missed = call({"--precision", "shop.unused=1", "--replications", "12"});
  EXPECT_EQ(missed.status, 1);
  EXPECT_THAT(missed.err, HasSubstr("shop.unused=1 was not reached in 12 replications"));

  EXPECT_EQ(call({"--sweep", "shop.servers=1,4", "--set", "shop.tills[3].speed=2"}).status, 0);
  const auto unused = call({"--sweep", "shop.servers=1,2", "--set", "shop.tills[3].speed=2"});
  EXPECT_EQ(unused.status, 2);
  EXPECT_THAT(unused.err, HasSubstr("had no effect"));
}

TEST(ExperimentOptions, ThoseThatDoNotFitAreAWrongCall) {
  for (const std::string option :
       {"--processes=2", "--join=localhost:1", "--real-time=2", "--record=input"}) {
    expectWrongCall({"--replications=2", option},
                    option.substr(0, option.find('=')) + " is for a single run");
  }
  expectWrongCall({"--replications=0"}, "--replications: \"0\" is not a whole number from 1");
  expectWrongCall({"--sweep=shop.servers=1..2:0"}, "--sweep: \"1..2:0\" is not a range");
  expectWrongCall({"--sweep=shop.servers=1,many"}, "cannot set shop.servers");
  expectWrongCall({"--sweep=shop.servers=1-4"}, "or a range such as 1..4");
  expectWrongCall({"--warm-up=2h", "--until=1h"}, "leaves nothing");
  expectWrongCall({"--resume"}, "--resume needs --out");
  expectWrongCall({"--resume", "--overwrite"}, "give one");
}

TEST(ExperimentProgress, EstimatesFromTheRunsOfThisCall) {
  EXPECT_EQ(describe(detail::RunsProgress{40, 10, 200, false, 2s}),
            "25%, about 30s left, 50 of 200 runs");
  EXPECT_EQ(describe(detail::RunsProgress{0, 10, 200, true, 2s}),
            "10 of at most 200 runs; Ctrl-C stops");
}

}  // namespace
}  // namespace skerry::command_line_test::experiment_test
