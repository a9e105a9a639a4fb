#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <skerry/distribution.hpp>
#include <skerry/time.hpp>
#include <tuple>

namespace skerry {

/// The values that a time series had from `start` until the next point.
struct SeriesPoint {
  Time start;
  double mean = 0;
  double min = 0;
  double max = 0;

  friend bool operator==(const SeriesPoint&, const SeriesPoint&) = default;
};

/// The figures of one statistic. Those that are not defined, such as the mean of nothing, are NaN.
class StatisticSummary {
public:
  enum class Kind : std::uint8_t {
    counter,  ///< has only a count
    tally,    ///< of observations, which weigh the same
    level,    ///< of a value over time, weighted by how long it held; has no count
  };

  /// What the values are, so that tables and reports can say so.
  enum class Unit : std::uint8_t { none, seconds };

  /// What a histogram or a time series adds to the figures.
  struct Shape {
    ValueDistribution distribution;
    std::vector<SeriesPoint> series;

    friend bool operator==(const Shape&, const Shape&) = default;
  };

  explicit StatisticSummary(Kind kind = Kind::counter, std::uint64_t count = 0)
      : count_{count}, kind_{kind} {}

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] Unit unit() const { return unit_; }
  void setUnit(Unit unit) { unit_ = unit; }
  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] double mean() const { return isEmpty() ? undefined : mean_; }
  /// The sample variance of a tally, or the time-weighted variance of a level.
  [[nodiscard]] double variance() const;
  [[nodiscard]] double deviation() const;
  [[nodiscard]] double min() const { return isEmpty() ? undefined : min_; }
  [[nodiscard]] double max() const { return isEmpty() ? undefined : max_; }

  /// Has no bins unless this comes from a histogram.
  [[nodiscard]] const ValueDistribution& distribution() const { return shape().distribution; }
  /// Empty unless this comes from one time series.
  [[nodiscard]] std::span<const SeriesPoint> series() const { return shape().series; }

  /// The same figures with that shape.
  [[nodiscard]] StatisticSummary with(Shape added) const;
  /// The figures, without a shape, that values `factor` times as large would have given. `factor`
  /// is positive.
  [[nodiscard]] StatisticSummary scaled(double factor) const;

  /// Adds an observation to a tally.
  void observe(double value) {
    ++count_;
    weigh(value, 1);
  }

  /// Adds a value that held for `weight` (in any one unit). With no weight it counts only for the
  /// minimum and maximum.
  void weigh(double value, double weight) {
    min_ = value < min_ ? value : min_;
    max_ = value > max_ ? value : max_;
    if (weight_ == 0) mean_ = value;  // until some time has passed, the mean is the latest value
    if (weight <= 0) return;
    const double distance = value - mean_;
    weight_ += weight;
    mean_ += distance * (weight / weight_);
    squares_ += weight * distance * (value - mean_);
  }

  /// Makes this the summary of both sets of data. Two series do not merge, and are left out. A unit
  /// that one has applies to both.
  void merge(const StatisticSummary& other);

  using Plain = std::tuple<Kind, std::uint64_t, std::array<double, 5>, std::optional<Shape>, Unit>;
  [[nodiscard]] Plain encode() const;
  static StatisticSummary decode(Plain plain);

  /// Compares the figures, and not the unit.
  bool operator==(const StatisticSummary& other) const;

private:
  static constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

  [[nodiscard]] bool isEmpty() const { return min_ > max_; }
  [[nodiscard]] std::array<double, 5> moments() const {
    return {weight_, mean_, squares_, min_, max_};
  }
  [[nodiscard]] const Shape& shape() const;
  void mergeShape(const StatisticSummary& other);

  std::uint64_t count_;
  double weight_ = 0;
  double mean_ = 0;
  double squares_ = 0;  // of the distances from the mean, which stays exact far from zero
  double min_ = std::numeric_limits<double>::infinity();
  double max_ = -std::numeric_limits<double>::infinity();
  Kind kind_;
  Unit unit_ = Unit::none;
  std::shared_ptr<const Shape> shape_;
};

}  // namespace skerry
