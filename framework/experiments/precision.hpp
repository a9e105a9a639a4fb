#pragma once

#include <skerry/experiment.hpp>

namespace skerry::detail {

/// With fewer, the estimate of the deviation is too rough to stop by.
inline constexpr std::uint64_t leastForPrecision = 10;

enum class Attainment : std::uint8_t {
  reached,
  notYet,
  hopeless,  ///< no run has given the statistic
};

Attainment attainmentOf(const Precision& precision, const ExperimentResults& results);

}  // namespace skerry::detail
