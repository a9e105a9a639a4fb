#pragma once

#include <map>
#include <skerry/detail/bytes.hpp>
#include <skerry/detail/port_base.hpp>

namespace skerry::detail {

/// The messages from one scheduler actor to another, or to itself, in one window. Most of those to
/// itself are queued at once and only counted here. They are encoded all the same, so that all
/// layouts behave alike.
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
  /// `arrival`, and `at` is finite.
  static void post(AgentBase& agent, const ModelElement& sender, PortPlace to, Direction arrival,
                   MessageRef message, Time at);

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
  struct alignas(64) Lane {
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
    return actor < near_.size() ? near_[actor] : findLane(actor);
  }
  Lane& findLane(std::uint32_t actor);

  std::vector<Lane> near_;
  std::map<std::uint32_t, Lane> far_;  // with an actor for each agent, few pairs ever talk
  std::vector<std::uint32_t> filled_;
  std::vector<std::uint32_t> collected_;
};

/// The end of an error about a type that cannot cross between islands.
std::string whyNotEncodable(const std::string& typeName);

}  // namespace skerry::detail
