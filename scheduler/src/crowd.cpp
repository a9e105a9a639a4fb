#include "crowd.hpp"

#include <algorithm>
#include <functional>

namespace skerry::detail {

bool Crowd::isInOrder(const Bucket& entries) const {
  const Occurrence* last = nullptr;
  bool inOrder = true;
  entries.forEach([&](std::span<const QueueEntry> stretch) {
    if (!inOrder) return;
    for (const auto& entry : stretch) {
      inOrder &= last == nullptr || order_.before(*last, *entry.occurrence);
      last = entry.occurrence;
    }
  });
  return inOrder;
}

Bucket Crowd::sorted(Bucket entries) {
  std::vector<Keyed> keyed;
  keyed.reserve(entries.size());
  entries.drain(*stock_, [&](std::span<const QueueEntry> stretch) {
    for (const auto& entry : stretch) keyed.push_back({order_.keyOf(*entry.occurrence), entry});
  });
  if (std::ranges::is_sorted(keyed, std::greater{}, &Keyed::key)) {
    std::ranges::reverse(keyed);
  } else {
    std::ranges::sort(keyed, {}, &Keyed::key);
  }
  for (const Keyed& one : keyed) entries.push(one.entry, *stock_);
  return entries;
}

void Crowd::add(Bucket newcomers, bool surelyInOrder) {
  if (!surelyInOrder && !isInOrder(newcomers)) newcomers = sorted(newcomers);
  if (line_.empty()) {
    line_ = newcomers;
    return;
  }
  newcomers.drain(*stock_, [this](std::span<const QueueEntry> stretch) {
    for (const auto& entry : stretch) {
      if (order_.before(*line_.back().occurrence, *entry.occurrence)) {
        line_.push(entry, *stock_);
      } else {
        heap_.push_back({order_.keyOf(*entry.occurrence), entry});
        std::ranges::push_heap(heap_, std::greater{}, &Keyed::key);
      }
    }
  });
}

// The line's last entry is later than all in the heap, so the heap is the first to run out.
void Crowd::takeFirst(std::span<QueueEntry> out) {
  while (!out.empty()) {
    const auto waiting = line_.firstStretch().subspan(served_);
    if (!heap_.empty() && heap_.front().key < order_.keyOf(*waiting.front().occurrence)) {
      std::ranges::pop_heap(heap_, std::greater{}, &Keyed::key);
      out.front() = heap_.back().entry;
      out = out.subspan(1);
      heap_.pop_back();
      continue;
    }
    const std::size_t count = heap_.empty() ? std::min(out.size(), waiting.size()) : 1;
    std::ranges::copy(waiting.first(count), out.begin());
    out = out.subspan(count);
    served_ += count;
    if (count == waiting.size()) {
      line_.dropFirstStretch(*stock_);
      served_ = 0;
    }
  }
}

}  // namespace skerry::detail
