#include <skerry/blocks/headcount.hpp>

namespace skerry::blocks {

StatisticSummary Headcount::summary() const {
  const Sums sums = sumsUntil(agent_->now());
  const auto span = static_cast<double>((agent_->now() - start_).nanoseconds());
  const double mean = span > 0 ? sums.values / span : static_cast<double>(value_);
  const double spread = std::max(sums.squares - (mean * sums.values), 0.0);
  return StatisticSummary::decode(
      {StatisticSummary::Kind::level,
       0,
       {span, mean, spread, static_cast<double>(min_), static_cast<double>(max_)},
       std::nullopt,
       StatisticSummary::Unit::none});
}

void Headcount::reset() {
  start_ = since_ = agent_->now();
  min_ = max_ = value_;
  sums_ = {};
}

}  // namespace skerry::blocks
