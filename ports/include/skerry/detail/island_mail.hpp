#pragma once

#include <map>
#include <skerry/detail/bytes.hpp>
#include <skerry/detail/port_base.hpp>

namespace skerry::detail {

/// The messages from one scheduler actor to another, or to itself, in one window. Every message
/// between islands is encoded into one, whatever the layout, so that all layouts behave alike.
struct Batch {
  std::span<const std::byte> records;
  Time earliest = Time::infinity();
  std::uint64_t count = 0;
};

/// What the islands of one scheduler have sent to other islands. It is attached to the scheduler.
class Outbox {
public:
  /// The most bytes that one message may take.
  static constexpr std::size_t largestMessage = std::size_t{256} << 20U;

  /// `sender` is `agent` or its port. `message` is of the type that the port at `to` has for
  /// `arrival`.
  static void post(AgentBase& agent, const ModelElement& sender, PortPlace to, Direction arrival,
                   MessageRef message, Time delay);

  /// Queues the messages of a batch, all of which are for islands of `scheduler`.
  static void unpack(std::span<const std::byte> records, Scheduler& scheduler);

  /// Calls `visit(actor, batch)` for each batch that is not empty, and begins new ones. A batch's
  /// records are left as they are until after the next call.
  template <class Visit>
  void collect(Visit visit) {
    for (const std::uint32_t actor : filled_) visit(actor, laneTo(actor).dispatch());
    collected_.swap(filled_);
    filled_.clear();
  }

  /// At the start of a window: gets back the memory that other cores have read.
  void reclaim();

private:
  static constexpr std::uint32_t nearActors = 64;

  // One buffer fills while the receiver reads the other.
  struct Lane {
    Batch dispatch() {
      std::swap(filling, sent);
      filling.cutTo(0);
      return {sent.bytes(), std::exchange(earliest, Time::infinity()), std::exchange(count, 0)};
    }

    ByteWriter filling;
    ByteWriter sent;
    Time earliest = Time::infinity();
    std::uint64_t count = 0;
  };

  Lane& laneTo(std::uint32_t actor) {
    if (actor < near_.size()) return near_[actor];
    if (actor >= nearActors) return far_[actor];
    near_.resize(actor + 1);
    return near_[actor];
  }

  [[nodiscard]] std::uint32_t actorOf(std::size_t island, const IslandMap& islands);
  std::uint32_t lookUpActor(std::size_t island, const IslandMap& islands);

  // For each stretch of islands, the actor that has them all, if one does. Unlike the model's own
  // table, this stays in the cache.
  std::vector<std::uint32_t> actorOfStretch_;
  std::vector<Lane> near_;
  std::map<std::uint32_t, Lane> far_;  // with an actor for each agent, few pairs ever talk
  std::vector<std::uint32_t> filled_;
  std::vector<std::uint32_t> collected_;
};

/// The end of an error about a type that cannot cross between islands.
std::string whyNotEncodable(const std::string& typeName);

}  // namespace skerry::detail
