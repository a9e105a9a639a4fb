#pragma once

#include <optional>
#include <skerry/detail/port_base.hpp>
#include <vector>

// How ports are wired, for libraries that look ahead of a message or draw a model.

namespace skerry {

/// A port of any types.
using AnyPort = detail::PortBase;
using PortDirection = detail::Direction;

/// A connection, seen from one of its ports.
struct PortLink {
  /// Null if it is in another island.
  AnyPort* far = nullptr;
  /// Where `far` is, if it is in another island.
  detail::PortPlace abroad;
  /// What this port does with a message that then leaves along the link; nothing if none can.
  std::optional<PortDirection> leaving;
  /// What the far port does with it.
  PortDirection arriving = PortDirection::receive;
  std::optional<Time> delay;
  bool isPassThrough = false;
};

/// Those of one direction are in the order of connecting.
std::vector<PortLink> linksOf(const AnyPort& port);
/// Only those along which a message leaves in that direction. The others cost no time.
std::vector<PortLink> linksOf(const AnyPort& port, PortDirection leaving);

bool hasHandler(const AnyPort& port, PortDirection direction);

/// A number that differs after any change to the connections in the port's island or to the
/// handlers of connected ports, and after the start. It is for keeping what was worked out from
/// them, and may also differ without one.
inline std::uint64_t wiringVersion(const AnyPort& port) {
  return detail::ModelTree::schedulerOf(*detail::ModelTree::ownerOf(port)).calls().wiringVersion;
}

/// Like `wiringVersion`, but it overlooks most changes that are not on the ways that a message from
/// one port could take with no delay.
class WayWatch {
public:
  /// Since the last `watch`; true if there was none. It may also be true without a change.
  [[nodiscard]] bool hasChanged() const { return *epoch_ + *changes_ != seen_; }
  /// `port` must outlast the next `hasChanged`.
  void watch(const AnyPort& port);

private:
  static constexpr std::uint64_t unwatched = 1;

  const std::uint64_t* epoch_ = &unwatched;
  const std::uint64_t* changes_ = &unwatched;
  std::uint64_t seen_ = 0;
};

}  // namespace skerry
