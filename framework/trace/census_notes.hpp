#pragma once

#include <skerry/detail/hop.hpp>
#include <skerry/detail/island_map.hpp>
#include <unordered_map>

#include "cohort_table.hpp"

namespace skerry::detail {

/// What has gone to a port of another island, whose cohort only that island can tell.
struct FarTraffic {
  Cohort::Key from;
  PortPlace to;
  Traffic traffic;
};

/// What one scheduler actor has counted, or what a walk through the model has found.
class CensusNotes {
public:
  enum class Sort : std::uint8_t { agent, port, container, other };

  /// Quicker than a `dynamic_cast`, which a million agents would feel.
  Sort sortOf(const ModelElement& element);

  void add(Cohort::Key from, Cohort::Key to, const Traffic& traffic) {
    ways_[{from, to}].merge(traffic);
  }
  /// To a port of `island`, which no other thread may be running.
  void add(Cohort::Key from, IslandState& island, Listing to, const Traffic& traffic);
  void addFar(Cohort::Key from, PortPlace to, const Traffic& traffic);
  /// The count of the messages that make all these stops, or those of the same cohorts.
  std::uint64_t& tallyFor(std::span<const Stop> stops);

  /// Between run calls: takes it in if the port is in this process, and returns whether it is.
  bool addIfHere(const FarTraffic& far, const IslandMap& islands);
  void forEachFar(const std::function<void(const FarTraffic&)>& visit) const;
  /// Without the far traffic.
  void addTo(Census& census) const;

  CohortTable cohorts;

private:
  struct Route {
    std::vector<std::pair<Cohort::Key, Direction>> stops;
    std::uint64_t messages = 0;
  };

  std::unordered_map<std::uint64_t, Route> routes_;  // by a hash of the stops; they do not move
  boost::unordered_flat_map<const std::type_info*, Sort> sorts_;
  boost::unordered_flat_map<Census::Way, Traffic> ways_;
  boost::unordered_flat_map<std::uint64_t, FarTraffic> far_;  // by a hash of both ends
};

}  // namespace skerry::detail
