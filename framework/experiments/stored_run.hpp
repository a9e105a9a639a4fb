#pragma once

#include <skerry/experiment_results.hpp>

namespace skerry::detail {

/// The histogram or time series of one statistic.
struct Plot {
  std::string path;
  std::vector<ValueDistribution::Bin> bins;
  std::vector<SeriesPoint> series;
};

/// All that is kept of a run. Its size does not grow with the model's populations.
struct StoredRun {
  /// The first runs are the first replication of each scenario, and only they keep plots.
  static constexpr std::uint64_t mostWithPlots = 12;

  /// Its place among the runs of the study.
  std::uint64_t number = 0;
  ExperimentRun row;
  std::vector<std::string> unusedParameters;
  std::vector<Plot> plots;
  /// Of the first run, for the report: the model's picture and the trace's excerpt, as JSON.
  std::string picture;
  std::string sequence;
  std::vector<std::string> unusedTracePaths;
  /// Whether a single run was stopped early.
  bool partial = false;
};

/// Fills in the figures, drops and, if wanted, plots.
void condense(const RunResults& results, bool withPlots, StoredRun& run);

std::string_view toString(StatisticSummary::Kind kind);

}  // namespace skerry::detail
