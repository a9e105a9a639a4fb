#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <skerry/detail/island_state.hpp>
#include <skerry/time.hpp>
#include <span>
#include <string>

namespace skerry {
enum class DropCause : std::uint8_t;
}

namespace skerry::detail {

// These are in the ports layer's <skerry/detail/hop.hpp>.
struct Hop;
struct HopEnd;
struct Departure;
struct Passage;
struct Stop;

/// Names a delayed or addressed message from its departure to its arrival, alike in every layout.
struct Ticket {
  std::uint32_t sender;  ///< the rank of the sending island
  std::uint64_t sequence;

  friend auto operator<=>(const Ticket&, const Ticket&) = default;
};

/// What becomes of a message on a connection.
struct Fate {
  std::uint32_t copies = 1;  ///< none is a drop
  Time extraDelay;           ///< with which it may be overtaken
};

/// Sees all that happens in a model; the test kit and the trace are built on it. No result changes
/// while there is one, but messages stop at every port unless it only counts.
///
/// Each call comes on the thread of the island that it is about, so calls about different islands
/// may be concurrent. Those about one island come in the same order in every layout.
class Observer {
public:
  /// One that only counts lets messages keep their shortcuts, if there is no other observer. It
  /// cannot rely on the numbers of hops, nor on `onHopEnd` but for a drop.
  enum class Interest : std::uint8_t { everyHop, counts };

  explicit Observer(Interest interest = Interest::everyHop) : interest_{interest} {}
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  [[nodiscard]] bool onlyCounts() const { return interest_ == Interest::counts; }

  /// An event begins. `target` is an `EventOriginator`, a port, or null if that port is gone.
  virtual void onEvent(const IslandState& /*island*/, Time /*time*/,
                       const ModelElement* /*target*/) {}

  /// A message comes to a port, before any filter.
  virtual void onHop(const IslandState& /*island*/, const Hop& /*hop*/) {}
  /// Once for each hop, unless its handler throws, and before the hops that follow from it.
  virtual void onHopEnd(const IslandState& /*island*/, const HopEnd& /*end*/) {}
  /// A message leaves, to arrive as an event.
  virtual void onDeparture(const IslandState& /*island*/, const Departure& /*departure*/) {}
  /// Such a message has found its port gone.
  virtual void onReceiverGone(const IslandState& /*island*/, Ticket /*ticket*/,
                              const std::string& /*path*/) {}
  /// A part that is not a port, such as a statechart, drops a message.
  virtual void onDrop(const IslandState& /*island*/, const ModelElement& /*part*/,
                      DropCause /*cause*/) {}

  /// In a model with islands, in every process: no scheduler actor is at work, and all have run the
  /// same stretch of model time.
  virtual void onRoundEnd() {}
  /// In the first process: a run call is about to return. What this throws reaches its caller.
  virtual void onRunEnd() {}

  /// For one that `onlyCounts`: a count that lasts as long as it observes. Adding one to it takes
  /// the place of `onHop` at each of `stops`, and of `fateOf` between them.
  virtual std::uint64_t* tallyFor(const IslandState& /*island*/, std::span<const Stop> /*stops*/) {
    return nullptr;
  }

  /// Lets a test spoil a connection: the one way in which an observer can change a result.
  virtual Fate fateOf(const IslandState& /*island*/, const Passage& /*passage*/) { return {}; }

private:
  Interest interest_;
};

}  // namespace skerry::detail
