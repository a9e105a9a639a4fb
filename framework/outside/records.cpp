#include "records.hpp"

#include <skerry/error.hpp>
#include <skerry/event_originator.hpp>

#include "simulation/engine.hpp"

namespace skerry::detail {

RecordedModel RecordedModel::of(Engine& engine) {
  engine.start();
  if (engine.eventCount() != 0)
    throw Error{"a run is recorded or replayed from before its first event"};
  const Options& options = engine.options();
  RecordedModel model{options.seed,
                      options.replication,
                      options.ties,
                      options.start,
                      options.zone,
                      options.lookahead,
                      {},
                      {},
                      0};
  for (const auto& [path, value] : options.parameters) model.parameters.emplace(path, value.text());
  Agent& root = engine.root();
  ModelTree::forEach(root, [&](const ModelElement& element) {
    // Names in parentheses are the engine's own, such as the port of a forwardTo.
    if (&element == &root || ModelTree::nameOf(element).starts_with('(')) return;
    if (ModelTree::ownerOf(element) == &root) model.topLevelAgents.push_back(element.path());
    if (&ModelTree::agentOf(element) == &element ||
        dynamic_cast<const PortBase*>(&element) != nullptr ||
        dynamic_cast<const EventOriginator*>(&element) != nullptr) {
      model.shape = combineHash(model.shape, ModelTree::pathHash(element));
    }
  });
  return model;
}

}  // namespace skerry::detail
