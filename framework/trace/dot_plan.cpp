#include "dot_plan.hpp"

#include <map>

namespace skerry::detail::dot {
namespace {

std::vector<bool> drawnAgentsOf(const Picture& picture) {
  std::vector<bool> isOpen;
  isOpen.reserve(picture.agents.size());
  for (const Picture::Agent& agent : picture.agents) isOpen.push_back(!agent.block);
  const auto openAround = [&](Picture::Id inner) {
    for (auto id = picture.agents[inner].parent; id; id = picture.agents[*id].parent) {
      isOpen[*id] = true;
    }
  };
  for (const Picture::Port& port : picture.ports) {
    if (port.drops.total() != 0) openAround(port.agent);
  }
  for (const Picture::Addressed& addressed : picture.addressed) {
    openAround(addressed.agent);
    openAround(picture.ports[addressed.port].agent);
  }
  std::vector<bool> isDrawn;
  isDrawn.reserve(picture.agents.size());
  for (const Picture::Agent& agent : picture.agents) {
    isDrawn.push_back(!agent.parent || (isDrawn[*agent.parent] && isOpen[*agent.parent]));
  }
  return isDrawn;
}

// Searches depth first, as Graphviz does when it orders the nodes.
void markLoops(Plan& plan, const Picture& picture) {
  // An agent without children, or a port of one with them.
  const auto nodeOf = [&](Picture::Id port) {
    const Picture::Id agent = picture.ports[port].agent;
    return plan.agents[agent].children.empty() ? agent : plan.agents.size() + port;
  };
  std::map<std::size_t, bool> isOnBranch;
  const auto search = [&](const auto& deeper, std::size_t node) -> void {
    if (!isOnBranch.try_emplace(node, true).second) return;
    for (Plan::Line& line : plan.lines) {
      if (nodeOf(line.connection.from) != node) continue;
      const std::size_t next = nodeOf(line.connection.to);
      deeper(deeper, next);
      line.closesLoop = isOnBranch[next];
    }
    isOnBranch[node] = false;
  };
  for (const Plan::Line& line : plan.lines) search(search, nodeOf(line.connection.from));
}

}  // namespace

Plan::Plan(const Picture& picture) : agents(picture.agents.size()) {
  const std::vector<bool> isDrawn = drawnAgentsOf(picture);
  for (Id id = 0; id < agents.size(); ++id) {
    const auto parent = picture.agents[id].parent;
    if (isDrawn[id]) (parent ? agents[*parent].children : top).push_back(id);
  }

  std::vector<std::uint64_t> leaving(picture.ports.size());
  std::vector<std::uint64_t> arriving(picture.ports.size());
  for (const Picture::Connection& one : picture.connections) {
    if (!isDrawn[picture.ports[one.from].agent] || !isDrawn[picture.ports[one.to].agent]) continue;
    lines.push_back({one});
    ++leaving[one.from];
    ++arriving[one.to];
  }
  for (const Picture::Addressed& one : picture.addressed) {
    agents[one.agent].posts = true;
    ++arriving[one.port];
  }
  for (Id id = 0; id < picture.ports.size(); ++id) {
    const Picture::Port& port = picture.ports[id];
    if (leaving[id] + arriving[id] + port.sent + port.received != 0) {
      agents[port.agent].ports.push_back(id);
    }
    isPortOnRight.push_back(leaving[id] != arriving[id] ? leaving[id] > arriving[id]
                                                        : port.receives.empty());
  }
  markLoops(*this, picture);
}

}  // namespace skerry::detail::dot
