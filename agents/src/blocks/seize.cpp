#include <algorithm>
#include <skerry/error.hpp>

#include "claim.hpp"

namespace skerry::blocks::internal {

ClaimDesk::ClaimDesk(const Agent& owner, bool preempts, WhenPreempted whenPreempted)
    : agent_{&owner},
      preempts_{preempts},
      whenPreempted_{whenPreempted},
      spare_{std::make_shared<SpareClaims>()} {}

ClaimDesk::~ClaimDesk() = default;

bool ClaimDesk::hasLostPool() const {
  return std::ranges::any_of(pools_, [](const auto& pool) { return pool.expired(); });
}

void ClaimDesk::checkPools() const {
  if (!hasLostPool()) return;
  throw Error{agent_->path(), agent_->now(),
              "a pool that it needs has been removed; remove this block too, or keep the pool and "
              "set its capacity to 0"};
}

OwnedClaim ClaimDesk::newClaim(double priority) {
  checkPools();
  auto& spare = spare_->claims;
  if (spare.empty()) spare.push_back(std::make_unique<Claim>(spare_));
  OwnedClaim claim{spare.back().release()};
  spare.pop_back();
  claim->open({priority, agent_->now(), preempts_, whenPreempted_}, *this);
  return claim;
}

void ClaimDesk::ask(Claim& claim, ResourcePool& pool, std::int64_t units) {
  claim.ask(pool, units);
}

OwnedClaim ClaimDesk::retrieve(Slot slot) {
  if (claims_[slot].get() == presented_) presented_ = nullptr;
  return std::move(claims_[slot]);
}

void ClaimDesk::present(Slot front) {
  Claim* first = front != WaitingLine::none && !hasLostPool() ? claims_[front].get() : nullptr;
  if (first == presented_) return;
  if (presented_ != nullptr) presented_->withdraw();
  presented_ = first;
  if (first != nullptr) first->enlist();
}

bool ClaimDesk::tryToServe(Slot front) {
  present(front);
  if (presented_ == nullptr) {
    if (front != WaitingLine::none) checkPools();
    return false;
  }
  if (!presented_->isObtainable()) return false;
  if (presented_->rival() != nullptr) {
    presented_->reviewPools();
    return false;
  }
  presented_->take();
  return true;
}

}  // namespace skerry::blocks::internal
