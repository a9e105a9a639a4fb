#pragma once

#include <bit>
#include <skerry/encoding.hpp>
#include <skerry/run_results.hpp>

namespace skerry {

template <>
struct Encoding<DropCounts> {
  using Words = std::array<std::uint64_t, dropCauses.size()>;

  static Words encode(const DropCounts& counts) { return std::bit_cast<Words>(counts); }
  static DropCounts decode(Words words) { return std::bit_cast<DropCounts>(words); }
};

}  // namespace skerry
