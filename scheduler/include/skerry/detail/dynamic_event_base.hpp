#pragma once

#include <skerry/detail/ring.hpp>
#include <skerry/event_originator.hpp>

namespace skerry::detail {

class DynamicEventBase;

/// One occurrence of a dynamic event. A derived class holds its arguments.
class DynamicOccurrence : public Ring {
public:
  [[nodiscard]] bool isActive() const { return timer_.isActive(); }
  [[nodiscard]] Time getRest() const;
  void reset();
  void suspend();
  void resume();

protected:
  explicit DynamicOccurrence(DynamicEventBase& event) : event_{&event} {}
  ~DynamicOccurrence() = default;

  /// Destroys this occurrence, and then runs the action if `fire` is set.
  virtual void end(DynamicEventBase& event, bool fire) = 0;
  virtual void prefetchArguments() const = 0;

private:
  friend class DynamicEventBase;
  friend class OccurrenceHandle;
  friend class Timer<DynamicOccurrence>;

  [[nodiscard]] int priority() const;
  [[nodiscard]] const ModelElement& element() const;
  void prefetchOwner() const {
    prefetchLines(event_, 32, 3);
    prefetchNeighbours();
    prefetchArguments();
  }
  void prefetchBeyond() const;
  static constexpr std::ptrdiff_t hotFrom = 0;
  void expire();
  void scheduleAt(Time at);
  void detach();

  DynamicEventBase* event_;
  Timer<DynamicOccurrence> timer_;
  Time rest_ = Time::infinity();  // finite while it is suspended
  Ring handles_;
};

/// A reference to an occurrence, which clears it when it ends.
class OccurrenceHandle : private Ring {
public:
  OccurrenceHandle() = default;
  OccurrenceHandle(const OccurrenceHandle& other) noexcept : Ring{} { refer(other.target_); }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it leaves and rejoins the same ring
  OccurrenceHandle& operator=(const OccurrenceHandle& other) noexcept {
    leave();
    refer(other.target_);
    return *this;
  }
  ~OccurrenceHandle() = default;

  /// Whether the occurrence is pending and not suspended.
  [[nodiscard]] bool isActive() const { return target_ != nullptr && target_->isActive(); }
  /// The time until it fires, or infinity.
  [[nodiscard]] Time getRest() const {
    return target_ != nullptr ? target_->getRest() : Time::infinity();
  }
  /// Cancels it and destroys its arguments.
  void reset() const {
    if (target_ != nullptr) target_->reset();
  }
  /// Holds it back, and remembers the time that was left.
  void suspend() const {
    if (target_ != nullptr) target_->suspend();
  }
  void resume() const {
    if (target_ != nullptr) target_->resume();
  }

protected:
  explicit OccurrenceHandle(DynamicOccurrence* target) { refer(target); }
  [[nodiscard]] DynamicOccurrence* target() const { return target_; }

private:
  friend class DynamicOccurrence;

  void refer(DynamicOccurrence* target) {
    target_ = target;
    if (target != nullptr) join(target->handles_);
  }

  mutable DynamicOccurrence* target_ = nullptr;  // cleared even in a const handle
};

/// The part of `DynamicEvent` that does not depend on the arguments.
class DynamicEventBase : public EventOriginator {
public:
  /// Whether any occurrence is pending and not suspended.
  [[nodiscard]] bool isActive() const final;
  /// The time until the earliest occurrence, or infinity. It looks at each of them.
  [[nodiscard]] Time getRest() const final;
  void setPriority(int priority) final;

  /// How many occurrences are pending, suspended ones included.
  [[nodiscard]] std::size_t count() const { return count_; }
  /// Cancels every occurrence.
  void reset();

protected:
  using EventOriginator::EventOriginator;

  /// When an occurrence made now with `delay` is due; infinity if there should be none.
  [[nodiscard]] Time dueAfter(Time delay) const {
    const Time at = timeAfter(delay);
    return elementPhase() == ElementPhase::stopped ? Time::infinity() : at;
  }
  [[nodiscard]] Pool& pool() const { return island().scheduler->pool(); }
  void adopt(DynamicOccurrence& occurrence, Time at);

  template <class Visit>
  void forEachOccurrence(Visit visit) const {
    for (Ring* link = occurrences_.next(); link != &occurrences_; link = link->next()) {
      visit(static_cast<DynamicOccurrence&>(*link));
    }
  }

private:
  friend class DynamicOccurrence;

  void onStart() final;
  void onFire() final {}  // its occurrences have timers of their own
  void onStop() final;

  Ring occurrences_;
  std::size_t count_ = 0;
  std::size_t suspended_ = 0;
};

}  // namespace skerry::detail
