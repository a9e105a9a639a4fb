#pragma once

#include <skerry/detail/occurrence.hpp>
#include <skerry/detail/scheduler.hpp>

namespace skerry::detail {

/// At most one pending occurrence of a `Target`, which can be moved, suspended and cancelled.
/// `Target` has `timer_`, `priority()`, `element()`, `expire()`, `prefetchOwner()` and `hotFrom`,
/// the offset of what firing reads, and befriends this class.
template <class Target>
class Timer {
public:
  Timer() = default;
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { dropEntry(); }

  [[nodiscard]] bool isActive() const { return !isInHand() && due_ != Time::infinity(); }
  [[nodiscard]] Time rest(Time now) const { return isActive() ? due_ - now : Time::infinity(); }

  /// Replaces the occurrence by one `at` that time, which may be infinity.
  void set(Target& target, IslandState& island, Time at) {
    if (at == Time::infinity()) return cancel();
    if (trySet(island, at)) return;
    dropEntry();
    due_ = at;
    sequence_ = island.scheduler->nextSequence(island, at);
    addEntry(target, island);
  }

  /// The same for a finite time, if the entry that it has will do. Otherwise it returns false.
  [[gnu::always_inline]] bool trySet(IslandState& island, Time at) {
    Scheduler& scheduler = *island.scheduler;
    if (isInHand()) [[likely]] {
      entry_->sequence = sequence_ = scheduler.nextSequence(island, at);
      due_ = at;
      queue(scheduler);
      return true;
    }
    if (!isQueued() || at.nanoseconds() <= queuedAt_) return false;
    // A later time leaves the queue alone: the entry moves on when it is reached.
    sequence_ = scheduler.nextSequence(island, at);
    due_ = at;
    return true;
  }

  /// Notes the time without queueing anything, for a target that has not started.
  void hold(Time at) { due_ = at; }
  /// Queues what `hold` has noted.
  void release(Target& target, IslandState& island) { set(target, island, due_); }

  /// Applies a changed priority, and keeps the place in the order of scheduling.
  void requeue(Target& target, IslandState& island) {
    if (!isQueued()) return endFiring();
    dropEntry();
    addEntry(target, island);
  }

  /// An entry that is in hand stays, for the next `trySet`.
  void cancel() {
    if (!isInHand()) stop();
  }
  /// Cancels, so that `trySet` fails from now on.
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
  class Entry final : public Occurrence {
  public:
    Entry(Target& owner, IslandState& where)
        : Occurrence{where, owner.timer_.sequence_}, target{&owner} {
      priority = owner.priority();
    }

    void fire(Scheduler& scheduler, Time time) override {
      if (target == nullptr) [[unlikely]] {
        scheduler.noteCancelledGone();
        return scheduler.pool().destroy(this);
      }
      Target& owner = *target;
      Timer& timer = owner.timer_;
      if (timer.sequence_ != sequence) [[unlikely]] {
        sequence = timer.sequence_;
        return timer.queue(scheduler);
      }
      timer.queuedAt_ = inHand;
      const ModelElement& element = owner.element();
      scheduler.beginEvent(time, *this, &element);
      scheduler.runAs(element, [&owner] { owner.expire(); });
    }

    void discard(Scheduler& scheduler) noexcept override {
      if (target != nullptr) {
        target->timer_.entry_ = nullptr;
        target->timer_.queuedAt_ = noEntry;
      }
      scheduler.pool().destroy(this);
    }

    [[nodiscard]] Standing standing() const override {
      if (target == nullptr) return Standing::cancelled;
      return target->timer_.sequence_ == sequence ? Standing::due : Standing::postponed;
    }

    void prefetchFirst() const override { prefetchLines(target, Target::hotFrom, 3); }
    void prefetchSecond() const override {
      if (target != nullptr) target->prefetchOwner();
    }

    Target* target;
  };

  // What `queuedAt_` holds while there is no time to hold.
  static constexpr std::int64_t noEntry = -2;
  static constexpr std::int64_t inHand = -1;  // kept while it fires, which often sets it again

  [[nodiscard]] bool isQueued() const { return queuedAt_ >= 0; }
  [[nodiscard]] bool isInHand() const { return queuedAt_ == inHand; }

  void queue(Scheduler& scheduler) {
    queuedAt_ = due_.nanoseconds();
    scheduler.push(due_, entry_);
  }

  void addEntry(Target& target, IslandState& island) {
    entry_ = island.scheduler->pool().create<Entry>(target, island);
    queue(*island.scheduler);
  }

  void dropEntry() {
    if (entry_ == nullptr) return;
    Entry* entry = std::exchange(entry_, nullptr);
    Scheduler& scheduler = *entry->island->scheduler;
    if (std::exchange(queuedAt_, noEntry) == inHand) return scheduler.pool().destroy(entry);
    entry->target = nullptr;
    scheduler.noteCancelled();
  }

  Entry* entry_ = nullptr;
  std::int64_t queuedAt_ = noEntry;
  Time due_ = Time::infinity();  // out of date while the entry is in hand
  std::uint64_t sequence_ = 0;
};

}  // namespace skerry::detail
