#pragma once

#include <algorithm>
#include <cstring>
#include <map>
#include <skerry/run_results.hpp>
#include <vector>

#include "path_family.hpp"

namespace skerry::detail {

/// The most members of a population whose results are shown singly.
inline constexpr std::size_t mostUnfolded = 20;

template <class Value>
using ByPath = std::map<std::string, Value, std::less<>>;

/// The statistics, or drops, whose paths differ only in their indices.
template <class Value>
struct Family {
  [[nodiscard]] Value merged() const {
    Value sum = members.front()->second;
    for (std::size_t i = 1; i < members.size(); ++i) {
      if constexpr (std::same_as<Value, DropCounts>) {
        sum += members[i]->second;
      } else {
        sum.merge(members[i]->second);
      }
    }
    return sum;
  }

  std::string path;
  std::vector<const typename ByPath<Value>::value_type*> members;
};

/// They point into `byPath`.
template <class Value>
std::vector<Family<Value>> familiesOf(const ByPath<Value>& byPath) {
  // Members of different classes may give one name to statistics of different kinds.
  std::map<std::pair<std::string, StatisticSummary::Kind>, std::size_t> places;
  std::vector<Family<Value>> families;
  for (const auto& member : byPath) {
    StatisticSummary::Kind kind{};
    if constexpr (std::same_as<Value, StatisticSummary>) kind = member.second.kind();
    const auto [place, isNew] = places.try_emplace({familyOf(member.first), kind}, families.size());
    if (isNew) families.push_back({place->first.first, {}});
    families[place->second].members.push_back(&member);
  }
  return families;
}

/// An order of paths that has [2] before [10].
inline bool isNaturallyBefore(const std::string& a, const std::string& b) {
  return strverscmp(a.c_str(), b.c_str()) < 0;
}

template <class Value>
std::vector<std::string> pathsInOrder(const ByPath<Value>& byPath) {
  std::vector<std::string> paths;
  paths.reserve(byPath.size());
  for (const auto& entry : byPath) paths.push_back(entry.first);
  std::ranges::sort(paths, isNaturallyBefore);
  return paths;
}

}  // namespace skerry::detail
