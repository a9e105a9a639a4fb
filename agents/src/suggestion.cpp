#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <skerry/detail/suggestion.hpp>
#include <skerry/detail/text.hpp>
#include <vector>

namespace skerry::detail {
namespace {

constexpr std::size_t longestCompared = 200;
constexpr std::size_t mostListed = 3;

std::string comparable(std::string_view text) {
  return inLowerCase(text.substr(0, longestCompared));
}

// To add, drop or replace a letter is one edit, and so is to swap two neighbours.
std::size_t editsBetween(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  auto above = row;
  auto twoAbove = row;
  for (std::size_t i = 0; i < a.size(); ++i) {
    twoAbove.swap(above);
    above.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({above[j] + (a[i] == b[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        row[j + 1] = std::min(row[j + 1], twoAbove[j - 1] + 1);
    }
  }
  return row.back();
}

// What a path leads to, or an option without its dashes. The start that paths share would make all
// of them look alike.
std::string lastName(std::string_view text) {
  text.remove_prefix(text.rfind('.') + 1);
  return comparable(text.substr(std::min(text.size(), text.find_first_not_of('-'))));
}

// A slip in one letter of three, or a part of the other.
bool areAlike(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  return editsBetween(a, b) <= std::max<std::size_t>(1, b.size() / 3) ||
         (a.size() >= 3 && b.find(a) != std::string_view::npos);
}

// U+0300 to U+033F, with which some programs write an accent after its letter.
bool hasSeparateAccent(std::string_view text) {
  return text.find('\xCC') != std::string_view::npos;
}

std::string nearestOf(std::string_view unknown, std::span<const std::string> known) {
  if (known.empty()) return "there are none at all";
  const std::string whole = comparable(unknown);
  const std::string last = lastName(unknown);
  std::vector<std::tuple<bool, std::size_t, std::string_view>> ranked;
  ranked.reserve(known.size());
  for (const std::string& one : known) {
    ranked.emplace_back(!areAlike(last, lastName(one)), editsBetween(whole, comparable(one)), one);
  }
  const auto nearest = std::span{ranked}.first(std::min(ranked.size(), mostListed));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(nearest));
  if (const auto [unlike, edits, name] = nearest.front(); !unlike)
    return fmt::format("did you mean {}?", name);

  std::vector<std::string_view> names;
  for (const auto& [unlike, edits, name] : nearest) names.push_back(name);
  const std::size_t more = known.size() - names.size();
  return fmt::format("nothing like it is among {}{}", fmt::join(names, ", "),
                     more != 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace

std::string suggestionFor(std::string_view unknown, std::span<const std::string> known) {
  // It may then look the same as a name that is listed.
  return nearestOf(unknown, known) +
         (hasSeparateAccent(unknown)
              ? " (it has an accent as a separate character; type the accented letter as one)"
              : "");
}

}  // namespace skerry::detail
