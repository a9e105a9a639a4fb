#include "path_family.hpp"

namespace skerry::detail {
namespace {

constexpr std::string_view anyIndex = "[*]";

// The length of the "[3]" at the front of `path`, or 0 if there is none.
std::size_t indexLength(std::string_view path) {
  if (!path.starts_with('[')) return 0;
  const auto end = path.find_first_not_of("0123456789", 1);
  return end != std::string_view::npos && end > 1 && path[end] == ']' ? end + 1 : 0;
}

}  // namespace

std::string familyOf(std::string_view path) {
  std::string family;
  while (!path.empty()) {
    const auto length = indexLength(path);
    family += length > 0 ? anyIndex : path.substr(0, 1);
    path.remove_prefix(length > 0 ? length : 1);
  }
  return family;
}

bool covers(std::string_view pattern, std::string_view path) {
  while (!pattern.empty() && !path.empty()) {
    const auto length = pattern.starts_with(anyIndex) ? indexLength(path) : 0;
    if (length == 0 && pattern.front() != path.front()) return false;
    pattern.remove_prefix(length > 0 ? anyIndex.size() : 1);
    path.remove_prefix(length > 0 ? length : 1);
  }
  return pattern.empty() && path.empty();
}

}  // namespace skerry::detail
