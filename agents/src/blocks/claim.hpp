#pragma once

#include <skerry/blocks/seize.hpp>

#include "roster.hpp"

namespace skerry::blocks::internal {

/// What one item asks of one `Seize`: units of some pools, which it gets and loses all at once.
class Claim {
public:
  struct Terms {
    double priority = 0;
    Time since;
    bool preempts = false;
    WhenPreempted whenPreempted = WhenPreempted::resume;
  };

  explicit Claim(std::weak_ptr<SpareClaims> home) : home_{std::move(home)} {}

  /// Prepares a new or spare one.
  void open(const Terms& terms, ClaimDesk& desk);
  void ask(ResourcePool& pool, std::int64_t units);

  /// Makes it wait at its pools.
  void enlist();
  /// Makes it neither wait nor hold.
  void withdraw();
  /// Whether its pools and its way out would let it be served. Nobody ahead of it may be saving up
  /// the units of `unblocked`, which spares it a look at them all.
  [[nodiscard]] bool isObtainable(const ResourcePool* unblocked = nullptr) const;
  /// An obtainable claim that is ahead of it in one of its pools.
  [[nodiscard]] Claim* rival() const;
  /// Takes the units of an obtainable claim, from others if need be. Sends nothing.
  void take();
  /// Has it take its units, and its item go on.
  void serve();
  void reviewPools() const;

  /// The pool is being destroyed.
  void forget(const ResourcePool& pool);

  static Claim* nextToServe(const ResourcePool& pool);
  /// Frees `lacking` units, as far as the pool's holders may be interrupted, for a claim or because
  /// the pool has too few. `interruptVictims` must follow.
  static void seizeFromVictims(ResourcePool& pool, std::int64_t lacking, const Claim* winner);
  static void interruptVictims(const ResourcePool& pool);

private:
  friend class blocks::Lease;
  friend struct ClaimEnd;

  enum class State : std::uint8_t { idle, waiting, holding };
  struct Share {
    ResourcePool* pool;
    std::int64_t units;
    Roster::Waiting::iterator turn{};  // while it waits
    Slot place = 0;                    // while it holds
  };

  [[nodiscard]] bool hasBegun() const { return desk_ == nullptr; }
  [[nodiscard]] Share& shareOf(const ResourcePool& pool);
  [[nodiscard]] double weakness() const;
  /// The first of the pool's holders that `winner` may interrupt, and for which `test` is true.
  static Claim* findVictim(const ResourcePool& pool, const Claim* winner, const auto& test);
  [[nodiscard]] bool isSavingUp(const ResourcePool& pool);
  [[nodiscard]] bool isShort(const Share& share) const;
  [[nodiscard]] bool isBlocked(const ResourcePool& pool) const;
  void stopWaiting(const Share& share) const;
  void leavePool(const Share& share);
  void beginWork(Workplace& place, std::uint32_t item);

  Terms terms_;
  State state_ = State::idle;
  std::vector<Share> shares_;
  ClaimDesk* desk_ = nullptr;  // until it is first served
  Workplace* place_ = nullptr;
  std::uint32_t item_ = 0;
  OwnedClaim earlier_;  // in the same lease
  std::weak_ptr<SpareClaims> home_;
};

struct SpareClaims {
  std::vector<std::unique_ptr<Claim>> claims;
};

}  // namespace skerry::blocks::internal
