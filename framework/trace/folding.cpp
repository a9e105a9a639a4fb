#include "folding.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace skerry::detail {
namespace {

constexpr std::ptrdiff_t manyAgents = 120;

// Gives the keys that cohorts have once some of them have lost their indices.
class Refolding {
public:
  using Folds = std::function<bool(Cohort::Key, const Cohort&)>;

  Refolding(const Census& census, Folds folds) : census_{&census}, folds_{std::move(folds)} {}

  Cohort::Key keyOf(Cohort::Key old) {
    if (const auto known = keys_.find(old); known != keys_.end()) return known->second;
    const Cohort& cohort = census_->cohorts.at(old);
    const Cohort::Key key = Cohort::keyOf(keyOf(cohort.parent), hashText(cohort.name),
                                          indexOf(old, cohort), cohort.kind);
    return keys_[old] = key;
  }

  Census result() {
    Census census;
    for (auto [key, cohort] : census_->cohorts) {
      cohort.index = indexOf(key, cohort);
      cohort.parent = keyOf(cohort.parent);
      census.add(keyOf(key), cohort);
    }
    for (const auto& [way, traffic] : census_->ways) {
      census.ways[{keyOf(way.first), keyOf(way.second)}].merge(traffic);
    }
    return census;
  }

private:
  [[nodiscard]] Cohort::Index indexOf(Cohort::Key key, const Cohort& cohort) const {
    return cohort.index != Cohort::noIndex && folds_(key, cohort) ? Cohort::anyIndex : cohort.index;
  }

  const Census* census_;
  Folds folds_;
  std::unordered_map<Cohort::Key, Cohort::Key> keys_{{Cohort::root, Cohort::root}};
};

}  // namespace

Census folded(const Census& census) {
  Refolding families{census, [](Cohort::Key, const Cohort&) { return true; }};
  std::set<Cohort::Key> large;
  for (const auto& [key, cohort] : census.cohorts) {
    if (cohort.index == Cohort::anyIndex) large.insert(families.keyOf(key));
  }
  const auto isLarge = [&](Cohort::Key key, const Cohort&) {
    return large.contains(families.keyOf(key));
  };
  const auto isAgent = [](Cohort::Key, const Cohort& cohort) {
    return cohort.kind == Cohort::Kind::agent;
  };

  Census result = Refolding{census, isLarge}.result();
  const auto agents = std::ranges::count_if(
      result.cohorts, [&](const auto& entry) { return isAgent(entry.first, entry.second); });
  return agents > manyAgents ? Refolding{result, isAgent}.result() : result;
}

}  // namespace skerry::detail
