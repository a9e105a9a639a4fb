#include <skerry/event_rate.hpp>

namespace skerry {

EventRate::EventRate(detail::AgentBase* owner, const Name& name, Rate rate, detail::Action action)
    : Event{owner, name, std::move(action)}, rate_{checked(rate)}, random_{ownStream()} {}

void EventRate::follow(std::function<Rate()> function) {
  if (!function) refuse("the function for its rate is empty");
  function_ = std::move(function);
  watchOwner();
}

Time EventRate::draw() {
  if (function_) rate_ = checked(read_.track(*this, function_));
  return random_.exponential(rate_);
}

Time EventRate::delayAfterFiring() {
  if (function_) rate_ = {};  // so that a later change revives it, should the function throw now
  return draw();
}

void EventRate::onOwnerChange() {
  if (!isListening()) return;
  const Rate rate = checked(read_.track(*this, function_));
  // The function may have stopped the event.
  if (isListening() && std::exchange(rate_, rate) != rate) schedule(random_.exponential(rate));
}

}  // namespace skerry
