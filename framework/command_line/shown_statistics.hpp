#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skerry::detail {

/// Which statistics `--show` leaves in a table.
class ShownStatistics {
public:
  /// If one of `texts` is in none of `paths`, all are shown, so that a slip does not cost the run.
  ShownStatistics(std::span<const std::string> texts, std::span<const std::string> paths);

  [[nodiscard]] bool has(const std::string& path) const;
  /// What to say below the table, if anything.
  [[nodiscard]] std::string noteBelow(std::string_view table) const;

private:
  std::span<const std::string> texts_;
  const std::string* unmatched_ = nullptr;
};

}  // namespace skerry::detail
