#include <skerry/histogram.hpp>

namespace skerry {

void Histogram::add(double value) {
  checkFinite(value);
  moments_.observe(value);
  distribution_.add(value);
}

StatisticSummary Histogram::summary() const {
  return count() == 0 ? moments_ : moments_.with({.distribution = distribution_});
}

void Histogram::reset() {
  moments_ = StatisticSummary{StatisticSummary::Kind::tally};
  distribution_ = {};
}

}  // namespace skerry
