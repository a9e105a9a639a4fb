#pragma once

#include <set>
#include <skerry/testing/element_ref.hpp>

#include "islands/port_at.hpp"
#include "simulation/engine.hpp"

namespace skerry::detail {

using PathSet = std::set<std::string, std::less<>>;

/// To look at a model may build its islands, which changes no result.
inline Engine& engineOf(const Simulation& simulation) {
  return Engine::of(const_cast<Simulation&>(simulation));
}

/// The ports or the events of all islands, in order of declaration.
template <class Kind>
std::vector<Kind*> elementsOf(Engine& engine);

/// Throws an `Error` that suggests the nearest path, of the model or among `others`.
template <class Kind>
Kind& elementAt(Engine& engine, const std::string& path, const PathSet& others = {});

/// Throws an `Error` for a written path that is neither among `seen` nor in the model. `engine` is
/// null if the simulation is gone.
template <class Kind>
void checkPath(Engine* engine, const ElementRef<Kind>& element, const PathSet& seen);

/// Null if it is gone, or in another process.
PortBase* farPortOf(const ModelContext& model, const PortLink& link);

}  // namespace skerry::detail
