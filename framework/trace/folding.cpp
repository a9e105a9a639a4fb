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

bool always(Cohort::Key /*key*/, const Cohort& /*cohort*/) { return true; }

bool isAgent(Cohort::Key /*key*/, const Cohort& cohort) {
  return cohort.kind == Cohort::Kind::agent;
}

// Folds the families of these cohorts.
Census withFolded(const Census& census, const std::vector<Cohort::Key>& cohorts) {
  Refolding families{census, always};
  std::set<Cohort::Key> chosen;
  for (const Cohort::Key key : cohorts) chosen.insert(families.keyOf(key));
  const auto isChosen = [&](Cohort::Key key, const Cohort& /*cohort*/) {
    return chosen.contains(families.keyOf(key));
  };
  return Refolding{census, isChosen}.result();
}

std::vector<Cohort::Key> largeOnesIn(const Census& census) {
  std::vector<Cohort::Key> large;
  for (const auto& [key, cohort] : census.cohorts) {
    if (cohort.index == Cohort::anyIndex) large.push_back(key);
  }
  return large;
}

// The ports of a row that has one for each member of a folded population, which would be drawn as
// parallel lines.
std::vector<Cohort::Key> fansIn(const Census& census) {
  std::vector<Cohort::Key> fans;
  std::map<std::tuple<Cohort::Key, std::string_view, Cohort::Key>, Cohort::Key> firstOfRow;
  for (const auto& entry : census.ways) {
    const auto [from, to] = entry.first;
    for (const auto& [near, far] : {std::pair{from, to}, std::pair{to, from}}) {
      const Cohort& port = census.cohorts.at(near);
      if (port.kind != Cohort::Kind::port || census.cohorts.at(far).living <= port.living) continue;
      if (firstOfRow.try_emplace({port.parent, port.name, far}, near).first->second != near) {
        fans.push_back(near);
      }
    }
  }
  return fans;
}

}  // namespace

Census folded(const Census& census) {
  Census result = withFolded(census, largeOnesIn(census));
  const auto agents = std::ranges::count_if(
      result.cohorts, [](const auto& entry) { return isAgent(entry.first, entry.second); });
  if (agents > manyAgents) result = Refolding{result, isAgent}.result();
  return withFolded(result, fansIn(result));
}

}  // namespace skerry::detail
