#pragma once

#include <algorithm>
#include <skerry/agent.hpp>
#include <skerry/statistics.hpp>

namespace skerry::blocks {

/// A `Level` for a number of items, which starts at 0. It keeps plain sums, which are quicker and
/// are precise enough for counts. Its extremes always include the initial value.
class Headcount final : public Statistic {
public:
  Headcount(Agent* owner, const Name& name)
      : Statistic{owner, name}, agent_{owner}, start_{owner->now()}, since_{start_} {}
  ~Headcount() override { bequeath(); }

  void set(std::int64_t value) {
    if (value == value_) return;
    const Time now = agent_->now();
    sums_ = sumsUntil(now);
    since_ = now;
    value_ = value;
    min_ = std::min(min_, value);
    max_ = std::max(max_, value);
  }

  [[nodiscard]] std::int64_t value() const { return value_; }
  [[nodiscard]] double mean() const { return summary().mean(); }
  [[nodiscard]] std::int64_t min() const { return min_; }
  [[nodiscard]] std::int64_t max() const { return max_; }
  [[nodiscard]] StatisticSummary summary() const override;
  /// Keeps the value.
  void reset() override;

private:
  struct Sums {
    double values = 0;
    double squares = 0;
  };

  [[nodiscard]] Sums sumsUntil(Time now) const {
    const auto value = static_cast<double>(value_);
    const double area = value * static_cast<double>(now.nanoseconds() - since_.nanoseconds());
    return {sums_.values + area, sums_.squares + (area * value)};
  }

  Agent* agent_;
  Time start_;
  Time since_;
  std::int64_t value_ = 0;
  std::int64_t min_ = 0;
  std::int64_t max_ = 0;
  Sums sums_;
};

}  // namespace skerry::blocks
