#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <skerry/experiment_results.hpp>
#include <skerry/run_main.hpp>
#include <skerry/trace.hpp>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace skerry {

/// The values that one parameter takes in turn.
struct Sweep {
  /// Reads "shop.servers=2,3,4", "shop.speed=0.5..2:0.25" or "shop.pause=0s,1min..5min:2min".
  static Sweep parse(std::string_view text);
  /// Numbers, durations or rates from `first` up or down to `last`, in exact decimal steps.
  static Sweep range(std::string path, const ParameterValue& first, const ParameterValue& last,
                     const ParameterValue& step = 1);

  std::string path;
  std::vector<ParameterValue> values;
};

/// How narrow the 95% interval of a statistic's mean must be in every scenario.
struct Precision {
  /// Reads "shop.wait=0.5", "shop.wait=2%", or "2%" for every statistic.
  static Precision parse(std::string_view text);
  /// The text that `parse` reads back.
  [[nodiscard]] std::string toString() const;

  /// A path, or nothing for every statistic.
  std::string statistic;
  double halfWidth = 0;
  /// Whether `halfWidth` is a fraction of the mean, and not in the statistic's unit.
  bool relative = false;
};

/// What to do if the folder or files of an experiment hold results already.
enum class EarlierResults : std::uint8_t { refuse, resume, overwrite };

/// Replications of each scenario. The scenarios are all combinations of the sweeps' values.
struct Experiment {
  static constexpr std::size_t mostScenarios = 10'000;
  static constexpr std::uint64_t mostRuns = 100'000'000;
  static constexpr int mostJobs = 4096;

  /// The options with which a `Simulation` repeats one run.
  [[nodiscard]] Options optionsOf(std::size_t scenario, std::uint64_t replication) const;

  // NOLINTBEGIN(readability-redundant-member-init): as in Options

  /// What all runs share. Its `replication` is the first.
  Options options{};
  Until until = Time::infinity();
  /// The statistics are reset after the events up to and including this time, unless it is 0.
  Until warmUp = Time{};
  /// By default 1. With `precision` it is the most, by default 10,000.
  std::optional<std::uint64_t> replications{};
  /// Ends the experiment after the first replication, from the tenth on, that meets them all.
  std::vector<Precision> precision{};
  /// The last varies fastest.
  std::vector<Sweep> sweeps{};
  /// How many runs go on at once; by default enough to fill the cores. It changes no result.
  std::optional<int> jobs{};
  /// If given, the folder for runs.csv, summary.json and report.html.
  std::filesystem::path out{};
  /// If given, files for the trace and the Graphviz diagram of the first run.
  std::filesystem::path trace{};
  TraceOptions traceOptions{};
  std::filesystem::path diagram{};
  EarlierResults earlierResults = EarlierResults::refuse;
  /// Gets each run in the order of runs.csv, one at a time, on any thread.
  std::function<void(const ExperimentRun&)> onRun{};
  /// Ends the experiment early, with the runs that have finished.
  std::stop_token stop{};

  // NOLINTEND(readability-redundant-member-init)
};

/// Runs an experiment on the model that `build` creates in an empty simulation. Several threads
/// call `build` at once. A run that fails is listed in the results, and the others go on.
/// Throws `OptionError` before any run if a setting or the folder is wrong, and `Error` if the
/// results cannot be written.
ExperimentResults runExperiment(const Experiment& experiment, const std::string& name,
                                const std::function<void(Simulation&)>& build);

/// The same for `Model(parent, name, args...)`. All runs share `args`.
template <class Model, class... Args>
ExperimentResults runExperiment(const Experiment& experiment, const std::string& name,
                                const Args&... args) {
  return runExperiment(experiment, name,
                       [&](Simulation& simulation) { simulation.create<Model>(name, args...); });
}

}  // namespace skerry
