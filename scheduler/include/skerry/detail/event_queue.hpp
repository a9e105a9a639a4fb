#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <skerry/detail/bucket.hpp>
#include <skerry/detail/occurrence.hpp>
#include <vector>

namespace skerry::detail {

class Crowd;

/// The pending occurrences of one scheduler, by time and then by `TieOrder`.
///
/// The next few are sorted, in the *front*. The rest wait unsorted in the buckets of a stack of
/// *rungs*, each of which divides one bucket of the rung below it. A bucket is sorted, or divided
/// again, only when it is the earliest, and the width of the new buckets comes from its contents.
///
/// A handful of occurrences never leave the front. Nor do a few thousand while they come nearly in
/// order, as with a fixed delay: the front is then a *line*, which grows at its end.
class EventQueue {
public:
  /// The time of `top()` when the queue is empty.
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

  explicit EventQueue(TieOrder order);
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;
  ~EventQueue();

  [[nodiscard]] std::size_t size() const { return inFront() + inTray() + inRungs_; }

  /// `entry.time` is 0 or more, and less than `never`.
  void push(QueueEntry entry) {
    if (entry.occurrence->priority != 0) expectAnyOrder();
    tiesCameInOrder_ = false;
    insert(entry);
  }

  /// The same for a local occurrence with the latest sequence number of its island. It has no
  /// priority, or has been through `push` before.
  void pushNewest(QueueEntry entry) {
    if (entry.time > frontLast_) return pushToTray(entry);
    if (end_ < appendUntil_ && end_[-1].time <= entry.time) return append(entry);
    head_ > fewFloor_ ? pushNewestAmongFew(entry) : pushNear(entry);
  }

  /// Until this is called, the queue takes all entries to be of one island. While they also have no
  /// priority and ties are first in, first out, the newest needs no look at those of its time.
  void expectAnyOrder() {
    tiesCameInOrder_ = false;
    if (std::exchange(newestIsLast_, false)) chooseShortcuts();
  }

  QueueEntry top() {
    if (head_ >= refillAt_) refill();
    return *head_;
  }

  /// Removes the entry that `top()` has just returned.
  void pop() { ++head_; }

  /// Pops entries for `take`, which may push, while they are at hand and no later than `last`.
  template <class Take>
  void popReady(const std::atomic<std::int64_t>& last, Take take) {
    const auto isReady = [&] {
      const std::int64_t gate = last.load(std::memory_order_relaxed);
      return head_->time <= gate;
    };
    if (head_ >= prefetchUntil_) {
      while (isReady()) {
        __builtin_prefetch(head_[glance].occurrence);  // it may be stale, which does no harm
        take(*head_++);
      }
      return;
    }
    while (head_ < prefetchUntil_ && isReady()) {
      prefetch();
      take(*head_++);
    }
  }

  /// Says over how much memory the occurrences and their targets are spread.
  void setFootprint(std::size_t bytes) {
    hasLargeAgents_ = bytes / largeAgent >= size();
    prefetchedTogether_ = bytes >= vast && hasLargeAgents_ ? 4 : 1;
  }

  /// Removes the entries for which `unwanted` returns true, and returns them.
  std::vector<Occurrence*> extract(const std::function<bool(const Occurrence&)>& unwanted);

private:
  /// Of a front that is not a line.
  static constexpr std::size_t frontCapacity = 96;
  /// So few are quicker to keep sorted than to put into buckets.
  static constexpr std::size_t handful = 16;
  /// Below this many entries, all that they refer to is probably in the cache.
  static constexpr std::size_t large = 4096;
  /// In a large queue the front is refilled while it still has this many, to prefetch for them.
  static constexpr std::ptrdiff_t lookahead = 18;
  /// In any other, only the occurrence so many places on is prefetched.
  static constexpr std::ptrdiff_t glance = 3;
  /// In so many bytes, even the translation of an address misses the cache, and stalls a prefetch.
  /// The events of small agents are short enough for such stalls to overlap; those of large agents
  /// are prefetched several at a time to that end.
  static constexpr std::size_t vast = std::size_t{512} << 20U;
  static constexpr std::size_t largeAgent = 512;
  static constexpr std::size_t bucketsPerRung = 1024;

  struct Buckets {
    std::uint64_t usedWords = 0;
    std::array<std::uint64_t, bucketsPerRung / 64> used{};
    std::array<Bucket, bucketsPerRung> all;

    [[nodiscard]] std::size_t firstUsed() const;
    Bucket take(std::size_t index);
  };

