#include "routes.hpp"

#include <skerry/any.hpp>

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

}  // namespace

void resolve(End& end, Scheduler& scheduler) {
  Shortcut& shortcut = end.shortcut;
  shortcut = {scheduler.calls().wiringEpoch, end.far, sendsOf(end)};
  if (scheduler.isObserved()) return;
  const MessageType* carried = end.port->typeFor(static_cast<Direction>(end.list));
  const MessageType* type = end.farType;
  while (shortcut.sends <= scheduler.calls().limit &&
         (type == carried || type == messageType<Any>())) {
    const End* onward = soleWayFrom(shortcut.stop);
    if (onward == nullptr || onward->connection->delay()) break;
    shortcut.stop = onward->far;
    shortcut.sends += sendsOf(*onward);
    type = onward->farType;
  }
  const auto [port, direction] = shortcut.stop;
  if (type == carried && isLive(*port) && !Wiring::of(*port)->isTap) {
    shortcut.handler = Wiring::handlerOf(*port, direction);
  }
  if (!ModelTree::hasBegun(*ModelTree::ownerOf(*port))) shortcut.epoch = 0;  // it soon will have
}

void findDirectRoute(PortBase& port, Scheduler& scheduler) {
  End* end = soleWayFrom({&port, Direction::send});
  if (end == nullptr || scheduler.isObserved()) return;
  Wiring& wiring = Wiring::ensure(port);
  if (!end->connection->delay()) {
    const Shortcut& next = shortcutOf(*end, scheduler);
    if (next.handler != nullptr) {
      static_cast<DirectRoute&>(wiring) = {&scheduler,     next.epoch,     next.handler,
                                           next.stop.port, next.sends + 1, next.stop.direction};
      return;
    }
    if (next.sends != 0 ||
        next.stop.port->typeFor(next.stop.direction) != port.typeFor(Direction::send)) {
      return;
    }
    end = soleWayFrom(next.stop);
  }
  if (end != nullptr && end->connection->delay() && end->far.port != nullptr) {
    wiring.delayed = {scheduler.calls().wiringEpoch, end};
  }
}

}  // namespace skerry::detail
