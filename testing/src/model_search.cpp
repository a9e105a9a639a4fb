#include "model_search.hpp"

#include <fmt/format.h>

#include <skerry/detail/suggestion.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "simulation/element_search.hpp"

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
  buildIslands(engine);
  // A matcher compares paths as text, so another spelling of an index must not pass.
  auto* found = dynamic_cast<Kind*>(findElement(engine, path));
  if (found != nullptr && !ModelTree::isStopped(*found) && found->path() == path) return *found;
  PathSet paths = others;
  for (const Kind* element : elementsOf<Kind>(engine)) paths.insert(element->path());
  throw Error{fmt::format("the model has no {} {}; {}", kindName<Kind>, inQuotes(path),
                          suggestionFor(path, std::vector(paths.begin(), paths.end())))};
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

PortBase* farPortOf(const ModelContext& model, const PortLink& link) {
  return link.far != nullptr ? link.far : portAt(model.islands, link.abroad);
}

std::string pathOf(const RemotePort& port) {
  Engine& engine = Engine::of(*port.container);
  buildIslands(engine);
  const PortBase* found = portAt(engine.islands, port.place);
  if (found == nullptr) ModelTree::refuse(*port.container, "its island has no such port");
  return found->path();
}

}  // namespace skerry::detail
