#include "shown_statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/text.hpp>

#include "results/path_family.hpp"

namespace skerry::detail {
namespace {

constexpr std::ptrdiff_t linesOnAScreen = 50;

bool isInPath(std::string_view text, std::string_view path) {
  return path.find(text) != std::string_view::npos ||
         familyOf(path).find(text) != std::string::npos;
}

}  // namespace

ShownStatistics::ShownStatistics(std::span<const std::string> texts,
                                 std::span<const std::string> paths) {
  const auto unmatched = std::ranges::find_if(texts, [&](const std::string& text) {
    return std::ranges::none_of(paths, [&](const auto& path) { return isInPath(text, path); });
  });
  if (unmatched == texts.end()) {
    texts_ = texts;
  } else {
    unmatched_ = &*unmatched;
  }
}

bool ShownStatistics::has(const std::string& path) const {
  return texts_.empty() ||
         std::ranges::any_of(texts_, [&](const auto& text) { return isInPath(text, path); });
}

std::string ShownStatistics::noteBelow(std::string_view table) const {
  if (unmatched_ != nullptr) {
    return fmt::format("--show: no row has {} in its path, so all are shown.\n\n",
                       inQuotes(*unmatched_));
  }
  if (!texts_.empty() || std::ranges::count(table, '\n') <= linesOnAScreen) return {};
  return "--show TEXT lists only the statistics that have the text in their path.\n\n";
}

}  // namespace skerry::detail
