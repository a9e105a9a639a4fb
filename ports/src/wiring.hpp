#pragma once

#include <array>
#include <memory>
#include <skerry/detail/hop.hpp>
#include <unordered_map>

namespace skerry::detail {

class Connection;
class DelayLine;

/// The next stop at which something can happen to a message, past the ports that would only hand it
/// on. It holds while `epoch` is the scheduler's `routeEpoch`; a change on its way sets that to 0.
struct Shortcut {
  std::uint64_t epoch = 0;
  Stop stop;
  std::uint32_t sends = 0;  ///< how many `passThrough`s it skips, each of which counts as a send
  /// Set if the message can go straight to the handler at that stop.
  const PortHandler* handler = nullptr;
};

/// One end of a connection, and the way from its port to the other.
struct End {
  PortBase* port = nullptr;
  Stop far;  ///< has no port if that is in another island
  const MessageType* farType = nullptr;
  Connection* connection = nullptr;
  std::uint8_t list = 0;  ///< which of the port's lists it is in
  /// A removed end keeps `next` until the event is over, for a message that is passing it.
  End* next = nullptr;
  End* previous = nullptr;  ///< for the first end, the last
  Shortcut shortcut;
  DelayLine* line = nullptr;
};

/// What a port needs once it has a connection, an `onSend` or a drop.
struct Wiring : DirectRoute {
  /// The index in `ends` of those along which nothing could leave the port.
  static constexpr std::uint8_t mute = 2;

  static Wiring* of(const PortBase& port) { return static_cast<Wiring*>(port.route_); }
  static Wiring& ensure(PortBase& port) { return port.wiring(); }

  /// Of those along which a message leaves `stop`.
  static End* firstEnd(Stop stop) { return firstEnd(*stop.port, stop.direction); }
  static End* firstEnd(const PortBase& port, Direction leaving) {
    const Wiring* wiring = of(port);
    return wiring != nullptr ? wiring->ends[static_cast<std::size_t>(leaving)] : nullptr;
  }

  /// Runs a `Shortcut`'s handler, and all that follows.
  static void handle(Shortcut way, void* message) {
    way.stop.port->handle(way.stop.direction, *way.handler, message);
  }

  static const PortHandler* handlerOf(const PortBase& port, Direction direction) {
    if (const Wiring* wiring = of(port)) {
      if (const auto& handler = wiring->handlers[static_cast<std::size_t>(direction)])
        return handler.get();
    }
    return direction == Direction::receive && port.onReceive_ ? &port.onReceive_ : nullptr;
  }

  /// Takes the `DirectRoute`, which has a `tally`. Returns false if that cannot be done now.
  bool takeCounted(void* message) const;

  void countDrop(DropCause cause) {
    if (!drops) drops = std::make_unique<DropCounts>();
    ++(*drops)[cause];
  }

  template <class Visit>
  void forEachEnd(Visit visit) const {
    for (End* first : ends) {
      for (End* end = first; end != nullptr; end = end->next) visit(*end);
    }
  }

  /// For a `WayWatch`: how often the way ahead has changed without a new `routeEpoch`. It is read
  /// together with the `DirectRoute`, and so comes next to it.
  std::uint64_t changes = 0;
  /// Indexed by the `Direction` in which a message leaves along them; in the order of connecting.
  std::array<End*, 3> ends{};
  std::uint32_t endCount = 0;
  bool isTap = false;
  /// Indexed by `Direction`. The one for receiving overrides the port's own, which cannot be
  /// replaced while it may be running.
  std::array<std::shared_ptr<PortHandler>, 2> handlers;
  /// The delayed connection to which this port's `send` leads straight. Its `epoch` is as a
  /// `Shortcut`'s.
  struct {
    std::uint64_t epoch = 0;
    End* end = nullptr;
  } delayed;
  /// Counts the messages that take the `DirectRoute`, while the scheduler has a `counter`.
  std::uint64_t* tally = nullptr;
  std::uint64_t searched = 0;         ///< the epoch in which such a route was last looked for
  std::unique_ptr<DropCounts> drops;  ///< from the first one on
  /// By the far port, if there are too many to search.
  std::unique_ptr<std::unordered_multimap<const PortBase*, End*>> index;
};

inline Wiring* PortBase::wiringIfAny() const { return Wiring::of(*this); }

}  // namespace skerry::detail
