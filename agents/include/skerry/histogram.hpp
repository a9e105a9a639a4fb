#pragma once

#include <skerry/agent.hpp>
#include <skerry/statistics.hpp>

namespace skerry {

/// A `Tally` that also keeps the shape of its observations, in bounded memory. It needs no range.
class Histogram final : public Statistic {
public:
  Histogram(Agent* owner, const Name& name) : Statistic{owner, name} {}
  ~Histogram() override { bequeath(); }

  /// A value that is not finite is an `Error`.
  void add(double value);
  /// Adds it in seconds. Tables and reports then show the figures as times.
  void add(Time span) {
    add(span.in<Seconds>());
    moments_.setUnit(StatisticSummary::Unit::seconds);
  }

  [[nodiscard]] std::uint64_t count() const { return moments_.count(); }
  [[nodiscard]] double mean() const { return moments_.mean(); }
  /// `quantile(0.5)` is the median. See `ValueDistribution` for the precision.
  [[nodiscard]] double quantile(double fraction) const { return distribution_.quantile(fraction); }
  [[nodiscard]] const ValueDistribution& distribution() const { return distribution_; }
  [[nodiscard]] StatisticSummary summary() const override;
  void reset() override;

private:
  StatisticSummary moments_{StatisticSummary::Kind::tally};
  ValueDistribution distribution_;
};

}  // namespace skerry
