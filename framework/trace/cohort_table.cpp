#include "cohort_table.hpp"

#include <skerry/detail/island_group.hpp>
#include <skerry/detail/path_steps.hpp>

#include "short_text.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t fewMembers = 3;
constexpr std::size_t fewPortsInARow = 8;
// Small populations within small populations can make a large model.
constexpr int unfoldedLevels = 2;

constexpr std::size_t unknownIndex = std::numeric_limits<std::size_t>::max();

std::string shortNameOrNone(const MessageType* type) {
  return type != nullptr ? shortNameOf(*type->id) : "";
}

}  // namespace

CohortTable::Spot CohortTable::Spot::below(std::uint64_t nameHash, std::optional<std::size_t> exact,
                                           Cohort::Kind kind) const {
  if (!exact) return {Cohort::keyOf(key, nameHash, Cohort::noIndex, kind), levels};
  const bool isFew = kind == Cohort::Kind::agent ? *exact < fewMembers && levels < unfoldedLevels
                                                 : *exact < fewPortsInARow;
  const auto kept = isFew ? static_cast<Cohort::Index>(*exact) : Cohort::anyIndex;
  return {Cohort::keyOf(key, nameHash, kept, kind), levels + 1, kept};
}

// Far above it, the rest of the way is remembered, or a message through a deep hierarchy would go
// up to the root from each of its ports.
CohortTable::Spot CohortTable::spotOf(const ModelElement& element, Cohort::Kind kind, int climbed) {
  constexpr int far = 8;
  const AgentBase* owner = ModelTree::ownerOf(element);
  if (owner == nullptr) return {};
  if (climbed == far) return ancestors_.get(element, [&] { return spotOf(element); });
  return spotOf(*owner, Cohort::Kind::agent, climbed + 1)
      .below(ModelTree::nameHashOf(element),
             ModelTree::isIndexed(element) ? std::optional{element.index()} : std::nullopt, kind);
}

Cohort& CohortTable::at(Cohort::Key key) {
  auto& cohort = cohorts_[key];
  if (!cohort) cohort = std::make_unique<Cohort>();
  return *cohort;
}

CohortTable::Entry CohortTable::lookUp(const ModelElement& element, Cohort::Kind kind) {
  const Cohort::Key key = spotOf(element, kind).key;
  Cohort& cohort = at(key);
  if (!cohort.isDescribed) describe(element, kind);
  return {key, &cohort};
}

// And the agents above it, as far as they are new.
void CohortTable::describe(const ModelElement& element, Cohort::Kind kind) {
  for (const ModelElement* one = &element; ModelTree::ownerOf(*one) != nullptr;
       one = ModelTree::ownerOf(*one), kind = Cohort::Kind::agent) {
    const Spot spot = spotOf(*one, kind);
    Cohort& cohort = at(spot.key);
    if (std::exchange(cohort.isDescribed, true)) return;
    cohort.parent = spotOf(*ModelTree::ownerOf(*one)).key;
    cohort.name = ModelTree::nameOf(*one);
    cohort.index = spot.index;
    cohort.kind = kind;
    if (kind == Cohort::Kind::agent) {
      cohort.type = shortNameOf(typeid(*one));
      cohort.island = ModelTree::isOutermost(ModelTree::agentOf(*one));
      cohort.block = nameOf(typeid(*one)).starts_with("skerry::blocks::");
    } else if (const auto* port = dynamic_cast<const PortBase*>(one)) {
      cohort.type = shortNameOrNone(port->typeFor(Direction::receive));
      cohort.sentType = shortNameOrNone(port->typeFor(Direction::send));
    }
  }
}

CohortTable::Entry CohortTable::ofFormerPort(std::string_view path) {
  Spot spot;
  const std::vector<PathStep> steps = stepsOf(path);
  for (const PathStep& step : steps) {
    std::optional<std::size_t> index;
    // "[*]" and "[removed]" leave it unknown.
    if (!step.brackets.empty()) index = step.index().value_or(unknownIndex);
    const auto kind = &step == &steps.back() ? Cohort::Kind::port : Cohort::Kind::agent;
    const Cohort::Key parent = spot.key;
    spot = spot.below(hashText(step.name), index, kind);
    if (!cohorts_.contains(spot.key))
      at(spot.key) = {parent, std::string{step.name}, spot.index, kind};
  }
  return {spot.key, &at(spot.key)};
}

CohortTable::Entry CohortTable::ofVacancy(const ModelElement& container) {
  const AgentBase& owner = *ModelTree::ownerOf(container);
  const Spot above = spotOf(owner);
  const Spot spot =
      above.below(ModelTree::nameHashOf(container), unknownIndex, Cohort::Kind::agent);
  if (!cohorts_.contains(spot.key)) {
    const std::string type = shortNameOf(typeid(container));  // as in "Population<Car>"
    const std::size_t open = type.find('<') + 1;
    at(spot.key) = {.parent = above.key,
                    .name = ModelTree::nameOf(container),
                    .index = spot.index,
                    .isDescribed = true,
                    .island = dynamic_cast<const IslandGroup*>(&container) != nullptr,
                    .type = type.substr(open, type.size() - open - 1)};
  }
  return {spot.key, &at(spot.key)};
}

void CohortTable::addTo(Census& census) const {
  for (const auto& [key, cohort] : cohorts_) census.add(key, *cohort);
}

}  // namespace skerry::detail
