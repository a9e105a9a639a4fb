#include <algorithm>
#include <skerry/detail/dynamic_event_base.hpp>

namespace skerry::detail {

int DynamicOccurrence::priority() const { return event_->priority(); }

const ModelElement& DynamicOccurrence::element() const { return *event_; }

void DynamicOccurrence::prefetchBeyond() const { event_->prefetchOwner(); }

Time DynamicOccurrence::getRest() const { return timer_.rest(event_->elementOwner().now()); }

void DynamicOccurrence::scheduleAt(Time at) {
  if (event_->isLive()) return timer_.set(*this, event_->island(), at);
  timer_.hold(at);
}

void DynamicOccurrence::detach() {
  leave();
  --event_->count_;
  if (rest_ != Time::infinity()) --event_->suspended_;
  while (!handles_.isAlone()) {
    auto& handle = static_cast<OccurrenceHandle&>(*handles_.next());
    handle.target_ = nullptr;
    handle.leave();
  }
}

void DynamicOccurrence::expire() {
  AgentBase& owner = event_->elementOwner();
  detach();
  end(*event_, true);
  owner.onChange();
}

void DynamicOccurrence::reset() {
  detach();
  end(*event_, false);
}

void DynamicOccurrence::suspend() {
  if (!isActive()) return;
  rest_ = getRest();
  ++event_->suspended_;
  timer_.cancel();
}

void DynamicOccurrence::resume() {
  if (rest_ == Time::infinity()) return;
  const Time at = event_->dueAfter(rest_);
  if (at == Time::infinity()) return reset();
  rest_ = Time::infinity();
  --event_->suspended_;
  scheduleAt(at);
}

bool DynamicEventBase::isActive() const {
  return count_ > suspended_ && elementPhase() != ElementPhase::stopped;
}

Time DynamicEventBase::getRest() const {
  Time least = Time::infinity();
  forEachOccurrence([&](const DynamicOccurrence& one) { least = std::min(least, one.getRest()); });
  return least;
}

void DynamicEventBase::setPriority(int priority) {
  if (priority == this->priority()) return;
  EventOriginator::setPriority(priority);
  forEachOccurrence([this](DynamicOccurrence& one) { one.timer_.requeue(one, island()); });
}

void DynamicEventBase::reset() {
  while (!occurrences_.isAlone()) static_cast<DynamicOccurrence*>(occurrences_.next())->reset();
}

void DynamicEventBase::adopt(DynamicOccurrence& occurrence, Time at) {
  occurrence.join(occurrences_);
  ++count_;
  occurrence.scheduleAt(at);
}

void DynamicEventBase::onStart() {
  forEachOccurrence([this](DynamicOccurrence& one) { one.timer_.release(one, island()); });
}

// The arguments stay until the event is destroyed, because their destructors are user code.
void DynamicEventBase::onStop() {
  forEachOccurrence([](DynamicOccurrence& one) { one.timer_.cancel(); });
}

}  // namespace skerry::detail
