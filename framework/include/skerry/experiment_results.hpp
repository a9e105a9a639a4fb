#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <skerry/parameter_value.hpp>
#include <skerry/run_results.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace skerry {

/// The mean of a figure over independent runs, with its Student-t interval. What is not defined,
/// such as the interval of one run, is NaN.
class Estimate {
public:
  static constexpr double usualConfidence = 0.95;

  /// Leaves out a NaN.
  void add(double value);

  /// How many runs had the figure.
  [[nodiscard]] std::uint64_t count() const { return values_.count(); }
  [[nodiscard]] double mean() const { return values_.mean(); }
  [[nodiscard]] double deviation() const { return values_.deviation(); }
  [[nodiscard]] double min() const { return values_.min(); }
  [[nodiscard]] double max() const { return values_.max(); }

  /// A confidence that is not between 0 and 1 is an `Error`.
  [[nodiscard]] double halfWidth(double confidence = usualConfidence) const;
  [[nodiscard]] double low() const { return mean() - halfWidth(); }
  [[nodiscard]] double high() const { return mean() + halfWidth(); }

  friend bool operator==(const Estimate&, const Estimate&) = default;

private:
  StatisticSummary values_{StatisticSummary::Kind::tally};
};

/// What one run can tell about a statistic. The percentiles come from histograms.
enum class Figure : std::uint8_t { count, mean, deviation, min, max, p50, p90, p95, p99 };

inline constexpr std::array allFigures{Figure::count, Figure::mean, Figure::deviation,
                                       Figure::min,   Figure::max,  Figure::p50,
                                       Figure::p90,   Figure::p95,  Figure::p99};

/// "count", "mean", and so on.
std::string_view toString(Figure figure);

/// A value for each `Figure` of one statistic.
template <class Value>
struct Figures {
  /// The count of a `Counter`, and the mean of any other statistic.
  [[nodiscard]] Figure mainFigure() const {
    return kind == StatisticSummary::Kind::counter ? Figure::count : Figure::mean;
  }
  [[nodiscard]] const Value& main() const { return (*this)[mainFigure()]; }
  Value& operator[](Figure figure) { return values[static_cast<std::size_t>(figure)]; }
  const Value& operator[](Figure figure) const { return values[static_cast<std::size_t>(figure)]; }

  StatisticSummary::Kind kind{};
  /// How many members of a population a path with `[*]` merges; across runs, the most.
  std::uint64_t members = 1;
  std::array<Value, allFigures.size()> values{};
  /// Of every figure but the count.
  StatisticSummary::Unit unit{};
};

/// One row of runs.csv. The members of a population are merged under a path such as
/// "shop.tills[*].served", and are also there singly if there are no more than 20.
struct ExperimentRun {
  struct Drop {
    std::string port;
    DropCause cause{};
    std::uint64_t count = 0;
  };

  std::size_t scenario = 0;
  std::uint64_t replication = 0;
  /// A run that failed has no figures.
  std::optional<std::string> error;
  std::uint64_t events = 0;
  std::uint64_t fingerprint = 0;
  Time end;
  /// A figure that is not defined is NaN.
  std::map<std::string, Figures<double>, std::less<>> statistics;
  std::vector<Drop> drops;
};

/// What the successful runs of one scenario have given.
struct ScenarioResults {
  /// Of the statistic's main figure, or of the one that is named. An unknown path is an `Error`.
  [[nodiscard]] const Estimate& estimate(std::string_view path,
                                         std::optional<Figure> figure = {}) const;
  /// Of the main figure here minus that in the first scenario, paired by replication.
  [[nodiscard]] const Estimate& difference(std::string_view path) const;

  /// The value of each swept parameter.
  std::map<std::string, ParameterValue> parameters;
  Estimate events;
  Estimate endSeconds;
  std::map<std::string, Figures<Estimate>, std::less<>> statistics;
  std::map<std::string, Estimate, std::less<>> differences;
  /// Added up over the runs.
  std::map<std::string, DropCounts, std::less<>> drops;
};

struct ExperimentResults {
  static constexpr std::size_t mostFailuresKept = 100;

  /// The first scenario with these values. If there is none, it is an `Error`.
  [[nodiscard]] const ScenarioResults& scenario(
      const std::map<std::string, ParameterValue>& parameters = {}) const;

  std::vector<ScenarioResults> scenarios;
  /// For each scenario: as many as were planned, or as the precision needed.
  std::uint64_t replications = 0;
  /// How many have ended, well or not.
  std::uint64_t runs = 0;
  std::uint64_t failedRuns = 0;
  /// The first of those.
  std::vector<ExperimentRun> failures;
  /// For each of `Experiment::precision`.
  std::vector<bool> precisionReached;
  /// Settings that no parameter took in any run.
  std::vector<std::string> unusedParameters;
  /// Paths in the trace's options for which nothing was traced.
  std::vector<std::string> unusedTracePaths;
  /// Whether it was stopped early.
  bool partial = false;
};

}  // namespace skerry
