#include "model_search.hpp"

#include <fmt/format.h>

#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

namespace skerry::detail {
namespace {

void buildIslands(Engine& engine) {
  if (engine.areIslandsRunning()) {
    throw Error{"a model with islands cannot be searched while it runs; do it between run calls"};
  }
  engine.buildIslandsIfAny();
}

template <class Kind>
constexpr std::string_view kindName = std::is_same_v<Kind, PortBase> ? "port" : "event";

}  // namespace

template <class Kind>
std::vector<Kind*> elementsOf(Engine& engine) {
  buildIslands(engine);
  std::vector<Kind*> found;
  for (const auto& island : engine.builtIslands()) {
    ModelTree::forEach(*island.agent, [&](ModelElement& element) {
      auto* wanted = dynamic_cast<Kind*>(&element);
      if (wanted != nullptr && !ModelTree::isStopped(element)) found.push_back(wanted);
    });
  }
  return found;
}

template <class Kind>
Kind& elementAt(Engine& engine, const std::string& path, const PathSet& others) {
  std::vector<std::string> paths;
  for (Kind* element : elementsOf<Kind>(engine)) {
    if (paths.emplace_back(element->path()) == path) return *element;
  }
  paths.insert(paths.end(), others.begin(), others.end());
  const auto nearest = nearestTo(path, paths);
  throw Error{
      fmt::format("the model has no {} {}{}", kindName<Kind>, inQuotes(path),
                  nearest ? fmt::format("; did you mean {}?", *nearest) : ", nor any other")};
}

template <class Kind>
void checkPath(Engine* engine, const ElementRef<Kind>& element, const PathSet& seen) {
  if (!element.isWritten() || seen.contains(element.path())) return;
  if (engine == nullptr) {
    throw Error{
        fmt::format("the {} {} was never recorded, and its simulation is gone; keep that "
                    "alive, so that the path can be checked",
                    kindName<Kind>, inQuotes(element.path()))};
  }
  elementAt<Kind>(*engine, element.path(), seen);
}

template std::vector<PortBase*> elementsOf(Engine&);
template PortBase& elementAt(Engine&, const std::string&, const PathSet&);
template EventOriginator& elementAt(Engine&, const std::string&, const PathSet&);
template void checkPath(Engine*, const PortRef&, const PathSet&);
template void checkPath(Engine*, const EventRef&, const PathSet&);

PortBase* portAt(const ModelContext& model, PortPlace place) {
  IslandState* island = model.islands.stateOf(place.island);
  return island != nullptr ? PortBase::at(*island, place.listing) : nullptr;
}

PortBase* farPortOf(const ModelContext& model, const PortLink& link) {
  return link.far != nullptr ? link.far : portAt(model, link.abroad);
}

std::string pathOf(const RemotePort& port) {
  auto& engine =
      static_cast<Engine&>(ModelTree::schedulerOf(*ModelTree::ownerOf(*port.container)).model());
  buildIslands(engine);
  const PortBase* found = portAt(engine, port.place);
  if (found == nullptr) ModelTree::refuse(*port.container, "its island has no such port");
  return found->path();
}

}  // namespace skerry::detail
