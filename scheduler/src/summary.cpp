#include <algorithm>
#include <cmath>
#include <skerry/error.hpp>
#include <skerry/summary.hpp>

namespace skerry {

double StatisticSummary::variance() const {
  if (kind_ == Kind::tally) return count_ > 1 ? squares_ / (weight_ - 1) : undefined;
  if (isEmpty()) return undefined;
  return weight_ > 0 ? squares_ / weight_ : 0;
}

double StatisticSummary::deviation() const { return std::sqrt(variance()); }

const StatisticSummary::Shape& StatisticSummary::shape() const {
  static const Shape none;
  return shape_ ? *shape_ : none;
}

StatisticSummary StatisticSummary::with(Shape added) const {
  StatisticSummary shaped = *this;
  shaped.shape_ = std::make_shared<const Shape>(std::move(added));
  return shaped;
}

StatisticSummary StatisticSummary::scaled(double factor) const {
  return decode(
      {kind_,
       count_,
       {weight_, mean_ * factor, squares_ * factor * factor, min_ * factor, max_ * factor},
       std::nullopt,
       unit_});
}

StatisticSummary::Plain StatisticSummary::encode() const {
  return {kind_, count_, moments(), shape_ ? std::optional{*shape_} : std::nullopt, unit_};
}

StatisticSummary StatisticSummary::decode(Plain plain) {
  auto& [kind, count, moments, shape, unit] = plain;
  if (kind > Kind::level || unit > Unit::seconds) throw Error{"a summary is of no known kind"};
  StatisticSummary summary{kind, count};
  summary.unit_ = unit;
  std::tie(summary.weight_, summary.mean_, summary.squares_, summary.min_, summary.max_) =
      std::tuple_cat(moments);
  return shape ? summary.with(std::move(*shape)) : summary;
}

bool StatisticSummary::operator==(const StatisticSummary& other) const {
  return kind_ == other.kind_ && count_ == other.count_ && moments() == other.moments() &&
         shape() == other.shape();
}

// A shape is kept only if it stands for all the data.
void StatisticSummary::mergeShape(const StatisticSummary& other) {
  if (other.isEmpty()) return;
  if (isEmpty()) {
    shape_ = other.shape_;
  } else if (distribution().bins().empty() || other.distribution().bins().empty()) {
    shape_.reset();
  } else {
    ValueDistribution both = distribution();
    both.merge(other.distribution());
    *this = with({.distribution = std::move(both)});
  }
}

void StatisticSummary::merge(const StatisticSummary& other) {
  if (*this == StatisticSummary{kind_}) kind_ = other.kind_;
  if (kind_ != other.kind_ && other != StatisticSummary{other.kind_})
    throw Error{"only summaries of one kind can be merged"};
  unit_ = std::max(unit_, other.unit_);
  mergeShape(other);
  count_ += other.count_;
  if (!other.isEmpty()) {
    weigh(other.mean_, other.weight_);
    squares_ += other.squares_;
  }
  min_ = std::min(min_, other.min_);
  max_ = std::max(max_, other.max_);
}

}  // namespace skerry
