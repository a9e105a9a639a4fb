#include "routes.hpp"

#include <skerry/any.hpp>
#include <vector>

#include "connection.hpp"

namespace skerry::detail {
namespace {

bool isLive(const PortBase& port) {
  const AgentBase& owner = *ModelTree::ownerOf(port);
  return ModelTree::hasBegun(owner) && !ModelTree::isStopped(owner);
}

std::uint32_t sendsOf(const End& end) {
  return end.connection->kind() == Connection::Kind::passThrough ? 1 : 0;
}

// The one end along which a message goes on, if no code of the model sees it at `stop`.
End* soleWayFrom(Stop stop) {
  End* end = Wiring::firstEnd(stop);
  const bool plain = end != nullptr && end->next == nullptr &&
                     Wiring::handlerOf(*stop.port, stop.direction) == nullptr && isLive(*stop.port);
  return plain ? end : nullptr;
}

Shortcut firstStep(const End& end, Scheduler& scheduler) {
  return {scheduler.calls().routeEpoch, end.far, sendsOf(end)};
}

// Calls `pass` with each stop that it skips.
Shortcut follow(const End& end, Scheduler& scheduler, const auto& pass) {
  Shortcut shortcut = firstStep(end, scheduler);
  const MessageType* carried = end.port->typeFor(static_cast<Direction>(end.list));
  const MessageType* type = end.farType;
  while (shortcut.sends <= scheduler.calls().limit &&
         (type == carried || type == messageType<Any>())) {
    const End* onward = soleWayFrom(shortcut.stop);
    if (onward == nullptr || onward->connection->delay()) break;
    pass(std::exchange(shortcut.stop, onward->far));
    shortcut.sends += sendsOf(*onward);
    type = onward->farType;
  }
  const auto [port, direction] = shortcut.stop;
  if (type == carried && isLive(*port) && !Wiring::of(*port)->isTap) {
    shortcut.handler = Wiring::handlerOf(*port, direction);
  }
  if (!ModelTree::hasBegun(*ModelTree::ownerOf(*port))) shortcut.epoch = 0;  // it soon will have
  return shortcut;
}

void setDirectRoute(Wiring& wiring, Scheduler& scheduler, const Shortcut& way,
                    std::uint64_t* tally) {
  static_cast<DirectRoute&>(wiring) = {&scheduler,    way.epoch,     way.handler,
                                       way.stop.port, way.sends + 1, way.stop.direction};
  wiring.tally = tally;
}

// The route has a tally, so that its messages need not tell `counter` of each hop.
void findCountedRoute(const End& end, Scheduler& scheduler, Observer& counter) {
  Wiring& wiring = *Wiring::of(*end.port);
  if (end.connection->delay() || wiring.searched == scheduler.calls().routeEpoch) return;
  std::vector<Stop> stops{{end.port, Direction::send}};
  const Shortcut way = follow(end, scheduler, [&](Stop stop) { stops.push_back(stop); });
  wiring.searched = way.epoch;
  if (way.handler == nullptr) return;
  stops.push_back(way.stop);
  setDirectRoute(wiring, scheduler, way,
                 counter.tallyFor(ModelTree::islandOfPart(*end.port), stops));
}

}  // namespace

void resolve(End& end, Scheduler& scheduler) {
  end.shortcut =
      scheduler.isObserved() ? firstStep(end, scheduler) : follow(end, scheduler, [](Stop) {});
}

void findDirectRoute(PortBase& port, Scheduler& scheduler) {
  End* end = soleWayFrom({&port, Direction::send});
  if (end == nullptr) return;
  if (Observer* counter = scheduler.counter()) return findCountedRoute(*end, scheduler, *counter);
  if (scheduler.isObserved()) return;
  Wiring& wiring = Wiring::ensure(port);
  if (!end->connection->delay()) {
    const Shortcut& next = shortcutOf(*end, scheduler);
    if (next.handler != nullptr) return setDirectRoute(wiring, scheduler, next, nullptr);
    if (next.sends != 0 ||
        next.stop.port->typeFor(next.stop.direction) != port.typeFor(Direction::send)) {
      return;
    }
    end = soleWayFrom(next.stop);
  }
  if (end != nullptr && end->connection->delay() && end->far.port != nullptr) {
    wiring.delayed = {scheduler.calls().routeEpoch, end};
  }
}

}  // namespace skerry::detail
