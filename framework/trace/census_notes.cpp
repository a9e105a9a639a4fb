#include "census_notes.hpp"

#include <skerry/detail/population_base.hpp>

namespace skerry::detail {

CensusNotes::Sort CensusNotes::sortOf(const ModelElement& element) {
  const auto [known, isNew] = sorts_.try_emplace(&typeid(element), Sort::other);
  if (isNew) {
    if (dynamic_cast<const AgentBase*>(&element) != nullptr) known->second = Sort::agent;
    if (dynamic_cast<const PortBase*>(&element) != nullptr) known->second = Sort::port;
    if (dynamic_cast<const AgentContainer*>(&element) != nullptr) known->second = Sort::container;
  }
  return known->second;
}

void CensusNotes::add(Cohort::Key from, IslandState& island, Listing to, const Traffic& traffic) {
  const PortBase* port = PortBase::at(island, to);
  add(from,
      port != nullptr ? cohorts.ofPort(*port).key
                      : cohorts.ofFormerPort(PortBase::formerPath(island, to)).key,
      traffic);
}

// Ports that come and go would need entries without end. But those that take turns in one slot of
// a directory are of one family, so the first can stand for all: if there is a second, it is gone.
void CensusNotes::addFar(Cohort::Key from, PortPlace to, const Traffic& traffic) {
  const std::uint64_t island = (std::uint64_t{to.island.outer} << 32U) | to.island.inner;
  const std::uint64_t port = to.listing.isFixed() ? to.number() : to.listing.slot;
  FarTraffic& far =
      far_.try_emplace(mixBits(mixBits(from + island) + port), FarTraffic{from, to, {}})
          .first->second;
  far.to.listing.serial = std::min(far.to.listing.serial, to.listing.serial);
  far.traffic.merge(traffic);
}

std::uint64_t& CensusNotes::tallyFor(std::span<const Stop> stops) {
  Route route;
  std::uint64_t hash = 0;
  for (const auto [port, direction] : stops) {
    const Cohort::Key key = route.stops.emplace_back(cohorts.ofPort(*port).key, direction).first;
    hash = combineHash(hash, key + static_cast<std::uint64_t>(direction));
  }
  return routes_.try_emplace(hash, std::move(route)).first->second.messages;
}

bool CensusNotes::addIfHere(const FarTraffic& far, const IslandMap& islands) {
  IslandState* island = islands.stateOf(far.to.island);
  if (island != nullptr) add(far.from, *island, far.to.listing, far.traffic);
  return island != nullptr;
}

void CensusNotes::forEachFar(const std::function<void(const FarTraffic&)>& visit) const {
  for (const auto& entry : far_) visit(entry.second);
}

void CensusNotes::addTo(Census& census) const {
  cohorts.addTo(census);
  for (const auto& [way, traffic] : ways_) census.ways[way].merge(traffic);
  for (const auto& entry : routes_) {
    const auto& [stops, messages] = entry.second;
    for (std::size_t i = 0; i < stops.size() && messages != 0; ++i) {
      census.cohorts.at(stops[i].first).count(stops[i].second, messages);
      if (i != 0) census.ways[{stops[i - 1].first, stops[i].first}].messages += messages;
    }
  }
}

}  // namespace skerry::detail
