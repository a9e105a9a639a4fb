// What happens when a timer is due. It is inline so that the scheduler's loop calls an event's
// action with no frame between.
#pragma once

#include <skerry/event.hpp>

namespace skerry {

[[gnu::always_inline]] void Event::act() {
  firing_ = true;
  if (!action_) __builtin_unreachable();
  action_();
  firing_ = false;
  if (timer_.isInHand()) [[unlikely]] {
    scheduleNext();
  }
}

[[gnu::always_inline]] void EventOriginator::expire() {
  try {
    if (isEvent_) [[likely]] {
      static_cast<Event*>(this)->act();
    } else {
      onFire();
      timer_.endFiring();
    }
  } catch (...) {
    endFailedFiring();
    throw;
  }
  elementOwner().onChange();
}

}  // namespace skerry
