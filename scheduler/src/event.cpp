#include <skerry/event.hpp>

namespace skerry {

Event::Event(detail::AgentBase* owner, const Name& name, detail::Action action)
    : EventOriginator{owner, name}, action_{std::move(action.call)} {
  if (!action_) refuse("its action is empty; give it a function");
}

void Event::reset() {
  restartAfter(Time::infinity());
  state_ = State::stopped;
}

void Event::restart() {
  checkRestartable();
  if (isLive()) return restartAfter(restartDelay());
  // Functions are not read yet, because the owner may still be under construction.
  restartAfter(Time::infinity());
  atStart_ = AtStart::restart;
}

void Event::suspend() {
  if (firing_) return reset();
  if (state_ != State::running) return;
  rest_ = getRest();
  cancel();
  state_ = State::suspended;
}

void Event::resume() {
  if (state_ != State::suspended) return;
  schedule(rest_);
  state_ = State::running;
}

void Event::onStart() {
  if (atStart_ == AtStart::asItStands) return;
  const bool suspended = state_ == State::suspended;
  restartAfter(atStart_ == AtStart::first ? firstDelay() : restartDelay());
  if (suspended) suspend();
}

void Event::onFire() {
  state_ = State::firing;
  firing_ = true;
  if (!action_) __builtin_unreachable();
  try {
    action_();
  } catch (...) {
    try {
      scheduleNext();
    } catch (...) {  // NOLINT(bugprone-empty-catch): the action's exception is the one to report
    }
    throw;
  }
  scheduleNext();
}

void Event::scheduleNext() {
  firing_ = false;
  if (state_ != State::firing) [[likely]]
    return;
  state_ = State::running;
  if (isLive()) schedule(delayAfterFiring());
}

}  // namespace skerry
