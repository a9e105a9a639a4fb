#include <bit>
#include <cmath>

#include <skerry/detail/event_queue.hpp>

#include "crowd.hpp"
#include "sort_by_time.hpp"

namespace skerry::detail {
namespace {

// Leaves room in the front for what the slice's events schedule.
constexpr std::size_t crowdSlice = 63;

// A stack this high was made by repeated overflows of the front, and is worth merging.
constexpr std::ptrdiff_t highStack = 8;

struct TimeSpread {
  std::int64_t first = EventQueue::never;
  std::int64_t last = 0;
  double meanOffset = 0;  // from the first
};

TimeSpread spreadOf(const Bucket& bucket) {
  TimeSpread spread;
  __extension__ __int128 sum = 0;
  bucket.forEach([&](std::span<const QueueEntry> entries) {
    for (const auto& entry : entries) {
      spread.first = std::min(spread.first, entry.time);
      spread.last = std::max(spread.last, entry.time);
      sum += entry.time;
    }
  });
  sum -= static_cast<decltype(sum)>(spread.first) * static_cast<std::int64_t>(bucket.size());
  spread.meanOffset = static_cast<double>(sum) / static_cast<double>(bucket.size());
  return spread;
}

// The last time in `count` buckets from `start`, but no later than `limit`.
std::int64_t lastOf(std::int64_t start, std::uint64_t count, unsigned shift, std::int64_t limit) {
  if (count > static_cast<std::uint64_t>(limit - start) >> shift) return limit;
  return start + static_cast<std::int64_t>(count << shift) - 1;
}

}  // namespace

std::size_t EventQueue::Buckets::firstUsed() const {
  const auto word = static_cast<std::size_t>(std::countr_zero(usedWords));
  return (word * 64) + static_cast<std::size_t>(std::countr_zero(used[word]));
}

Bucket EventQueue::Buckets::take(std::size_t index) {
  std::uint64_t& word = used[index / 64];
  word &= ~(std::uint64_t{1} << (index % 64));
  usedWords &= ~(std::uint64_t{word == 0} << (index / 64));
  return std::exchange(all[index], {});
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the tray is written before it is read
EventQueue::EventQueue(TieOrder order)
    : newestIsLast_{order.isFifo()}, order_{order}, front_(frontCapacity + 1 + glance) {
  trayEnd_ = tray_.data();
  beginLap();
}

EventQueue::~EventQueue() = default;

void EventQueue::extend(Buckets& buckets, std::size_t index, QueueEntry entry) {
  buckets.all[index].extend(entry, stock_);
  buckets.used[index / 64] |= std::uint64_t{1} << (index % 64);
  buckets.usedWords |= std::uint64_t{1} << (index / 64);
}

// Puts each entry into the highest rung that holds its time.
void EventQueue::pushFar(std::span<const QueueEntry> entries) {
  if (entries.empty()) return;
  struct Place {
    Buckets* buckets;
    std::size_t index;
  };
  const auto placeIn = [](Buckets* buckets, std::int64_t start, unsigned shift, std::int64_t time) {
    return Place{buckets, static_cast<std::uint64_t>(std::max(time, start) - start) >> shift};
  };
  // Copies, which the compiler knows that no append changes.
  const auto placeOf = [&, buckets = top_->buckets.get(), start = top_->start, last = top_->last,
                        shift = top_->shift](std::int64_t time) {
    if (time <= last) [[likely]] {
      return placeIn(buckets, start, shift, time);
    }
    const Rung* rung = top_ - 1;
    while (time > rung->last) --rung;
    return placeIn(rung->buckets.get(), rung->start, rung->shift, time);
  };
  const auto append = [this](Place place, QueueEntry entry) {
    if (Bucket& bucket = place.buckets->all[place.index]; bucket.hasRoom()) [[likely]] {
      return bucket.append(entry);
    }
    extend(*place.buckets, place.index, entry);
  };
  // A load may have to wait until the stores before it know their addresses, so each entry's place
  // is worked out before the entry ahead of it is stored.
  Place place = placeOf(entries.front().time);
  for (std::size_t i = 1; i < entries.size(); ++i) {
    append(std::exchange(place, placeOf(entries[i].time)), entries[i - 1]);
  }
  append(place, entries.back());
}

void EventQueue::emptyTray() {
  inRungs_ += inTray();
  pushFar({tray_.data(), std::exchange(trayEnd_, tray_.data())});
}

// Empties the front into the rungs.
void EventQueue::spill() {
  if (top_ == nullptr) addRung();
  emptyTray();
  // What is in the front would come after the rest of its crowd.
  if (top_->crowded) tiesCameInOrder_ = false;
  if (top_ - rungs_.data() > highStack) {
    std::vector<QueueEntry> merged;
    while (top_ - rungs_.data() > highStack &&
           topRungSize() <= 2 * (frontCapacity + merged.size())) {
      drainTopRung(merged);
      --top_;
    }
    pushFar(merged);
  }
  inRungs_ += inFront();
  pushFar({std::exchange(head_, end_), end_});
  frontLast_ = -1;
  chooseShortcuts();
}

void EventQueue::refill() {
  if (frontLast_ == never) return;
  emptyTray();
  const bool isLarge = size() >= large;
  if (size() == 0) {
    top_ = rungs_.data();
    frontLast_ = never;
    return placeFront(end_);
  }
  if (!isLarge && line_.untilTrial < 0) return tryLine();
  refillAt_ = isLarge ? end_ - lookahead : end_;
  prefetchUntil_ = isLarge ? refillAt_ : front_.data();
  while (head_ >= refillAt_) {
    Rung& rung = *top_;
    if (rung.crowded) {
      refillFromCrowd();
    } else if (rung.buckets->usedWords == 0) {
      --top_;
    } else {
      const std::size_t index = rung.buckets->firstUsed();
      const std::int64_t last = lastOf(rung.start, index + 1, rung.shift, rung.last);
      Bucket bucket = rung.buckets->take(index);
      if (bucket.size() > (last == never ? handful : Chunk::capacity)) {
        split(bucket, last);
      } else {
        load(bucket.firstStretch());
        bucket.dropFirstStretch(stock_);
        frontLast_ = last;
        if (last == never) chooseShortcuts();
      }
    }
  }
}

// Makes room for `count` entries after those in the front.
std::span<QueueEntry> EventQueue::widenFront(std::size_t count) {
  std::copy(head_, end_, head_ - count);
  head_ -= count;
  inRungs_ -= count;
  line_.untilTrial -= static_cast<std::ptrdiff_t>(count);
  return {end_ - count, count};
}

void EventQueue::refillFromCrowd() {
  const std::int64_t instant = top_->last;
  Crowd& crowd = *top_->crowd;
  Bucket earlier;
  Bucket newcomers;
  top_->buckets->take(0).drain(stock_, [&](std::span<const QueueEntry> entries) {
    for (const auto& entry : entries)
      (entry.time == instant ? newcomers : earlier).push(entry, stock_);
  });
  crowd.add(newcomers, tiesCameInOrder_);
  if (!earlier.empty()) {
    split(earlier, instant - 1);
  } else if (crowd.size() == 0) {
    --top_;
  } else {
    crowd.takeFirst(widenFront(std::min(crowd.size(), crowdSlice)));
    frontLast_ = instant;
  }
}

void EventQueue::load(std::span<const QueueEntry> entries) {
  QueueEntry* first = widenFront(entries.size()).data();
  sortByTime(entries, first);
  // That sort is stable but coarse; this settles near and equal times.
  for (QueueEntry* next = first + 1; next != end_; ++next) {
    if (next[-1].time < next->time) [[likely]]
      continue;
    const QueueEntry entry = *next;
    QueueEntry* gap = next;
    for (; gap != first && order_.before(entry, gap[-1]); --gap) gap[0] = gap[-1];
    *gap = entry;
  }
}

// Divides a bucket, which covers the times up to `last`, over a new rung.
void EventQueue::split(Bucket bucket, std::int64_t last) {
  const TimeSpread spread = spreadOf(bucket);
  Rung& rung = addRung();
  rung.start = spread.first;
  rung.crowded = spread.first == spread.last;
  if (rung.crowded) {
    rung.last = spread.first;
    rung.shift = 0;
    if (!rung.crowd) rung.crowd = std::make_unique<Crowd>(order_, stock_);
    return rung.crowd->add(bucket, tiesCameInOrder_);
  }
  // Fuller buckets spread the cost of loading one, but then more pushes land in the front.
  const auto count = static_cast<double>(bucket.size());
  const double wanted = std::min(48.0, 1.8 * std::sqrt(count));
  const auto range = static_cast<std::uint64_t>(spread.last - spread.first);
  const auto width = static_cast<std::uint64_t>(
      std::min(spread.meanOffset * wanted / count, static_cast<double>(range) / 2));
  rung.shift = static_cast<unsigned>(std::bit_width(std::max(width / 2, range / bucketsPerRung)));
  rung.last = lastOf(rung.start, bucketsPerRung, rung.shift, last);
  bucket.drain(stock_, [this](std::span<const QueueEntry> entries) { pushFar(entries); });
}

EventQueue::Rung& EventQueue::addRung() {
  const auto index = top_ == nullptr ? 0 : static_cast<std::size_t>(top_ - rungs_.data()) + 1;
  if (index == rungs_.size())
    rungs_.push_back({.buckets = std::make_unique<Buckets>(), .crowd = {}});
  top_ = &rungs_[index];
  return *top_;
}

std::size_t EventQueue::topRungSize() const {
  std::size_t size = top_->crowded ? top_->crowd->size() : 0;
  for (const Bucket& bucket : top_->buckets->all) size += bucket.size();
  return size;
}

void EventQueue::drainTopRung(std::vector<QueueEntry>& out) {
  if (top_->crowded) {
    const std::size_t count = top_->crowd->size();
    out.resize(out.size() + count);
    top_->crowd->takeFirst(std::span{out}.last(count));
  }
  Buckets& buckets = *top_->buckets;
  while (buckets.usedWords != 0) {
    buckets.take(buckets.firstUsed()).drain(stock_, [&](std::span<const QueueEntry> entries) {
      out.insert(out.end(), entries.begin(), entries.end());
    });
  }
}

std::vector<QueueEntry> EventQueue::takeAll() {
  emptyTray();
  std::vector<QueueEntry> entries;
  entries.reserve(size());
  entries.assign(std::exchange(head_, end_), end_);
  for (; top_ != nullptr; --top_) {
    drainTopRung(entries);
    if (top_ == rungs_.data()) break;
  }
  inRungs_ = 0;
  frontLast_ = never;
  placeFront(end_);
  return entries;
}

std::vector<Occurrence*> EventQueue::extract(
    const std::function<bool(const Occurrence&)>& unwanted) {
  std::vector<Occurrence*> extracted;
  for (const auto& entry : takeAll()) {
    if (unwanted(*entry.occurrence)) {
      extracted.push_back(entry.occurrence);
    } else {
      push(entry);
    }
  }
  return extracted;
}

// Each round follows a pointer that the round before fetched, some events earlier.
void EventQueue::prefetch() {
  if (--untilPrefetch_ == 0) {
    untilPrefetch_ = prefetchedTogether_;
    int back = 0;
    do {
      prefetchLines(head_[lookahead - back].occurrence, 0, 1);
      prefetchLines(head_[lookahead - back].occurrence, sizeof(Occurrence) + 7, 1);
      head_[(2 * lookahead / 3) + 1 - back].occurrence->prefetchFirst();
    } while (++back != prefetchedTogether_);
  }
  if (hasLargeAgents_) head_[lookahead / 6].occurrence->prefetchThird();
  head_[(lookahead / 3) + 1].occurrence->prefetchSecond();
}

}  // namespace skerry::detail
