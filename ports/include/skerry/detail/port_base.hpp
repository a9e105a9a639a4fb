#pragma once

#include <cstring>
#include <functional>
#include <skerry/address.hpp>
#include <skerry/detail/message_type.hpp>
#include <skerry/detail/model_tree.hpp>

namespace skerry::detail {

/// What a port does with a message.
enum class Direction : std::uint8_t { send, receive };

enum class Verdict : std::uint8_t {
  taken,   ///< the handler returns nothing
  passed,  ///< it returned true
  stopped,
};

using PortHandler = std::function<Verdict(void*)>;

class PortBase;
struct Wiring;

/// Where a port's `send` leads, if that is straight to one handler of the same type.
struct DirectRoute {
  /// Whether it still holds, and leaves the chain of sends far from its limit.
  [[nodiscard]] bool isOpen(const CallChain& calls) const {
    return epoch == calls.routeEpoch && calls.depth + sends <= calls.quickDepth;
  }

  Scheduler* scheduler = nullptr;
  std::uint64_t epoch = 0;
  const PortHandler* handler = nullptr;
  PortBase* receiver = nullptr;
  std::uint32_t sends = 1;  ///< this one, and one for each `passThrough` on the way
  Direction direction = Direction::receive;
};

/// Whether an element of `size` bytes is at a fixed listing, which may come from a file or another
/// simulation. A port or a row there ends with its own listing, as nothing else does by chance.
inline bool endsWithListing(IslandState& island, Listing listing, std::size_t size) {
  const Listing own{0, listing.slot};
  const std::size_t end = listing.offset() + size;
  return end <= island.outermostSize &&
         std::memcmp(island.outermostAgent() + end - sizeof own, &own, sizeof own) == 0;
}

/// The part of a port that does not depend on its types.
class PortBase : public ModelElement {
public:
  ~PortBase() override;

  /// How many connections it has, those made by `passThrough` included.
  [[nodiscard]] std::size_t connectionCount() const;
  /// The messages that have ended here without being delivered.
  [[nodiscard]] DropCounts drops() const;

  // The rest is for the engine.

  /// Null if the port is closed in that direction.
  [[nodiscard]] virtual const MessageType* typeFor(Direction direction) const = 0;

  [[nodiscard]] PortPlace place() const {
    if (slot_ == unlisted) [[unlikely]] {
      enterDirectory();
    }
    return {island().id, {serial_, slot_}};
  }

  /// Null if that port is gone.
  static PortBase* at(IslandState& island, Listing listing) {
    PortBase* port = plainlyAt(island, listing);
    return port != nullptr || !listing.isFixed() ? port : fixedAt(island, listing);
  }
  /// The same in the usual cases, and null in the others.
  [[gnu::always_inline]] static PortBase* plainlyAt(IslandState& island, Listing listing) {
    if (island.directory) return static_cast<PortBase*>(island.directory->find(listing));
    if (listing.serial != 0 || !listing.isFixed() ||
        !endsWithListing(island, listing, sizeof(PortBase)))
      return nullptr;
    return std::launder(reinterpret_cast<PortBase*>(island.outermostAgent() + listing.offset()));
  }
  static std::string formerPath(IslandState& island, Listing listing);

protected:
  PortBase(AgentBase* owner, const Name& name);

  /// `message` is of the port's type for that direction, and may be moved from.
  [[gnu::always_inline]] void sendMessage(void* message) {
    // This is inline so that a chain of handlers takes one frame each: past a few dozen frames, the
    // processor predicts returns only if they all go to the same place.
    if (const DirectRoute* route = route_; route != nullptr && route->scheduler != nullptr)
        [[likely]] {
      const CallChain& calls = route->scheduler->calls();
      if (route->isOpen(calls) && calls.isQuick(message)) [[likely]] {
        return take(*route, message);
      }
    }
    dispatch(Direction::send, message);
  }
  void receiveMessage(void* message) { dispatch(Direction::receive, message); }

  void setHandler(Direction direction, PortHandler handler);

private:
  friend struct Wiring;
  friend class Connection;
  friend class PostedMessage;
  friend class PortRow;

  static constexpr std::uint32_t unlisted = ~std::uint32_t{};

  [[nodiscard]] IslandState& island() const { return ModelTree::islandOf(elementOwner()); }
  [[nodiscard]] Scheduler& scheduler() const { return *island().scheduler; }

  [[nodiscard]] Wiring* wiringIfAny() const;
  Wiring& wiring();

  /// Takes a route along which an observer counts, or else travels.
  void dispatch(Direction direction, void* message);
  [[gnu::always_inline]] static void take(const DirectRoute& route, void* message) {
    Scheduler& running = *route.scheduler;
    CallChain& calls = running.calls();
    PortBase& receiver = *route.receiver;
    const std::uint32_t depth = std::exchange(calls.depth, calls.depth + route.sends);
    try {
      receiver.handle(route.direction, *route.handler, message);
    } catch (...) {
      calls.depth = depth;
      running.rethrowFrom(receiver);
    }
    calls.depth = depth;
  }
  /// Takes a message of the port's own type through its `handler`, and all that follows.
  [[gnu::always_inline]] void handle(Direction direction, const PortHandler& handler,
                                     void* message) {
    if (!handler) __builtin_unreachable();
    // In memory, since a register would have to be saved in every frame of a chain.
    const volatile Direction kept = direction;
    const Verdict verdict = handler(message);
    if (verdict != Verdict::taken || ModelTree::isWatched(elementOwner())) [[unlikely]] {
      goOn(kept, verdict, message);
    }
  }
  void goOn(Direction direction, Verdict verdict, void* message);
  /// Goes from stop to stop, and looks for a route that the next message can take.
  void travel(Direction direction, void* message);
  static PortBase* fixedAt(IslandState& island, Listing listing);
  void enterDirectory() const;
  void leaveDirectory() const;

  void elementStop() final;
  void elementReport(RunResults& results) const final;

  DirectRoute* route_ = nullptr;  // the start of its Wiring, which addressed messages do not need
  PortHandler onReceive_;
  const MessageType* handledType_ = nullptr;  // what it receives, if onReceive_ is its handler
  std::uint32_t serial_ = 0;                  // these two come last, see endsWithListing
  mutable std::uint32_t slot_ = unlisted;
};

}  // namespace skerry::detail
