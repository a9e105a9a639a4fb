// How an entry finds its place in the front of the queue.
#include <bit>
#include <cstring>
#include <skerry/detail/event_queue.hpp>

#include "wide_lanes.hpp"

namespace skerry::detail {
namespace {

// An entry in one register: its time, then its occurrence.
using Pair = std::int64_t __attribute__((vector_size(16), aligned(8), may_alias));
using Words = std::int32_t __attribute__((vector_size(16)));
static_assert(std::endian::native == std::endian::little, "word 1 must have the sign of the time");

Pair& pairAt(QueueEntry* entry) { return *reinterpret_cast<Pair*>(entry); }

Pair choose(Words first, Pair a, Pair b) {
  return std::bit_cast<Pair>(first != 0 ? std::bit_cast<Words>(a) : std::bit_cast<Words>(b));
}

}  // namespace

// Moves the front so that it ends at `end`, and makes it that of a small queue.
void EventQueue::placeFront(QueueEntry* end) {
  const std::size_t count = inFront();
  if (count != 0) std::memmove(end - count, head_, count * sizeof(QueueEntry));
  head_ = end - count;
  end_ = end;
  end_->time = never;
  refillAt_ = lastPlace();
  prefetchUntil_ = front_.data();
  chooseShortcuts();
}

void EventQueue::chooseShortcuts() {
  const bool applies = newestIsLast_ && frontLast_ == never;
  appendUntil_ = applies && line_.open ? lastPlace() : front_.data();
  fewFloor_ = applies && !line_.open && hasWideLanes() ? end_ - handful : lastPlace();
}

// With no branch on where it belongs, and no store whose address depends on that, the next event
// can begin while this one's time is still being worked out.
template <bool isLastOfItsTime>
[[gnu::always_inline]] void EventQueue::pushAmongFew(QueueEntry entry) {
  if (--line_.untilTrial < 0) [[unlikely]] {
    return outgrowFew(entry);
  }
  QueueEntry* gap = --head_;
  if (entry.time < gap[1].time) return put(*gap, entry);

  put(gap[0], gap[1]);
  const Pair time{entry.time, 0};
  Pair carried{entry.time, std::bit_cast<std::int64_t>(entry.occurrence)};
  Pair behind{};  // minus the number of later entries
  QueueEntry* const last = end_ - 1;
#pragma GCC unroll 2
  for (++gap; gap != last; ++gap) {
    const Pair next = pairAt(gap + 1);
    const auto lead = std::bit_cast<Words>(time - next);
    const Words isLater = __builtin_shufflevector(lead, lead, 1, 1, 1, 1) < 0;
    pairAt(gap) = choose(isLater, carried, next);
    carried = choose(isLater, next, carried);
    behind += std::bit_cast<Pair>(isLater);
  }
  pairAt(last) = carried;
  if constexpr (isLastOfItsTime) return;
  QueueEntry* ahead = last + behind[0] - 1;
  if (static_cast<int>(ahead->time == entry.time) >
      static_cast<int>(order_.plainlyBefore(*ahead->occurrence, *entry.occurrence))) [[unlikely]] {
    settleTie(ahead + 1);
  }
}

void EventQueue::pushNear(QueueEntry entry) {
  if (frontLast_ != never) return pushAmongMany(entry);
  if (line_.open) return pushInLine(entry);
  inFront() < handful ? pushAmongFew<false>(entry) : outgrowFew(entry);
}

#ifdef __x86_64__
[[gnu::target("avx2")]]
#endif
void EventQueue::pushNewestAmongFew(QueueEntry entry) {
  pushAmongFew<true>(entry);
}

[[gnu::noinline]] void EventQueue::outgrowFew(QueueEntry entry) {
  inFront() >= handful ? spill() : tryLine();
  insert(entry);
}

[[gnu::noinline]] void EventQueue::pushAmongMany(QueueEntry entry) {
  if (inFront() == frontCapacity) [[unlikely]] {
    spill();
    return pushToTray(entry);
  }
  if (entry.time == frontLast_ && top_->crowded) [[unlikely]] {
    // The front holds only a slice of this instant, and what follows the slice joins the crowd.
    if (head_ == end_ || order_.before(end_[-1], entry)) return pushToTray(entry);
  }
  QueueEntry* gap = --head_;
  for (; gap[1].time <= entry.time; ++gap) put(gap[0], gap[1]);
  put(*gap, entry);
  if (gap != head_ && gap[-1].time == entry.time) settleTie(gap);
}

// Moves the last entry of an instant ahead of those that it should precede.
[[gnu::noinline]] void EventQueue::settleTie(QueueEntry* place) {
  const QueueEntry entry = *place;
  for (; place != head_ && order_.before(entry, place[-1]); --place) place[0] = place[-1];
  *place = entry;
}

[[gnu::always_inline]] void EventQueue::pushInLine(QueueEntry entry) {
  QueueEntry* place = end_;
  if (place == refillAt_ || (place != head_ && place[-1].time >= entry.time &&
                             (place[-1].time != entry.time ||
                              !order_.plainlyBefore(*place[-1].occurrence, *entry.occurrence))))
      [[unlikely]] {
    return pushOutOfLine(entry);
  }
  append(entry);
}

[[gnu::noinline]] void EventQueue::pushOutOfLine(QueueEntry entry) {
  const bool isShort = inFront() < handful;
  if (!isShort && entry.time < head_->time && head_ != front_.data()) return put(*--head_, entry);
  if (end_ == refillAt_ || line_.budget < 0) [[unlikely]] {
    line_.budget < 0 || inFront() >= large ? closeLine() : beginLap();
    return insert(entry);
  }
  QueueEntry* place = end_;
  for (; place != head_ && order_.before(entry, place[-1]); --place) put(place[0], place[-1]);
  put(*place, entry);
  // Passing the same few each time, such as events that end the run, is cheap and predictable; but
  // a short front has a better way.
  const std::ptrdiff_t moves = end_ - place;
  const bool isUsual = std::exchange(line_.lastMoves, moves) == moves && !isShort;
  line_.budget -= (moves / 4) + (moves == 0 || isUsual ? 0 : 1);
  (++end_)->time = never;
}

// Moves the line to the start of a buffer that is several times as long.
void EventQueue::beginLap() {
  const std::size_t count = inFront();
  std::vector<QueueEntry> former;
  if (front_.size() < 3 * count) former = std::exchange(front_, std::vector<QueueEntry>(4 * count));
  placeFront(front_.data() + count + 1);  // there is always a place before its end
  line_.budget = (refillAt_ - end_) / 8;
  line_.trialGap = std::max<std::ptrdiff_t>(line_.trialGap / 2, 1);
}

void EventQueue::closeLine() {
  // A trial costs as much as sorting the queue, so they grow rare where they fail.
  line_.open = false;
  line_.trialGap = std::min<std::ptrdiff_t>(line_.trialGap * 8, 2048);
  line_.untilTrial = line_.trialGap * static_cast<std::ptrdiff_t>(std::min(inFront(), large) + 4);
  if (inFront() >= handful) spill();
  placeFront(lastPlace());
}

void EventQueue::tryLine() {
  std::vector<QueueEntry> entries = takeAll();
  std::ranges::sort(entries, [this](QueueEntry a, QueueEntry b) { return order_.before(a, b); });
  head_ = entries.data();
  end_ = head_ + entries.size();
  line_.open = true;
  beginLap();
}

}  // namespace skerry::detail
