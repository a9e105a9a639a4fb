#pragma once

#include <array>
#include <skerry/ties.hpp>
#include <string>
#include <string_view>

namespace skerry::detail {

/// In the order of the enum.
inline constexpr std::array<std::string_view, 3> tiesNames{"fifo", "lifo", "shuffled"};

inline std::string nameOf(Ties ties) {
  return std::string{tiesNames[static_cast<std::size_t>(ties)]};
}

}  // namespace skerry::detail
