#include <skerry/event_condition.hpp>

namespace skerry {

void EventCondition::follow(std::function<bool()> condition) {
  if (!condition) refuse("its condition is empty; give it a function");
  condition_ = std::move(condition);
  watchOwner();
}

Time EventCondition::test() {
  waiting_ = !read_.track(*this, condition_);
  return waiting_ ? Time::infinity() : Time{};
}

void EventCondition::onOwnerChange() {
  if (!waiting_ || !isListening()) return;
  const Time delay = test();
  if (isListening()) return schedule(delay);
  waiting_ = true;  // the condition has stopped the event
}

}  // namespace skerry
