#include <skerry/blocks/delay.hpp>

namespace skerry::blocks::internal {

DelayBase::DelayBase(Agent* parent, const Name& name, bool hasTime, std::int64_t capacity)
    : Block{parent, name},
      capacity_{atLeast(1, capacity, "capacity")},
      done_{this, "done",
            [this](Slot slot) { end(slot, slot < work_.size() && work_[slot].ejected); }} {
  if (!hasTime) refuse("it needs a `.time`");
  if (capacity != unlimited) utilisation_.emplace(this);
}

StatisticSummary DelayBase::Utilisation::summary() const {
  return delay_->occupancy.summary().scaled(1 / static_cast<double>(delay_->capacity_));
}

double DelayBase::utilisation() const { return utilisation_ ? utilisation_->summary().mean() : 0; }

void DelayBase::startOneOfMany(Slot slot, Time time) { done_.create(time, slot); }

void DelayBase::startInterruptible(Slot slot, Time time) {
  entered.add();
  ++running_;
  entryFor(work_, slot) = {.end = done_.create(time, slot), .time = time};
}

// An item that is done at this instant is left to finish.
bool DelayBase::canInterrupt(Slot slot) const {
  return !work_[slot].ejected && work_[slot].end.getRest() != Time{};
}

void DelayBase::interrupt(Slot slot, WhenPreempted rule) {
  Work& work = work_[slot];
  if (work.interruptions++ == 0) work.rest = work.end.getRest();
  work.end.reset();
  if (rule == WhenPreempted::restart) work.rest = work.time;
  if (rule == WhenPreempted::eject) {
    work.ejected = true;
    work.end = done_.create(Time{}, slot);
  }
}

void DelayBase::carryOn(Slot slot) {
  Work& work = work_[slot];
  if (--work.interruptions == 0) work.end = done_.create(work.rest, slot);
}

}  // namespace skerry::blocks::internal