  /// Holds the times up to `last` that no higher rung holds; those before `start` go to bucket 0.
  struct Rung {
    std::int64_t start = 0;
    std::int64_t last = never;
    unsigned shift = 63;   ///< the logarithm of a bucket's width
    bool crowded = false;  ///< it is the one instant `last`, and `crowd` holds its entries
    std::unique_ptr<Buckets> buckets;
    std::unique_ptr<Crowd> crowd;
  };

  /// Whether keeping a line pays, and when to try one again.
  struct Line {
    bool open = true;
    std::ptrdiff_t budget = 0;     ///< for entries that come out of order, until the next lap
    std::ptrdiff_t lastMoves = 0;  ///< how many the last such entry passed
    std::ptrdiff_t untilTrial = 0;
    std::ptrdiff_t trialGap = 1;  ///< in pushes for each entry
  };

  [[nodiscard]] std::size_t inFront() const { return static_cast<std::size_t>(end_ - head_); }
  [[nodiscard]] std::size_t inTray() const {
    return static_cast<std::size_t>(trayEnd_ - tray_.data());
  }

  [[nodiscard]] QueueEntry* lastPlace() { return &front_.back() - glance; }

  void insert(QueueEntry entry) { entry.time <= frontLast_ ? pushNear(entry) : pushToTray(entry); }

  // A store whose address depends on the time would make the next event wait for all the
  // arithmetic that gave that time, so buckets are chosen later, for many entries at once.
  void pushToTray(QueueEntry entry) {
    *trayEnd_++ = entry;
    if (trayEnd_ == std::to_address(tray_.end())) [[unlikely]] {
      emptyTray();
    }
  }

  // Copies field by field. A compiler would use one wide move, which makes the next event's address
  // wait for all the arithmetic that gives this time.
  static void put(QueueEntry& to, const QueueEntry& from) {
    std::int64_t time = from.time;
    asm("" : "+r"(time));
    to.occurrence = from.occurrence;
    to.time = time;
  }

  void append(QueueEntry entry) {
    QueueEntry* last = end_++;
    put(last[0], entry);
    last[1].time = never;
  }

  // The front
  void pushNear(QueueEntry entry);
  void pushNewestAmongFew(QueueEntry entry);
  void chooseShortcuts();
  template <bool isLastOfItsTime>
  inline void pushAmongFew(QueueEntry entry);
  void outgrowFew(QueueEntry entry);
  void pushAmongMany(QueueEntry entry);
  void settleTie(QueueEntry* place);
  void placeFront(QueueEntry* end);

  // The line
  inline void pushInLine(QueueEntry entry);
  void pushOutOfLine(QueueEntry entry);
  void beginLap();
  void closeLine();
  void tryLine();

  // The rungs
  void pushFar(std::span<const QueueEntry> entries);
  void emptyTray();
  void extend(Buckets& buckets, std::size_t index, QueueEntry entry);
  void spill();
  void refill();
  void refillFromCrowd();
  std::span<QueueEntry> widenFront(std::size_t count);
  void load(std::span<const QueueEntry> entries);
  void split(Bucket bucket, std::int64_t last);
  Rung& addRung();
  [[nodiscard]] std::size_t topRungSize() const;
  void drainTopRung(std::vector<QueueEntry>& out);
  std::vector<QueueEntry> takeAll();
  void prefetch();

  QueueEntry* head_ = nullptr;
  QueueEntry* end_ = nullptr;  // a sentinel, which is at lastPlace() unless the front is a line
  QueueEntry* refillAt_ = nullptr;
  QueueEntry* prefetchUntil_ = nullptr;
  std::int64_t frontLast_ = never;  // the front holds every entry up to this time
  // For `pushNewest`: the room in a line, and among a handful. They leave none where it is not so.
  QueueEntry* appendUntil_ = nullptr;
  QueueEntry* fewFloor_ = nullptr;
  QueueEntry* trayEnd_ = nullptr;
  std::size_t inRungs_ = 0;
  Rung* top_ = nullptr;  // there are no rungs until the front first overflows
  int prefetchedTogether_ = 1;
  int untilPrefetch_ = 1;
  bool hasLargeAgents_ = false;
  bool newestIsLast_;
  bool tiesCameInOrder_ = newestIsLast_;  // in every bucket, so far
  TieOrder order_;
  Line line_;
  std::vector<QueueEntry> front_;
  std::array<QueueEntry, 64> tray_;  // on their way to the rungs
  std::vector<Rung> rungs_;          // those above top_ are empty, kept for reuse
  ChunkStock stock_;
};

}  // namespace skerry::detail
