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

  [[nodiscard]] bool isActive() const { return due_ != Time::infinity(); }
  [[nodiscard]] Time rest(Time now) const { return isActive() ? due_ - now : due_; }

  /// Replaces the occurrence by one `at` that time, which may be infinity.
  void set(Target& target, IslandState& island, Time at) {
    if (at == Time::infinity()) [[unlikely]] {
      return cancel();
    }
    Scheduler& scheduler = *island.scheduler;
    const std::uint64_t sequence = scheduler.nextSequence(island, at);
    due_ = at;
    sequence_ = sequence;
    // A later time leaves the queue alone: the entry moves on when it is reached.
    if (at > queuedAt_) return;
    Entry* entry = entry_;
    if (isQueued() || entry == nullptr) return replaceEntry(target, island);
    entry->sequence = sequence;
    queuedAt_ = at;
    scheduler.push(at, entry);
  }

  /// Notes the time without queueing anything, for a target that has not started.
  void hold(Time at) { due_ = at; }
  /// Queues what `hold` has noted.
  void release(Target& target, IslandState& island) { set(target, island, due_); }

  /// Applies a changed priority, and keeps the place in the order of scheduling.
  void requeue(Target& target, IslandState& island) {
    isQueued() ? replaceEntry(target, island) : dropEntry();
  }

  void cancel() {
    due_ = Time::infinity();
    if (isQueued()) dropEntry();
  }

  /// The target has fired. Unless that has set the timer again, the next to be set should get its
  /// entry, which is in the cache now.
  void endFiring() {
    if (!isQueued()) dropEntry();
  }

private:
  class Entry final : public Occurrence {
  public:
    Entry(Target& owner, IslandState& where)
        : Occurrence{where, owner.timer_.sequence_}, target{&owner} {
      priority = owner.priority();
    }

    void fire(Scheduler& scheduler, Time time) override {
      if (target == nullptr) {
        scheduler.noteCancelledGone();
        return scheduler.pool().destroy(this);
      }
      Target& owner = *target;
      Timer& timer = owner.timer_;
      if (timer.sequence_ != sequence) {
        sequence = timer.sequence_;
        timer.queuedAt_ = timer.due_;
        return scheduler.push(timer.due_, this);
      }
      timer.queuedAt_ = timer.due_ = Time::infinity();
      const ModelElement& element = owner.element();
      scheduler.beginEvent(time, *this, &element);
      scheduler.runAs(element, [&owner] { owner.expire(); });
    }

    void discard(Scheduler& scheduler) noexcept override {
      if (target != nullptr) {
        target->timer_.entry_ = nullptr;
        target->timer_.queuedAt_ = Time::infinity();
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

  [[nodiscard]] bool isQueued() const { return queuedAt_ != Time::infinity(); }

  [[gnu::noinline]] void replaceEntry(Target& target, IslandState& island) {
    dropEntry();
    Scheduler& scheduler = *island.scheduler;
    entry_ = scheduler.pool().create<Entry>(target, island);
    queuedAt_ = due_;
    scheduler.push(due_, entry_);
  }

  void dropEntry() {
    if (entry_ == nullptr) return;
    Entry* entry = std::exchange(entry_, nullptr);
    Scheduler& scheduler = *entry->island->scheduler;
    if (!isQueued()) return scheduler.pool().destroy(entry);
    queuedAt_ = Time::infinity();
    entry->target = nullptr;
    scheduler.noteCancelled();
  }

  Entry* entry_ = nullptr;  // kept while it fires, since that often sets the timer again
  Time queuedAt_ = Time::infinity();
  Time due_ = Time::infinity();
  std::uint64_t sequence_ = 0;
};

}  // namespace skerry::detail
