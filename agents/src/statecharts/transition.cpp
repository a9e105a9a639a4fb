#include <fmt/core.h>

#include <skerry/statecharts/transition.hpp>

#include "chart_step.hpp"

namespace skerry::charts {

Transition::Transition(const Name& name, Ends ends, AnyTrigger trigger,
                       CompactFunction<bool()> guard, CompactFunction<void(Any*)> action)
    : EventOriginator{&ends.source->chart().getAgent(), name},
      ends_{ends},
      trigger_{std::move(trigger)},
      guard_{std::move(guard)},
      action_{std::move(action)},
      random_{ownStream()} {
  checkEnds();
  if (const auto* after = std::get_if<After>(&trigger_)) {
    static_cast<void>(timeAfter(after->timeout));  // refuses a negative one
  } else if (auto* atRate = std::get_if<AtRate>(&trigger_)) {
    atRate->rate = checked(atRate->rate);
    if (atRate->function) watchOwner();
  } else if (isConditional()) {
    watchOwner();
  }

  Transition** link = &ends.source->firstTransition_;
  for (; *link != nullptr; link = &(*link)->next_) {
    if (ends.source->kind_ == Vertex::Kind::branch && !guard_ && !(*link)->guard_) {
      refuse(fmt::format("{} is the Otherwise of {} already; give one of them an If",
                         (*link)->path(), ends.source->vertexPath()));
    }
  }
  *link = this;
}

void Transition::checkEnds() const {
  const auto [source, target] = ends_;
  source->chart().checkUnstarted();
  if (source->kind_ == Vertex::Kind::final) {
    refuse(fmt::format("{} is final, and can have no transition; make it a State",
                       source->vertexPath()));
  }
  if (target != nullptr && &target->chart() != &source->chart()) {
    refuse(fmt::format("{} and {} are in different charts; let one chart send the other a message",
                       source->vertexPath(), target->vertexPath()));
  }
}

void Transition::arm() {
  armed_ = true;
  spent_ = false;
  wait();
}

void Transition::disarm() {
  armed_ = ready_ = false;
  cancel();
  read_.clear();
}

void Transition::wait() {
  if (auto* after = std::get_if<After>(&trigger_)) {
    const Time timeout = after->function ? after->function() : after->timeout;
    ready_ = timeout == Time{};
    if (!ready_) schedule(timeout);
  } else if (auto* atRate = std::get_if<AtRate>(&trigger_)) {
    if (atRate->function) atRate->rate = {};  // if that throws, any later rate is a change
    atRate->rate = currentRate(*atRate);
    schedule(random_.exponential(atRate->rate));
  }
}

void Transition::waitAgain() {
  if (ends_.target == nullptr || std::holds_alternative<AtRate>(trigger_)) wait();
}

void Transition::noteCompletion() {
  if (std::holds_alternative<Completed>(trigger_)) ready_ = true;
}

bool Transition::isEnabled() {
  auto* when = std::get_if<When>(&trigger_);
  if (when == nullptr) return guardHolds();
  const bool holds = read_.track(*this, [&] { return when->condition() && guardHolds(); });
  spent_ = spent_ && holds;
  return holds && !spent_;
}

bool Transition::takes(Any& message) {
  auto* on = std::get_if<MessageTrigger>(&trigger_);
  return on != nullptr && on->matches(message) && guardHolds();
}

Rate Transition::currentRate(AtRate& trigger) {
  return trigger.function ? checked(read_.track(*this, trigger.function)) : trigger.rate;
}

void Transition::onFire() { ChartStep{ends_.source->chart()}.fire(*this); }

void Transition::onOwnerChange() {
  if (!armed_) return;
  if (auto* atRate = std::get_if<AtRate>(&trigger_)) {
    const Rate rate = currentRate(*atRate);
    if (std::exchange(atRate->rate, rate) != rate) schedule(random_.exponential(rate));
  } else if (!isActive() && isEnabled()) {
    schedule(Time{});
  }
}

}  // namespace skerry::charts
