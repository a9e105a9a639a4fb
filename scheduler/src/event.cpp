#include <skerry/event.hpp>

namespace skerry {

Event::Event(detail::AgentBase* owner, const Name& name, detail::Action action)
    : EventOriginator{owner, name}, action_{std::move(action.call)} {
  if (!action_) refuse("its action is empty; give it a function");
  isEvent_ = true;
}

void Event::restartAnew(Time delay) {
  if (delay < Time{}) elementRefuseNegative(delay);
  state_ = State::running;
  atStart_ = AtStart::asItStands;
  timer_.endFiring();
  scheduleAnew(delay);
}

void Event::reset() {
  restartAnew(Time::infinity());
  state_ = State::stopped;
}

void Event::restart() {
  checkRestartable();
  if (isLive()) return restartAfter(restartDelay());
  // Functions are not read yet, because the owner may still be under construction.
  restartAnew(Time::infinity());
  atStart_ = AtStart::restart;
}

void Event::suspend() {
  if (firing_) return reset();
  if (state_ != State::running) return;
  rest_ = getRest();
  timer_.stop();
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

void Event::goOnAfterFailure() {
  try {
    if (std::exchange(firing_, false) && timer_.isInHand()) scheduleNext();
  } catch (...) {  // NOLINT(bugprone-empty-catch): the action's exception is the one to report
  }
}

[[gnu::noinline]] void Event::scheduleNext() {
  const Time delay = delayAfterFiring();
  if (timer_.isInHand()) restartAfter(delay);  // or else a function has reset or restarted it
}

}  // namespace skerry
