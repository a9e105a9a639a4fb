#pragma once

#include <cmath>
#include <skerry/detail/model_tree.hpp>
#include <skerry/summary.hpp>

namespace skerry {

/// The base of what appears in a run's results, under its path.
class Statistic : public detail::ModelElement {
public:
  /// The figures up to now. Reading them changes nothing.
  [[nodiscard]] virtual StatisticSummary summary() const = 0;
  /// Forgets the past, as at the end of a warm-up.
  virtual void reset() = 0;

protected:
  Statistic(detail::AgentBase* owner, const Name& name) : ModelElement{owner, name} {}

  /// Keeps the figures in the results, merged with those of its removed kin. The destructor of
  /// each kind calls it.
  void bequeath() const { detail::ModelTree::bequeath(*this, summary()); }

  void checkFinite(double value) const {
    if (!std::isfinite(value)) refuseValue(value);
  }

private:
  [[noreturn]] void refuseValue(double value) const;
  void elementReport(RunResults& results) const final;
};

/// Counts how often something happens.
class Counter final : public Statistic {
public:
  Counter(detail::AgentBase* owner, const Name& name) : Statistic{owner, name} {}
  ~Counter() override { bequeath(); }

  void add() { ++count_; }
  /// A negative amount is an `Error`.
  template <std::integral Amount>
  void add(Amount amount) {
    if (std::cmp_less(+amount, 0)) elementRefuse("a Counter cannot go down; use a Level");
    count_ += static_cast<std::uint64_t>(amount);
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] StatisticSummary summary() const override {
    return StatisticSummary{StatisticSummary::Kind::counter, count_};
  }
  void reset() override { count_ = 0; }

private:
  std::uint64_t count_ = 0;
};

/// Summarises observations, such as waiting times. With none, its figures are NaN.
class Tally final : public Statistic {
public:
  Tally(detail::AgentBase* owner, const Name& name) : Statistic{owner, name} {}
  ~Tally() override { bequeath(); }

  /// A value that is not finite is an `Error`.
  void add(double value);
  /// Adds it in seconds. Tables and reports then show the figures as times.
  void add(Time span) {
    add(span.in<Seconds>());
    summary_.setUnit(StatisticSummary::Unit::seconds);
  }

  [[nodiscard]] std::uint64_t count() const { return summary_.count(); }
  [[nodiscard]] double mean() const { return summary_.mean(); }
  /// The sample variance, which needs two observations.
  [[nodiscard]] double variance() const { return summary_.variance(); }
  [[nodiscard]] double min() const { return summary_.min(); }
  [[nodiscard]] double max() const { return summary_.max(); }
  [[nodiscard]] StatisticSummary summary() const override { return summary_; }
  void reset() override { summary_ = StatisticSummary{StatisticSummary::Kind::tally}; }

private:
  StatisticSummary summary_{StatisticSummary::Kind::tally};
};

/// Follows a value over time, such as the length of a queue, from its construction until now. The
/// mean and variance are weighted by time. The minimum and maximum count every value that was set,
/// however briefly, and the initial one if it lasted.
class Level final : public Statistic {
public:
  Level(detail::AgentBase* owner, const Name& name, double initial = 0);
  ~Level() override { bequeath(); }

  /// A value that is not finite is an `Error`.
  void set(double value);
  void add(double change) { set(value_ + change); }

  [[nodiscard]] double value() const { return value_; }
  [[nodiscard]] double mean() const { return summary().mean(); }
  [[nodiscard]] double variance() const { return summary().variance(); }
  [[nodiscard]] double min() const { return summary().min(); }
  [[nodiscard]] double max() const { return summary().max(); }
  [[nodiscard]] StatisticSummary summary() const override;
  /// Keeps the value.
  void reset() override;

private:
  bool initial_ = true;
  double value_;
  Time since_;
  StatisticSummary past_{StatisticSummary::Kind::level};
};

}  // namespace skerry
