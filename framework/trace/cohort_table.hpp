#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <skerry/detail/port_base.hpp>

#include "census.hpp"
#include "element_cache.hpp"

namespace skerry::detail {

/// Finds the cohort of an element. It tells apart the first few members of a population or a row,
/// since nobody knows yet whether there will be more, and so its size does not grow with theirs.
class CohortTable {
public:
  struct Entry {
    Cohort::Key key;
    Cohort* cohort;
  };

  Entry ofAgent(const AgentBase& agent) { return of(agent, Cohort::Kind::agent); }
  Entry ofPort(const PortBase& port) { return of(port, Cohort::Kind::port); }
  Entry ofPart(const ModelElement& part) { return of(part, Cohort::Kind::part); }
  /// For a port that is gone, as in "shop.tills[removed].in".
  Entry ofFormerPort(std::string_view path);
  /// Stands for the members that a population or a group of islands does not have.
  Entry ofVacancy(const ModelElement& container);

  void addTo(Census& census) const;

private:
  /// Where a path has led so far.
  struct Spot {
    [[nodiscard]] Spot below(std::uint64_t nameHash, std::optional<std::size_t> exact,
                             Cohort::Kind kind) const;

    Cohort::Key key = Cohort::root;
    int levels = 0;  ///< of populations
    Cohort::Index index = Cohort::noIndex;
  };

  Spot spotOf(const ModelElement& element, Cohort::Kind kind = Cohort::Kind::agent,
              int climbed = 0);
  Entry of(const ModelElement& element, Cohort::Kind kind) {
    return recent_.get(element, [&] { return lookUp(element, kind); });
  }
  Entry lookUp(const ModelElement& element, Cohort::Kind kind);
  /// Makes a blank one if there is none.
  Cohort& at(Cohort::Key key);
  void describe(const ModelElement& element, Cohort::Kind kind);

  boost::unordered_flat_map<Cohort::Key, std::unique_ptr<Cohort>> cohorts_;
  ElementCache<Entry> recent_;
  ElementCache<Spot> ancestors_;
};

}  // namespace skerry::detail
