#include <fmt/core.h>

#include <skerry/event_originator.hpp>

#include "firing.hpp"

namespace skerry {

EventOriginator::EventOriginator(detail::AgentBase* owner, const Name& name)
    : AgentPart{owner, name} {
  elementAwaitStart();
}

EventOriginator::~EventOriginator() {
  if (watching_) detail::ModelTree::unwatchOwner(*this);
}

void EventOriginator::scheduleAnew(Time delay) {
  const Time at = timeAfter(delay);
  if (isLive()) return timer_.set(*this, island(), at);
  if (!isRemoved()) timer_.hold(at);
}

[[gnu::noinline]] void EventOriginator::endFailedFiring() {
  if (isEvent_) static_cast<Event*>(this)->goOnAfterFailure();
  timer_.endFiring();
}

void EventOriginator::setPriority(int priority) {
  if (std::exchange(priority_, priority) != priority) timer_.requeue(*this, island());
}

void EventOriginator::watchOwner() {
  if (!watching_) detail::ModelTree::watchOwner(*this);
  watching_ = true;
}

Rate EventOriginator::checked(Rate rate) const {
  // Above this, rounding the waits to whole nanoseconds would distort the process.
  constexpr Rate highest = perSecond(1e7);
  if (rate <= highest) return rate;
  refuse(rate > highest ? fmt::format("the rate {} is too high for a clock of nanoseconds; keep it "
                                      "to 1e7 a second",
                                      rate.toString())
                        : "its rate is not a number (NaN); check the arithmetic that produced it");
}

void EventOriginator::elementStart() {
  const auto [before, count] = detail::ModelTree::linesOf(elementOwner());
  linesBefore_ = before;
  ownerLines_ = count & 0x7FU;
  timer_.release(*this, island());
  onStart();
}

void EventOriginator::elementStop() {
  timer_.stop();
  onStop();
}

}  // namespace skerry
