// What is read from all islands of a model, in whichever process they are.

#include <numeric>
#include <skerry/detail/parameter_settings.hpp>
#include <skerry/error.hpp>
#include <skerry/statistics.hpp>

#include "drop_encoding.hpp"
#include "engine.hpp"

namespace skerry::detail {

void Engine::refuseSpreadFromInside() const {
  if (areIslandsRunning()) {
    throw Error{
        "a model with islands cannot be read as a whole while it runs; read it between run calls"};
  }
}

std::uint64_t Engine::eventCount() const {
  refuseSpreadFromInside();
  return conductor_ ? conductor_->eventCount() : main_->eventCount();
}

// A sum, so that it does not matter how the islands are divided.
std::uint64_t Engine::fingerprint() {
  refuseSpreadFromInside();
  announce({Call::Kind::fingerprint});
  std::uint64_t own = 0;
  for (const auto& island : builtIslands()) {
    if (island.state->fingerprint != 0)
      own += combineHash(island.state->fingerprint, island.state->rank);
  }
  const auto all = ranks_.gather(own);
  return std::reduce(all.begin(), all.end());
}

RunResults Engine::results() {
  const std::uint64_t print = fingerprint();
  announce({Call::Kind::results});
  return collectResults(print);
}

RunResults Engine::collectResults(std::uint64_t print) {
  RunResults own;
  for (const auto& island : builtIslands()) ModelTree::report(*island.agent, own);
  RunResults all{.unusedParameters = unusedSettings(),
                 .events = eventCount(),
                 .fingerprint = print,
                 .end = main_->now()};
  for (RunResults& part : ranks_.gather(std::move(own))) {
    all.statistics.merge(part.statistics);
    for (const auto& [path, drops] : part.drops) all.drops[path] += drops;
  }
  return all;
}

void Engine::resetStatistics() {
  refuseSpreadFromInside();
  announce({Call::Kind::resetStatistics});
  for (const auto& island : builtIslands()) {
    ModelTree::forEach(*island.agent, [](ModelElement& element) {
      if (auto* statistic = dynamic_cast<Statistic*>(&element)) statistic->reset();
    });
    ModelTree::forgetBequeathedStatistics(*island.state);
  }
}

RunSpread Engine::spread() {
  refuseSpreadFromInside();
  if (!conductor_) return {.actors{{.islands = 1, .events = eventCount()}}};
  announce({Call::Kind::spread});
  return conductor_->spread();
}

ParameterCatalog Engine::catalog() {
  refuseSpreadFromInside();
  buildIslandsIfAny();
  announce({Call::Kind::catalog});
  return collectCatalog();
}

ParameterCatalog Engine::collectCatalog() {
  ParameterCatalog own;
  for (const auto& island : builtIslands()) own.collect(*island.agent);
  ParameterCatalog all;
  for (ParameterCatalog& part : ranks_.share(std::move(own))) {
    all.parameters.merge(part.parameters);
    for (const auto& [path, hasMembers] : part.containers) all.containers[path] |= hasMembers;
  }
  return all;
}

std::vector<std::string> Engine::unusedSettings() {
  auto* settings = attachments.find<ParameterSettings>();
  if (settings == nullptr) return {};
  for (const auto& unused : ranks_.share(settings->unusedPaths())) settings->useAllBut(unused);
  return settings->unusedPaths();
}

void Engine::checkSettings() {
  if (unusedSettings().empty()) return;
  const auto fault = attachments.find<ParameterSettings>()->findUnknown(collectCatalog(), {});
  if (!fault.empty()) throw OptionError{fault};
}

}  // namespace skerry::detail
