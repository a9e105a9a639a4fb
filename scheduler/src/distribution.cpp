#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <skerry/distribution.hpp>
#include <skerry/error.hpp>

namespace skerry {

// The bits of positive doubles are in the order of their values. Zero has a bin of its own.
std::int64_t ValueDistribution::keyOf(const Bin& bin) const {
  if (bin.min == 0) return 0;
  const auto key = (std::bit_cast<std::int64_t>(std::abs(bin.min)) >> shift_) + 1;
  return bin.min < 0 ? -key : key;
}

void ValueDistribution::add(const Bin& bin) {
  const std::int64_t key = keyOf(bin);
  const auto place =
      std::ranges::lower_bound(bins_, key, {}, [this](const Bin& other) { return keyOf(other); });
  if (place != bins_.end() && keyOf(*place) == key) {
    *place = {std::min(place->min, bin.min), std::max(place->max, bin.max),
              place->count + bin.count};
    return;
  }
  bins_.insert(place, bin);
  while (bins_.size() > mostBins) widen();
}

void ValueDistribution::widen() {
  ++shift_;
  for (const Bin& bin : std::exchange(bins_, {})) add(bin);
}

void ValueDistribution::merge(const ValueDistribution& other) {
  while (shift_ < other.shift_) widen();
  for (const Bin& bin : other.bins_) add(bin);
}

double ValueDistribution::quantile(double fraction) const {
  if (!(fraction >= 0 && fraction <= 1)) {
    throw Error{fmt::format("a quantile needs a fraction from 0 to 1, not {}", fraction)};
  }
  double total = 0;
  for (const Bin& bin : bins_) total += static_cast<double>(bin.count);
  // The factor keeps 0.07 * 100, which is a hair over 7, from becoming 8.
  double rank = std::max(1.0, std::ceil(fraction * total * (1 - 0x1p-50)));
  for (const Bin& bin : bins_) {
    const auto count = static_cast<double>(bin.count);
    if (rank <= count) return std::lerp(bin.min, bin.max, count > 1 ? (rank - 1) / (count - 1) : 0);
    rank -= count;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

ValueDistribution ValueDistribution::decode(const Plain& plain) {
  ValueDistribution distribution;
  // Whatever the bins are, they end up in order and few enough.
  distribution.shift_ = std::clamp(plain.first, distribution.shift_, 63U);
  for (const Bin& bin : plain.second) distribution.add(bin);
  return distribution;
}

}  // namespace skerry
