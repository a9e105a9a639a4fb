#include <map>
#include <skerry/optional_port.hpp>
#include <skerry/testing/probe.hpp>
#include <skerry/testing/wiring_faults.hpp>

#include "wiring_graph.hpp"
#include "wording.hpp"

namespace skerry {
namespace {

using detail::ModelTree;
using detail::WiringGraph;
using Kind = WiringFault::Kind;

bool isTwoWay(const AnyPort& port) {
  return port.typeFor(PortDirection::send) != nullptr &&
         port.typeFor(PortDirection::receive) != nullptr;
}

bool isDeadEnd(const WiringGraph& graph, WiringGraph::StopIndex stop) {
  return graph.edgesOf(stop).empty() && (WiringGraph::directionOf(stop) == PortDirection::send ||
                                         !hasHandler(graph.portOf(stop), PortDirection::receive));
}

WiringFault faultAt(const AnyPort& port, Kind kind, std::string problem) {
  return {kind, port.path(), ModelTree::familyPath(port), port.declaredAt(), std::move(problem)};
}

// A two-way port may be in use in one direction only, so its other direction is no fault.
std::optional<WiringFault> faultOfPort(const WiringGraph& graph, std::size_t index,
                                       const std::vector<bool>& reachable) {
  const auto in = WiringGraph::stopOf(index, PortDirection::receive);
  const auto out = WiringGraph::stopOf(index, PortDirection::send);
  const AnyPort& port = graph.portOf(in);
  if (dynamic_cast<const detail::ProbeBase*>(ModelTree::ownerOf(port)) != nullptr) return {};
  if (port.typeFor(PortDirection::receive) == nullptr ||
      (isTwoWay(port) && isDeadEnd(graph, in) && !reachable[in])) {
    if (!isDeadEnd(graph, out) || dynamic_cast<const MayStayOpen*>(&port) != nullptr) return {};
    return faultAt(port, Kind::open, "is open: nothing is connected to take what it sends");
  }
  const bool sendsUsefully = std::ranges::any_of(graph.edgesOf(out), [&](const auto& edge) {
    return !isDeadEnd(graph, edge.to) || !isTwoWay(graph.portOf(edge.to));
  });
  if (sendsUsefully && !hasHandler(port, PortDirection::receive)) return {};
  if (isDeadEnd(graph, in)) {
    return faultAt(port, Kind::open, "is open: it has no onReceive, and leads nowhere");
  }
  if (reachable[in]) return {};
  return faultAt(port, Kind::unreachable, "cannot be reached: no port sends to it");
}

// One line for each, but only one for the like faults of a family.
std::vector<std::string> linesOf(const std::vector<WiringFault>& faults) {
  std::map<std::pair<std::string_view, Kind>, std::size_t> alike;
  for (const WiringFault& fault : faults) ++alike[{fault.family, fault.kind}];
  std::vector<std::string> lines;
  for (const WiringFault& fault : faults) {
    const bool folds = fault.family != fault.port && fault.kind != Kind::cycle;
    const std::size_t count = folds ? std::exchange(alike[{fault.family, fault.kind}], 0) : 1;
    if (count == 0) continue;
    lines.push_back(
        fmt::format("{}:{}: {} {}{}", fault.declaredAt.file_name(), fault.declaredAt.line(),
                    fault.port, fault.problem,
                    count > 1 ? fmt::format(" (and {} more of {})", count - 1, fault.family) : ""));
  }
  return lines;
}

detail::Finding examineWiring(const Simulation& simulation, const std::vector<PortRef>& excused) {
  detail::Engine& engine = detail::engineOf(simulation);
  detail::PathSet families;
  for (const AnyPort* port : detail::elementsOf<AnyPort>(engine)) {
    families.insert(ModelTree::familyPath(*port));
  }
  auto faults = wiringFaultsOf(simulation);
  for (const PortRef& port : excused) {
    detail::checkPath(&engine, port, families);
    std::erase_if(faults, [&](const WiringFault& fault) {
      return fault.port == port.path() || fault.family == port.path();
    });
  }
  if (faults.empty()) return {true, ""};
  return {false,
          fmt::format("which has {}:\n    {}", detail::counted(faults.size(), "wiring fault"),
                      detail::listed(linesOf(faults), "\n    ", faults.size()))};
}

}  // namespace

std::vector<WiringFault> wiringFaultsOf(const Simulation& simulation) {
  const WiringGraph graph{detail::engineOf(simulation)};
  const auto reachable = graph.reachable();
  std::vector<WiringFault> faults;
  for (std::size_t port = 0; port < graph.portCount(); ++port) {
    if (auto fault = faultOfPort(graph, port, reachable)) faults.push_back(std::move(*fault));
  }
  for (const auto& cycle : graph.instantCycles()) {
    std::vector<std::string> paths;
    paths.reserve(cycle.size() + 1);
    for (const auto stop : cycle) paths.push_back(graph.portOf(stop).path());
    paths.push_back(paths.front());
    faults.push_back(faultAt(graph.portOf(cycle.front()), Kind::cycle,
                             "is in a cycle with no delay: " + detail::listed(paths, " -> ", 20)));
  }
  return faults;
}

detail::Check<Simulation> IsWellWiredExcept(std::vector<PortRef> excused) {
  const std::string but =
      excused.empty() ? "" : " other than at " + detail::listed(detail::pathsOf(excused));
  return {"has no wiring fault" + but, "has a wiring fault" + but,
          [excused = std::move(excused)](const Simulation& simulation) {
            return examineWiring(simulation, excused);
          }};
}

}  // namespace skerry
