#include <map>
#include <skerry/agent_part.hpp>

namespace skerry {
namespace {

// Kept with the agent, so that parts which drop nothing pay nothing.
struct DropsOfParts {
  std::map<const AgentPart*, DropCounts> byPart;
};

DropsOfParts* dropsOfPartsIn(detail::AgentBase& agent) {
  return detail::ModelTree::attachmentsOf(agent).find<DropsOfParts>();
}

}  // namespace

AgentPart::~AgentPart() {
  if (auto* all = dropsOfPartsIn(elementOwner())) {
    detail::ModelTree::bequeath(*this, drops());
    all->byPart.erase(this);
  }
}

DropCounts AgentPart::drops() const {
  const auto* all = dropsOfPartsIn(elementOwner());
  return all != nullptr && all->byPart.contains(this) ? all->byPart.at(this) : DropCounts{};
}

void AgentPart::countDrop(DropCause cause) {
  ++detail::ModelTree::attachmentsOf(elementOwner()).get<DropsOfParts>().byPart[this][cause];
  const detail::IslandState& island = detail::ModelTree::islandOfPart(*this);
  island.scheduler->tell(&detail::Observer::onDrop, island, *this, cause);
}

void AgentPart::elementReport(RunResults& results) const {
  detail::ModelTree::report(*this, drops(), results);
}

}  // namespace skerry
