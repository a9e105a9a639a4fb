#pragma once

#include <cstdint>
#include <limits>

namespace skerry::detail {

class ModelElement;

/// The sends that are under way on one scheduler, each made while the one before is delivered.
struct CallChain {
  /// A send that is noted, so that an error can name the loop. Those near a limit all are.
  struct Link {
    const ModelElement* start;
    const ModelElement* reached;
    const Link* outer;
  };

  /// As a `quickFloor`, it sends every send to the slow path.
  static constexpr std::uintptr_t closed = std::numeric_limits<std::uintptr_t>::max();
  /// How many sends before the limit are noted.
  static constexpr std::uint32_t noted = 64;

  /// Given the address of a local, one comparison tells that the scheduler is running, unobserved,
  /// that no constructor is, and that the stack has ample room.
  [[nodiscard]] bool isQuick(const void* local) const {
    return reinterpret_cast<std::uintptr_t>(local) > quickFloor;
  }

  /// The last of those tests alone.
  [[nodiscard]] bool hasAmpleRoom(const void* local) const {
    return reinterpret_cast<std::uintptr_t>(local) > ampleFloor;
  }

  /// All of them, by beginning a new epoch.
  void forgetRoutes() {
    ++routeEpoch;
    ++wiringVersion;
  }

  /// Lets sends use this thread's stack, and take the quick path if `quick`.
  void open(bool quick);
  /// Whether the stack can take another send as large as those under way.
  [[nodiscard]] bool hasStackRoom() const;

  std::uintptr_t quickFloor = closed;
  std::uint32_t depth = 0;
  std::uint32_t quickDepth = 0;
  /// A resolved route holds while this is the same, unless a change near it has cleared it.
  std::uint64_t routeEpoch = 1;
  /// Rises with every change of the wiring.
  std::uint64_t wiringVersion = 1;

  std::uintptr_t ampleFloor = 0;  ///< what `quickFloor` is while it is not closed
  std::uintptr_t stackFloor = 0;  ///< the lowest address to which the stack may safely grow
  std::uintptr_t stackBase = 0;
  std::uint32_t limit = 0;
  std::uint64_t hop = 0;  ///< the observed hop whose handler is running
  const Link* top = nullptr;
};

}  // namespace skerry::detail
