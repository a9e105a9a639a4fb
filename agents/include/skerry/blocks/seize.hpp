#pragma once

#include <skerry/blocks/queueing.hpp>
#include <skerry/blocks/resource_pool.hpp>

namespace skerry::blocks {

/// Units of one pool, as in `{nurses, 2}`.
template <class T>
struct Need {
  Need(ResourcePool& from, PerItem<std::int64_t, T> count = 1)
      : pool{&from}, units{std::move(count)} {}

  ResourcePool* pool;
  PerItem<std::int64_t, T> units;
};

template <class T>
struct SeizeSettings {
  /// An item gets them all at once.
  std::vector<Need<T>> needs{};
  /// Its `priority` also counts against the items of other blocks that need the same pool.
  QueueSettings<T> queue{};
  /// Whether an item may take units from those of lower priority.
  bool preempts = false;
  WhenPreempted whenPreempted = WhenPreempted::resume;
};

namespace internal {

struct SpareClaims;

/// The claims of the items in a `Seize`. Only that of the first in line waits at the pools.
class ClaimDesk {
public:
  ClaimDesk(const ClaimDesk&) = delete;
  ClaimDesk& operator=(const ClaimDesk&) = delete;

  /// Serves the items that can be served.
  virtual void advance() = 0;
  virtual bool canSend() = 0;

protected:
  ClaimDesk(const Agent& owner, bool preempts, WhenPreempted whenPreempted);
  ~ClaimDesk();

  /// From now on, it is an error to queue or serve an item once `pool` is gone.
  void relyOn(const ResourcePool& pool) { pools_.emplace_back(pool.life_); }

  OwnedClaim newClaim(double priority);
  static void ask(Claim& claim, ResourcePool& pool, std::int64_t units);
  void file(Slot slot, OwnedClaim claim) { entryFor(claims_, slot) = std::move(claim); }
  /// Takes out the claim of an item that leaves.
  OwnedClaim retrieve(Slot slot);

  /// Makes the claim of `front`, which may be none, the one that waits.
  void present(Slot front);
  /// The same, and gives it its units if it can have them now.
  bool tryToServe(Slot front);

private:
  [[nodiscard]] bool hasLostPool() const;
  void checkPools() const;

  const Agent* agent_;
  std::vector<std::weak_ptr<void>> pools_;
  bool preempts_;
  WhenPreempted whenPreempted_;
  Claim* presented_ = nullptr;
  std::shared_ptr<SpareClaims> spare_;  // a claim may outlive its desk
  std::vector<OwnedClaim> claims_;
};

}  // namespace internal

/// A queue for units of pools. An item gets them when it is first in line and the next block can
/// take it, and leaves as a `Holding`.
template <class T>
class Seize final : public internal::Queueing<T>, private internal::ClaimDesk {
  static_assert(internal::hasDefaults<SeizeSettings<T>>);

public:
  Seize(Agent* parent, const Name& name, SeizeSettings<T> settings)
      : internal::Queueing<T>{parent, name, std::move(settings.queue)},
        ClaimDesk{*this, settings.preempts, settings.whenPreempted},
        needs_{std::move(settings.needs)} {
    if (needs_.empty()) this->refuse("it needs a pool; give it `.needs`");
  }

  Inlet<T> in{this, "in", [this](T&& item) { take(std::move(item)); }, this->inletSettings()};
  Outlet<Held<T>> out{this, "out", [this] { advance(); }, &this->left};

private:
  using Expulsion = typename internal::Queueing<T>::Expulsion;

  // Not earlier, since a pool may be declared below this block.
  void onStartup() override {
    for (const Need<T>& need : needs_) relyOn(*need.pool);
  }

  void take(T&& item) {
    const auto terms = this->termsFor(item);
    auto claim = newClaim(terms.priority);
    for (const Need<T>& need : needs_) {
      ask(*claim, *need.pool,
          this->atLeast(0, need.units(item, this->random()), "number of units"));
    }
    const internal::Slot slot = this->items().put(std::move(item));
    file(slot, std::move(claim));
    this->join(slot, terms);
  }

  Held<T> withLease(internal::Slot slot) {
    if constexpr (isHolding<T>) {
      return this->items().take(slot);
    } else {
      return {this->items().take(slot), {}};
    }
  }

  void advance() override {
    while (tryToServe(this->line().front())) {
      const internal::Slot slot = this->serveFront();
      Held<T> held = withLease(slot);
      held.lease.add(retrieve(slot));
      present(this->line().front());
      out.send(std::move(held));
    }
    in.notifyReady();
  }

  bool canSend() override { return !this->isRemoved() && out.canSend(); }
  Feed& outlet() override { return out; }

  void expel(internal::Slot slot, Expulsion cause) override {
    retrieve(slot).reset();
    present(this->line().front());
    internal::Queueing<T>::expel(slot, cause);
  }

  std::vector<Need<T>> needs_;
};

}  // namespace skerry::blocks
