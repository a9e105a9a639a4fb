#include "experiments/journal.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "support/refusals.hpp"

namespace skerry::detail {
namespace {

struct Journal : testing::Test {
  ~Journal() override { std::filesystem::remove(file); }

  // Writes one run of two scenarios and two replications, and returns how many can be read back.
  std::uint64_t recovered(const ExperimentRun& row) const {
    RunJournal written{OutputFile{file}};
    written.begin({});
    written.add({.number = 1, .row = row});
    RunJournal read{OutputFile{file}};
    read.recover({}, {{.replications = 2, .sweeps{{"a.size", {1, 2}}}}, "a", [](Simulation&) {}});
    return read.recoveredCount();
  }

  std::string file = fmt::format("{}skerry-journal-{}", testing::TempDir(), getpid());
};

TEST_F(Journal, RefusesARunThatPassesItsChecksumButMakesNoSense) {
  using Kind = StatisticSummary::Kind;
  EXPECT_EQ(recovered({.scenario = 1,
                       .statistics{{"a.queue", {Kind::level}}},
                       .drops{{"a.in", DropCause::unhandled, 1}}}),
            1U);
  EXPECT_REFUSAL(recovered({.scenario = 2}), "damaged in run 1");
  EXPECT_REFUSAL(recovered({.scenario = 1, .replication = 1}), "damaged in run 1");
  EXPECT_REFUSAL(recovered({.scenario = 1, .statistics{{"a.queue", {Kind{3}}}}}), "damaged");
  EXPECT_REFUSAL(recovered({.scenario = 1, .drops{{"a.in", DropCause{6}, 1}}}), "damaged");
}

}  // namespace
}  // namespace skerry::detail
