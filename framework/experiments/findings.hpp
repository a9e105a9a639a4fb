#pragma once

#include "stored_run.hpp"
#include "study.hpp"

namespace skerry::detail {

/// What the runs of a study add up to. They must come in order, since rounding depends on it.
class Findings {
public:
  explicit Findings(const Study& study);

  void add(const StoredRun& run);
  /// Whether no run is needed after those added so far, which must have no gap.
  [[nodiscard]] bool areEnough() const;
  void close(bool partial);

  [[nodiscard]] const ExperimentResults& results() const { return results_; }
  /// The first replication of the first scenarios, which has the plots and the picture.
  [[nodiscard]] const std::map<std::size_t, StoredRun>& shownRuns() const { return shownRuns_; }

private:
  /// The latest main figure of a statistic in the first scenario.
  struct Baseline {
    std::uint64_t replication = 0;
    Figure figure{};
    double value = 0;
  };

  void addFigures(const ExperimentRun& row);
  void addDifferences(const ExperimentRun& row);

  const Study* study_;
  ExperimentResults results_;
  std::map<std::string, Baseline, std::less<>> baselines_;
  std::map<std::size_t, StoredRun> shownRuns_;
};

}  // namespace skerry::detail
