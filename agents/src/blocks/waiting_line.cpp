#include <skerry/blocks/internal/waiting_line.hpp>

namespace skerry::blocks::internal {

WaitingLine::WaitingLine(bool ranked, bool newestFirst)
    : ranks_{ranked ? std::make_unique<Ranks>() : nullptr},
      newestFirst_{newestFirst},
      isPlain_{!ranked && !newestFirst} {}

// Returns the slot that it comes after.
Slot WaitingLine::joinRank(Slot slot, double priority) {
  if (!ranks_) return none;
  entryFor(ranks_->priorities, slot) = priority;
  auto& lastOf = ranks_->lastOf;
  const auto next = newestFirst_ ? lastOf.lower_bound(priority) : lastOf.upper_bound(priority);
  const Slot ahead = next == lastOf.begin() ? none : std::prev(next)->second;
  const auto rank = lastOf.try_emplace(next, priority, slot);
  if (!newestFirst_) rank->second = slot;
  return ahead;
}

void WaitingLine::leaveRank(Slot slot) {
  if (!ranks_) return;
  const Place& place = places_[slot];
  const double priority = ranks_->priorities[slot];
  const auto sharesRank = [&](Slot other) {
    return other != none && ranks_->priorities[other] == priority;
  };
  if (sharesRank(place.behind)) return;
  if (sharesRank(place.ahead)) {
    ranks_->lastOf[priority] = place.ahead;
  } else {
    ranks_->lastOf.erase(priority);
  }
}

// Its neighbours are known only once its own place has come from memory.
void WaitingLine::expectRemoval(Slot slot) {
  prefetchEntry(places_, slot);
  const Slot earlier = expected_[0];
  expected_ = {expected_[1], expected_[2], slot};
  if (earlier == none) return;
  prefetchEntry(places_, places_[earlier].ahead);
  prefetchEntry(places_, places_[earlier].behind);
}

}  // namespace skerry::blocks::internal
