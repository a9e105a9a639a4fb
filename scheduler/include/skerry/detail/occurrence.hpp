#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <skerry/detail/hash.hpp>
#include <skerry/detail/island_state.hpp>
#include <skerry/detail/prefetch.hpp>
#include <skerry/ties.hpp>
#include <skerry/time.hpp>

namespace skerry::detail {

/// Something that is due at a time. The queue owns it, and its key does not change while it is
/// queued; one that was cancelled or postponed finds that out when its time comes.
class Occurrence {
public:
  enum class Standing : std::uint8_t { due, postponed, cancelled };

  /// The `sender` of whatever did not come from another island.
  static constexpr std::uint32_t local = std::numeric_limits<std::uint32_t>::max();

  Occurrence(const Occurrence&) = delete;
  Occurrence& operator=(const Occurrence&) = delete;

  /// Happens if it is due, and then frees or requeues itself.
  virtual void fire(Scheduler& scheduler, Time time) = 0;
  /// Frees itself without happening.
  virtual void discard(Scheduler& scheduler) noexcept = 0;
  [[nodiscard]] virtual Standing standing() const { return Standing::due; }

  /// Asks the cache for what `fire` will touch, in rounds so that each can follow a pointer that
  /// the one before has fetched. The third comes only where agents are large.
  virtual void prefetchFirst() const {}
  virtual void prefetchSecond() const {}
  virtual void prefetchThird() const {}

  // The key, after the time. It is made only of facts of the model.
  IslandState* island;
  std::uint64_t sequence;  ///< from the count of `island`, or of the sending island
  std::int32_t priority = 0;
  std::uint32_t sender = local;  ///< the rank of the sending island

protected:
  Occurrence(IslandState& where, std::uint64_t number) : island{&where}, sequence{number} {}
  ~Occurrence() = default;
};

struct QueueEntry {
  std::int64_t time;
  Occurrence* occurrence;
};

/// Orders occurrences that have the same time.
class TieOrder {
public:
  struct Key {
    std::uint64_t islandAndPriority;
    std::uint64_t sender;
    std::uint64_t sequence;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  TieOrder(Ties ties, std::uint64_t seed)
      : seed_{seed}, notFifo_{ties != Ties::fifo}, ties_{ties} {}

  [[nodiscard]] bool isFifo() const { return notFifo_ == 0; }

  [[nodiscard]] Key keyOf(const Occurrence& occurrence) const {
    const std::uint64_t rank = occurrence.island->rank;
    const auto highestFirst = static_cast<std::uint32_t>(occurrence.priority) ^ 0x7FFFFFFFU;
    std::uint64_t sequence = occurrence.sequence;
    if (ties_ != Ties::fifo && occurrence.sender == Occurrence::local) {
      sequence = ties_ == Ties::lifo ? ~sequence : mixBits(sequence + combineHash(seed_, rank));
    }
    return {(rank << 32U) | highestFirst, occurrence.sender, sequence};
  }

  /// The usual reason why `a` is before `b`, which takes no branch to see.
  [[nodiscard]] bool plainlyBefore(const Occurrence& a, const Occurrence& b) const {
    return (difference(a, b) | ((b.sequence - a.sequence - 1) >> 63U)) == 0;
  }

  [[nodiscard]] bool before(const Occurrence& a, const Occurrence& b) const {
    if (difference(a, b) == 0) return a.sequence < b.sequence;
    return keyOf(a) < keyOf(b);
  }
  [[nodiscard]] bool before(const QueueEntry& a, const QueueEntry& b) const {
    return a.time == b.time ? before(*a.occurrence, *b.occurrence) : a.time < b.time;
  }

private:
  // Zero if the lower sequence number comes first.
  [[nodiscard]] std::uint64_t difference(const Occurrence& a, const Occurrence& b) const {
    const auto kind = [](const Occurrence& one) {
      return static_cast<std::uint32_t>(one.priority) | (std::uint64_t{one.sender} << 32U);
    };
    return (kind(a) ^ kind(b)) | notFifo_ |
           (std::bit_cast<std::uintptr_t>(a.island) ^ std::bit_cast<std::uintptr_t>(b.island));
  }

  std::uint64_t seed_;
  std::uint64_t notFifo_;
  Ties ties_;
};

}  // namespace skerry::detail
