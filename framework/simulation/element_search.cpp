#include "element_search.hpp"

#include <unordered_map>

#include "engine.hpp"

namespace skerry::detail {
namespace {

// Is attached to the engine. The main island's path is empty.
struct IslandsByPath {
  std::unordered_map<std::string, Agent*> agents;
};

}  // namespace

ModelElement* findElement(Engine& engine, std::string_view path) {
  auto& agents = engine.attachments.get<IslandsByPath>().agents;
  for (const auto& island : std::span{engine.builtIslands()}.subspan(agents.size()))
    agents.emplace(island.agent->path(), island.agent);

  // The innermost island on the path.
  std::string_view above = path;
  auto island = agents.end();
  while (island == agents.end()) {
    const auto dot = above.rfind('.');
    above = above.substr(0, dot == std::string_view::npos ? 0 : dot);
    island = agents.find(std::string{above});
  }
  return ModelTree::find(*island->second, path.substr(above.empty() ? 0 : above.size() + 1));
}

}  // namespace skerry::detail
