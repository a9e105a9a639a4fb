#pragma once

#include <skerry/agent_part.hpp>
#include <skerry/detail/timer.hpp>
#include <skerry/rate.hpp>

namespace skerry {

namespace detail {
class DynamicOccurrence;
}

/// The base of all that can be scheduled. To make a kind of your own, override `onFire` and call
/// `schedule`.
class EventOriginator : public AgentPart {
public:
  ~EventOriginator() override;

  /// Whether an occurrence is pending.
  [[nodiscard]] virtual bool isActive() const { return timer_.isActive(); }
  /// The time until the pending occurrence, or infinity.
  [[nodiscard]] virtual Time getRest() const { return timer_.rest(elementOwner().now()); }

  /// Among events at one time, a higher priority goes first. It applies to what is pending, too.
  virtual void setPriority(int priority);
  [[nodiscard]] int priority() const { return priority_; }

protected:
  EventOriginator(detail::AgentBase* owner, const Name& name);

  /// Replaces the pending occurrence by one `delay` from now. An infinite delay only cancels.
  /// Before the owner starts, it takes effect at the start.
  void schedule(Time delay) {
    if (!trySchedule(delay)) scheduleAnew(delay);
  }
  void cancel() { timer_.cancel(); }

  /// Makes `onOwnerChange` run at each `onChange()` of the owner.
  void watchOwner();

  /// Whether the owner has started, and has not been removed.
  [[nodiscard]] bool isLive() const { return elementPhase() == ElementPhase::started; }
  /// Returns `rate`, and refuses one that is NaN or too high for the clock.
  [[nodiscard]] Rate checked(Rate rate) const;

  /// The owner is starting: the place for the first `schedule`.
  virtual void onStart() {}
  /// The occurrence is due, and has been cleared. The owner's `onChange()` follows.
  virtual void onFire() = 0;
  virtual void onOwnerChange() {}
  /// The owner has been removed, and the occurrence cancelled.
  virtual void onStop() {}

  /// Now plus `delay`, which must not be negative.
  [[nodiscard]] Time timeAfter(Time delay) const {
    if (delay < Time{}) [[unlikely]] {
      elementRefuseNegative(delay);
    }
    return detail::later(elementOwner().now(), delay);
  }
  [[nodiscard]] detail::IslandState& island() const {
    return detail::ModelTree::islandOf(elementOwner());
  }

private:
  friend class detail::Timer<EventOriginator>;
  friend class detail::DynamicOccurrence;
  friend class Event;
  friend class ChangeSource;
  friend class ReadSet;

  [[nodiscard]] const ModelElement& element() const { return *this; }
  static constexpr std::ptrdiff_t hotFrom = 32;
  void prefetchOwner() const {
    detail::prefetchLines(&elementOwner(), 32 - (linesBefore_ * detail::cacheLine), ownerLines_);
  }
  void prefetchBeyond() const {}
  inline void expire();
  void endFailedFiring();

  // Returns false unless the timer's entry will do.
  [[gnu::always_inline]] bool trySchedule(Time delay) {
    if (timer_.isInHand()) [[likely]] {
      return timer_.tryRenew(delay);
    }
    const Time now = elementOwner().now();
    return detail::endsInTime(now, delay) &&
           timer_.tryPostpone(island(), detail::plainSum(now, delay));
  }
  void scheduleAnew(Time delay);

  void elementStart() final;
  void elementStop() final;
  void elementOwnerChanged() final { onOwnerChange(); }

  bool watching_ : 1 = false;
  std::uint8_t ownerLines_ : 7 = 0;
  detail::Timer<EventOriginator> timer_;
  int priority_ = 0;
  std::uint8_t linesBefore_ = 0;
  bool isEvent_ = false;
};

}  // namespace skerry
