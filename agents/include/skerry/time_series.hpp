#pragma once

#include <skerry/agent.hpp>
#include <skerry/statistics.hpp>
#include <vector>

namespace skerry {

struct TimeSeriesSettings {
  double initial = 0;
  /// The length of an interval, until there are too many.
  Time resolution = std::chrono::seconds{1};
  /// At least 2.
  int mostPoints = 256;
};

/// A `Level` that also keeps its course, in bounded memory: one point for each interval of equal
/// length. When there would be too many, the intervals double.
class TimeSeries final : public Statistic {
public:
  TimeSeries(Agent* owner, const Name& name, const TimeSeriesSettings& settings = {});
  ~TimeSeries() override { bequeath(); }

  /// A value that is not finite is an `Error`.
  void set(double value);
  void add(double change) { set(value_ + change); }

  [[nodiscard]] double value() const { return value_; }
  /// From its construction or reset until now.
  [[nodiscard]] std::vector<SeriesPoint> points() const;
  [[nodiscard]] StatisticSummary summary() const override;
  /// Keeps the value.
  void reset() override;

private:
  struct Course {
    void extend(double value, Time until, std::size_t mostIntervals);
    void halve();

    Time start;
    Time end;
    Time width;
    std::vector<StatisticSummary> intervals;
  };

  [[nodiscard]] Course untilNow() const;

  Agent* agent_;
  double value_;
  Time resolution_;
  std::size_t mostPoints_;
  Course past_;
};

}  // namespace skerry
