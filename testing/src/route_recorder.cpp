#include "route_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <skerry/error.hpp>

namespace skerry::detail {

RouteRecorder::Node& RouteRecorder::add(const IslandState& island, HopNumber from,
                                        HopNumber during) {
  Node& node = nodes_.emplace_back();
  node.hop.time = island.scheduler->now();
  if (const auto cause = byNumber_.find({island.rank, from != 0 ? from : during});
      cause != byNumber_.end()) {
    cause->second->next.push_back(&node);
    node.hop.depth = cause->second->hop.depth + 1;
    node.hop.sentByHandler = from == 0;
  } else {
    const bool concurrent = engine()->areIslandsRunning();
    if (!concurrent) ++era_;
    sorted_ = sorted_ && !concurrent;
    roots_.push_back({era_, node.hop.time, island.rank, roots_.size(), &node});
  }
  return node;
}

// A message that left before the recording began gets a route of its own.
RouteRecorder::Node& RouteRecorder::arrival(const IslandState& island, Ticket ticket) {
  const auto awaited = onTheirWay_.extract(ticket);
  return awaited ? *awaited.mapped() : add(island, 0, 0);
}

void RouteRecorder::onHop(const IslandState& island, const Hop& hop) {
  std::string path = hop.port->path();
  std::string message = textOf(hop.message);
  const std::scoped_lock lock{mutex};
  Node& node = hop.ticket ? arrival(island, *hop.ticket) : add(island, hop.from, hop.during);
  seen.insert(path);
  node.hop.port = std::move(path);
  node.hop.direction = hop.direction;
  node.hop.message = std::move(message);
  node.hop.outcome = RouteHop::Outcome::unfinished;
  byNumber_[{island.rank, hop.number}] = &node;
}

void RouteRecorder::onHopEnd(const IslandState& island, const HopEnd& end) {
  using enum RouteHop::Outcome;
  const std::scoped_lock lock{mutex};
  RouteHop& hop = byNumber_.at({island.rank, end.number})->hop;
  hop.verdict = end.verdict;
  hop.drop = end.drop;
  hop.outcome = end.delivered ? delivered : forwarded;
  if (end.drop) hop.outcome = dropped;
}

void RouteRecorder::onDeparture(const IslandState& island, const Departure& departure) {
  const std::string message = textOf(departure.message);
  // Another island's port cannot be looked at from this thread.
  const PortBase* far = departure.to.island == island.id
                            ? PortBase::at(const_cast<IslandState&>(island), departure.to.listing)
                            : nullptr;
  const std::scoped_lock lock{mutex};
  Node* node = &add(island, departure.from, departure.during);
  if (departure.from == 0) {
    Node& sender = *std::exchange(node, &nodes_.emplace_back());
    sender.hop.port = departure.sender->path();
    sender.hop.direction = Direction::send;
    sender.hop.message = message;
    sender.hop.outcome = RouteHop::Outcome::forwarded;
    sender.hop.toAddress = true;
    sender.next.push_back(node);
    node->hop.depth = sender.hop.depth + 1;
  }
  if (far != nullptr) node->hop.port = *seen.insert(far->path()).first;
  node->hop.time = departure.arrival;
  node->hop.message = message;
  node->hop.outcome = RouteHop::Outcome::onItsWay;
  node->boundFor = departure.to;
  onTheirWay_[departure.ticket] = node;
}

void RouteRecorder::onReceiverGone(const IslandState& island, Ticket ticket,
                                   const std::string& path) {
  const std::scoped_lock lock{mutex};
  RouteHop& hop = arrival(island, ticket).hop;
  if (hop.port.empty()) hop.port = *seen.insert(path).first;
  if (hop.message.empty()) hop.message = "a message";
  hop.outcome = RouteHop::Outcome::dropped;
  hop.drop = DropCause::receiverGone;
}

std::size_t RouteRecorder::size() const {
  const auto lock = lockToRead();
  return roots_.size();
}

Route RouteRecorder::route(std::size_t index) const {
  const auto lock = lockToRead();
  if (roots_.empty()) {
    throw Error{"no route has been recorded; make the Routes before the message is sent"};
  }
  if (index >= roots_.size()) {
    throw Error{fmt::format("there is no route {}; the last is {}", index, roots_.size() - 1)};
  }
  if (!std::exchange(sorted_, true)) {
    std::ranges::sort(roots_, {}, [](const Root& root) {
      return std::tuple{root.era, root.time, root.rank, root.number};
    });
  }
  Route route;
  route.recorder_ = shared_from_this();
  for (std::vector stack{roots_[index].node}; !stack.empty();) {
    const Node& node = *stack.back();
    stack.pop_back();
    stack.insert(stack.end(), node.next.rbegin(), node.next.rend());
    RouteHop& hop = route.hops_.emplace_back(node.hop);
    if (!hop.port.empty()) continue;
    const PortBase* far = engine() != nullptr ? portAt(engine()->islands, node.boundFor) : nullptr;
    hop.port = far != nullptr ? far->path() : "a port that is gone";
  }
  return route;
}

}  // namespace skerry::detail
