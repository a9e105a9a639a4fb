// Who gets the units of a pool, and who loses them.

#include "claim.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace skerry::blocks::internal {

void Claim::open(const Terms& terms, ClaimDesk& desk) {
  terms_ = terms;
  desk_ = &desk;
  place_ = nullptr;
  shares_.clear();
}

void Claim::ask(ResourcePool& pool, std::int64_t units) {
  if (const auto share = std::ranges::find(shares_, &pool, &Share::pool); share != shares_.end()) {
    share->units += units;
  } else if (units > 0) {
    shares_.push_back({&pool, units});
  }
}

Claim::Share& Claim::shareOf(const ResourcePool& pool) {
  return *std::ranges::find(shares_, &pool, &Share::pool);
}

void Claim::forget(const ResourcePool& pool) {
  std::erase_if(shares_, [&](const Share& share) { return share.pool == &pool; });
}

// Any two claims are in the same order in all pools, so that none waits for another in a ring.
void Claim::enlist() {
  const std::tuple rank{-terms_.priority, !hasBegun(), terms_.since};
  for (Share& share : shares_) {
    Roster& roster = *share.pool->roster_;
    auto& waiting = roster.waiting;
    share.turn = waiting.emplace_hint(
        hasBegun() ? waiting.lower_bound(rank) : waiting.upper_bound(rank), rank, this);
    roster.waitingToPreempt += terms_.preempts ? 1 : 0;
  }
  state_ = State::waiting;
}

void Claim::stopWaiting(const Share& share) const {
  Roster& roster = *share.pool->roster_;
  roster.waiting.erase(share.turn);
  roster.waitingToPreempt -= terms_.preempts ? 1 : 0;
}

void Claim::leavePool(const Share& share) {
  if (state_ == State::idle) return;
  ResourcePool& pool = *share.pool;
  if (state_ == State::waiting) {
    stopWaiting(share);
  } else {
    pool.roster_->byWeakness.remove(share.place);
    pool.roster_->holders.take(share.place);
    pool.changeBusy(-share.units);
  }
  pool.reviewSoon();
}

void Claim::withdraw() {
  for (const Share& share : shares_) leavePool(share);
  state_ = State::idle;
}

void Claim::reviewPools() const {
  for (const Share& share : shares_) share.pool->reviewSoon();
}

// Those that are never victims come last, where no search need pass them.
double Claim::weakness() const {
  return terms_.whenPreempted == WhenPreempted::never ? -std::numeric_limits<double>::infinity()
                                                      : -terms_.priority;
}

Claim* Claim::findVictim(const ResourcePool& pool, const Claim* winner, const auto& test) {
  const auto isSafe = [winner](const Claim& holder) {
    return holder.terms_.whenPreempted == WhenPreempted::never ||
           (winner != nullptr && holder.terms_.priority >= winner->terms_.priority);
  };
  Claim* found = pool.roster_->findHolder([&](Claim& holder) {
    return isSafe(holder) ||
           (holder.place_ != nullptr && holder.place_->canInterrupt(holder.item_) && test(holder));
  });
  return found != nullptr && !isSafe(*found) ? found : nullptr;
}

bool Claim::isShort(const Share& share) const {
  const ResourcePool& pool = *share.pool;
  std::int64_t lacking = share.units + pool.busy_ - pool.working();
  if (terms_.preempts && lacking > 0) {
    findVictim(pool, this,
               [&](Claim& victim) { return (lacking -= victim.shareOf(pool).units) <= 0; });
  }
  return lacking > 0;
}

// Nobody passes a claim that is saving up this pool's units, or a large one could starve. One that
// waits for another pool, or for a larger shift, is passed.
bool Claim::isSavingUp(const ResourcePool& pool) {
  const Share& share = shareOf(pool);
  return share.units <= pool.working() && isShort(share);
}

bool Claim::isBlocked(const ResourcePool& pool) const {
  for (const auto& [rank, ahead] : pool.roster_->waiting) {
    if (ahead == this) break;
    if (ahead->isSavingUp(pool)) return true;
  }
  return false;
}

bool Claim::isObtainable(const ResourcePool* unblocked) const {
  const auto isOutOfReach = [&](const Share& share) {
    return isShort(share) || (share.pool != unblocked && isBlocked(*share.pool));
  };
  return std::ranges::none_of(shares_, isOutOfReach) && (hasBegun() || desk_->canSend());
}

Claim* Claim::rival() const {
  for (const Share& share : shares_) {
    for (const auto& [rank, ahead] : share.pool->roster_->waiting) {
      if (ahead == this) break;
      if (ahead->isObtainable(share.pool)) return ahead;
    }
  }
  return nullptr;
}

Claim* Claim::nextToServe(const ResourcePool& pool) {
  for (auto [rank, next] : pool.roster_->waiting) {
    if (next->isSavingUp(pool)) break;
    if (!next->isObtainable(&pool)) continue;
    while (Claim* ahead = next->rival()) next = ahead;
    return next;
  }
  return nullptr;
}

void Claim::seizeFromVictims(ResourcePool& pool, std::int64_t lacking, const Claim* winner) {
  if (lacking <= 0) return;
  auto& victims = pool.roster_->victims;
  findVictim(pool, winner, [&](Claim& victim) {
    victims.push_back(&victim);
    return (lacking -= victim.shareOf(pool).units) <= 0;
  });
  // The last may have brought so many units that earlier ones can be spared.
  for (Claim*& victim : std::views::reverse(victims)) {
    if (const std::int64_t units = victim->shareOf(pool).units; lacking + units <= 0) {
      lacking += units;
      victim = nullptr;
    }
  }
  std::erase(victims, nullptr);
  for (Claim* victim : victims) victim->withdraw();
  pool.preemptions.add(victims.size());
}

void Claim::interruptVictims(const ResourcePool& pool) {
  for (Claim* victim : pool.roster_->victims) {
    // Its item may just have been ejected, for another claim of the same lease.
    if (!victim->place_->canInterrupt(victim->item_)) continue;
    victim->place_->interrupt(victim->item_, victim->terms_.whenPreempted);
    if (victim->terms_.whenPreempted == WhenPreempted::eject) continue;
    victim->enlist();
    victim->reviewPools();
  }
  pool.roster_->victims.clear();
}

void Claim::take() {
  for (Share& share : shares_) {
    ResourcePool& pool = *share.pool;
    seizeFromVictims(pool, share.units + pool.busy_ - pool.working(), this);
    if (state_ == State::waiting) stopWaiting(share);
    share.place = pool.roster_->holders.put(this);
    pool.roster_->byWeakness.add(share.place, {}, weakness());
    pool.changeBusy(share.units);
  }
  state_ = State::holding;
  desk_ = nullptr;
  // Only now, since an item that has been ejected can lose no further units.
  for (const Share& share : shares_) interruptVictims(*share.pool);
}

void Claim::serve() {
  if (!hasBegun()) return desk_->advance();
  take();
  place_->carryOn(item_);
}

// Its units can now be taken, which somebody may have been waiting for.
void Claim::beginWork(Workplace& place, std::uint32_t item) {
  place_ = &place;
  item_ = item;
  if (state_ != State::holding) return;
  for (const Share& share : shares_) {
    ResourcePool& pool = *share.pool;
    if (pool.isOverdrawn() || pool.roster_->waitingToPreempt != 0) pool.reviewSoon();
  }
}

}  // namespace skerry::blocks::internal
