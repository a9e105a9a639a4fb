#pragma once

#include <skerry/detail/island_map.hpp>
#include <skerry/detail/port_base.hpp>

namespace skerry::detail {

/// Null if it is gone, or in another process.
inline PortBase* portAt(const IslandMap& islands, PortPlace place) {
  IslandState* island = islands.stateOf(place.island);
  return island != nullptr ? PortBase::at(*island, place.listing) : nullptr;
}

}  // namespace skerry::detail
