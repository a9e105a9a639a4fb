#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace skerry::detail {

/// What stands between the dots of a path, such as "tills[3]".
struct PathStep {
  /// Nothing unless `brackets` is a number in brackets.
  [[nodiscard]] std::optional<std::size_t> index() const;

  std::string_view name;
  /// All from the first "[" on, if there is one.
  std::string_view brackets;
};

/// One more than `path` has dots, whatever else it holds.
std::vector<PathStep> stepsOf(std::string_view path);

}  // namespace skerry::detail
