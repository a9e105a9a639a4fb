#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace skerry {

/// Finite numbers, counted in bins that need no range to be chosen: the values in one bin differ by
/// less than 1/64 of their size. If that would take more than `mostBins`, all bins double in width.
/// The result does not depend on the order of adding and merging.
class ValueDistribution {
public:
  struct Bin {
    double min = 0;  ///< of the values in it
    double max = 0;
    std::uint64_t count = 0;

    friend bool operator==(const Bin&, const Bin&) = default;
  };

  static constexpr std::size_t mostBins = 2048;

  void add(double value) { add({value, value, 1}); }
  void merge(const ValueDistribution& other);

  /// In rising order; none is empty.
  [[nodiscard]] std::span<const Bin> bins() const { return bins_; }
  /// The least value that `fraction` of all values do not exceed, to within its bin; NaN if there
  /// are none. A fraction outside 0 to 1 is an `Error`.
  [[nodiscard]] double quantile(double fraction) const;

  using Plain = std::pair<unsigned, std::vector<Bin>>;
  [[nodiscard]] Plain encode() const { return {shift_, bins_}; }
  static ValueDistribution decode(const Plain& plain);

  friend bool operator==(const ValueDistribution&, const ValueDistribution&) = default;

private:
  [[nodiscard]] std::int64_t keyOf(const Bin& bin) const;
  void add(const Bin& bin);
  void widen();

  unsigned shift_ = 46;  // leaves a double its exponent and six bits of its fraction
  std::vector<Bin> bins_;
};

}  // namespace skerry
