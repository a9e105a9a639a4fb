#include "claim.hpp"

namespace skerry::blocks {

using internal::Claim;

void internal::ClaimEnd::operator()(Claim* claim) const {
  while (claim != nullptr) {
    std::unique_ptr<Claim> ended{std::exchange(claim, claim->earlier_.release())};
    ended->withdraw();
    if (const auto spare = ended->home_.lock()) spare->claims.push_back(std::move(ended));
  }
}

void Lease::add(internal::OwnedClaim claim) {
  claim->earlier_ = std::move(latest_);
  latest_ = std::move(claim);
}

std::int64_t Lease::units(const ResourcePool& pool) const {
  std::int64_t sum = 0;
  for (const Claim* claim = latest_.get(); claim != nullptr; claim = claim->earlier_.get()) {
    for (const auto& share : claim->shares_) {
      if (share.pool == &pool && claim->state_ == Claim::State::holding) sum += share.units;
    }
  }
  return sum;
}

void Lease::release(const ResourcePool& pool) {
  for (internal::OwnedClaim* link = &latest_; *link != nullptr;) {
    Claim& claim = **link;
    if (claim.shares_.size() == 1 && claim.shares_.front().pool == &pool) {
      endFirst(*link);
      continue;
    }
    for (const auto& share : claim.shares_) {
      if (share.pool == &pool) claim.leavePool(share);
    }
    claim.forget(pool);
    link = &claim.earlier_;
  }
}

void Lease::endFirst(internal::OwnedClaim& chain) {
  if (const auto ended = std::move(chain)) chain = std::move(ended->earlier_);
}

void Lease::beginWork(Workplace& place, std::uint32_t item) {
  for (Claim* claim = latest_.get(); claim != nullptr; claim = claim->earlier_.get()) {
    claim->beginWork(place, item);
  }
}

void Lease::endWork() {
  for (Claim* claim = latest_.get(); claim != nullptr; claim = claim->earlier_.get()) {
    claim->place_ = nullptr;
    if (claim->state_ == Claim::State::waiting) claim->withdraw();
  }
}

}  // namespace skerry::blocks
