#pragma once

#include <skerry/detail/occurrence.hpp>
#include <skerry/detail/scheduler.hpp>

namespace skerry::detail {

/// At most one pending occurrence of a `Target`, which can be moved, suspended and cancelled.
/// `Target` has `timer_`, `priority()`, `element()`, `expire()`, `prefetchOwner()`,
/// `prefetchBeyond()` and `hotFrom`, the offset of what firing reads, and befriends this class.
template <class Target>
class Timer {
public:
  class Entry;

  Timer() = default;
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { dropEntry(); }

  [[nodiscard]] bool isActive() const { return !isInHand() && due_ != Time::infinity(); }
  [[nodiscard]] Time rest(Time now) const { return isActive() ? due_ - now : Time::infinity(); }
  /// Whether the target is firing, and has neither set a finite time nor called `stop` since.
  [[nodiscard]] bool isInHand() const { return postponement_ == inHand; }

  /// Replaces the occurrence by one `at` that time, which may be infinity.
  void set(Target& target, IslandState& island, Time at) {
    if (at == Time::infinity()) return cancel();
    if (tryPostpone(island, at)) return;
    dropEntry();
    due_ = at;
    Scheduler& scheduler = *island.scheduler;
    makeEntry(target, island, scheduler.nextSequence(island, at));
    entry_->priority == 0 ? scheduler.pushNewest(at, entry_) : scheduler.push(at, entry_);
  }

  /// Queues the entry that is in hand again. Returns false unless that is in the usual way: with a
  /// `delay` that ends at a finite time, and from the run that fired it.
  [[gnu::always_inline]] bool tryRenew(Time delay) {
    Entry* entry = entry_;
    IslandState& island = *entry->island;
    Scheduler* scheduler = Scheduler::innermost();
    const bool isOwn = scheduler == island.scheduler;
    asm("" : "+r"(scheduler));  // or the compiler might use the other, which comes much later
    if (!isOwn || !endsInTime(due_, delay)) [[unlikely]] {
      return false;
    }
    const Time at = due_ = plainSum(due_, delay);
    postponement_ = 0;
    entry->sequence = Scheduler::nextSequence(island, delay == Time{});
    scheduler->pushNewest(at, entry);
    return true;
  }

  /// Sets a finite time, if that is later than the entry's. It leaves the queue alone: the entry
  /// moves on when it is reached.
  [[gnu::always_inline]] bool tryPostpone(IslandState& island, Time at) {
    if (!isQueued()) return false;
    const std::int64_t postponement = at.nanoseconds() - (due_.nanoseconds() - postponement_);
    if (postponement <= 0) return false;
    postponement_ = postponement;
    due_ = at;
    postponedSequence_ = Scheduler::nextSequence(island, false);
    return true;
  }

  /// Notes the time without queueing anything, for a target that has not started.
  void hold(Time at) { due_ = at; }
  /// Queues what `hold` has noted.
  void release(Target& target, IslandState& island) { set(target, island, due_); }

  /// Applies a changed priority, and keeps the place in the order of scheduling.
  void requeue(Target& target, IslandState& island) {
    if (isInHand()) {
      entry_->priority = target.priority();
      island.scheduler->expectAnyOrder();
    } else if (isQueued()) {
      const std::uint64_t sequence = postponement_ != 0 ? postponedSequence_ : entry_->sequence;
      dropEntry();
      makeEntry(target, island, sequence);
      island.scheduler->push(due_, entry_);
    }
  }

  /// An entry that is in hand stays, for the next `tryRenew`.
  void cancel() {
    if (!isInHand()) stop();
  }
  /// Cancels, and gives up the entry.
  void stop() {
    due_ = Time::infinity();
    dropEntry();
  }

  /// The target has fired. Unless that has set the timer again, the next to be set should get its
  /// entry, which is in the cache now.
  void endFiring() {
    if (isInHand()) [[unlikely]] {
      stop();
    }
  }

private:
  // What `postponement_` holds while no entry is queued.
  static constexpr std::int64_t noEntry = -2;
  static constexpr std::int64_t inHand = -1;  // kept while it fires, which often sets it again

  [[nodiscard]] bool isQueued() const { return postponement_ >= 0; }

  void makeEntry(Target& target, IslandState& island, std::uint64_t sequence) {
    entry_ = island.scheduler->pool().create<Entry>(target, island, sequence);
    postponement_ = 0;
  }

  void dropEntry() {
    if (entry_ == nullptr) return;
    Entry* entry = std::exchange(entry_, nullptr);
    Scheduler& scheduler = *entry->island->scheduler;
    if (std::exchange(postponement_, noEntry) == inHand) return scheduler.pool().destroy(entry);
    entry->target = nullptr;
    scheduler.noteCancelled();
  }

  Entry* entry_ = nullptr;
  std::int64_t postponement_ = noEntry;  // nanoseconds from the entry's time to `due_`
  Time due_ = Time::infinity();          // now, while the entry is in hand
  std::uint64_t postponedSequence_ = 0;
};

template <class Target>
class Timer<Target>::Entry final : public Occurrence {
public:
  Entry(Target& owner, IslandState& where, std::uint64_t number)
      : Occurrence{where, number}, target{&owner} {
    priority = owner.priority();
  }

  [[gnu::always_inline]] void fire(Scheduler& scheduler, Time time) override {
    if (target == nullptr) [[unlikely]] {
      scheduler.noteCancelledGone();
      return scheduler.pool().destroy(this);
    }
    Target& owner = *target;
    Timer& timer = owner.timer_;
    if (timer.postponement_ != 0) [[unlikely]] {
      sequence = timer.postponedSequence_;
      timer.postponement_ = 0;
      return scheduler.push(timer.due_, this);
    }
    timer.postponement_ = inHand;
    const ModelElement& element = owner.element();
    try {
      scheduler.beginEvent(time, *this, &element);
    } catch (...) {  // from an observer
      timer.stop();
      throw;
    }
    scheduler.runAs(element, [&owner]() __attribute__((always_inline)) { owner.expire(); });
  }

  void discard(Scheduler& scheduler) noexcept override {
    if (target != nullptr) {
      target->timer_.entry_ = nullptr;
      target->timer_.postponement_ = noEntry;
    }
    scheduler.pool().destroy(this);
  }

  [[nodiscard]] Standing standing() const override {
    if (target == nullptr) return Standing::cancelled;
    return target->timer_.postponement_ == 0 ? Standing::due : Standing::postponed;
  }

  void prefetchFirst() const override { prefetchLines(target, Target::hotFrom, 3); }
  void prefetchSecond() const override {
    if (target != nullptr) target->prefetchOwner();
  }
  void prefetchThird() const override {
    if (target != nullptr) target->prefetchBeyond();
  }

  Target* target;
};

}  // namespace skerry::detail
