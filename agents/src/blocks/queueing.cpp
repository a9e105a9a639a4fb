#include <cmath>
#include <skerry/blocks/queueing.hpp>

namespace skerry::blocks::internal {

QueueBase::QueueBase(Agent* parent, const Name& name, Discipline discipline, bool ranked,
                     std::int64_t capacity, WhenFull whenFull)
    : Block{parent, name},
      line_{ranked, discipline == Discipline::lifo},
      capacity_{atLeast(0, capacity, "capacity")},
      evicts_{whenFull == WhenFull::evict},
      patience_{this, "patience", [this](Deadline&& deadline) { timeOut(deadline.slot); }} {
  if (capacity == 0 && !evicts_) refuse("a capacity of 0 needs `.whenFull = WhenFull::evict`");
  patience_.setPriority(std::numeric_limits<int>::min());
}

std::function<bool()> QueueBase::roomTest() {
  if (evicts_ || capacity_ == unlimited) return {};
  return [this] { return line_.size() < capacity_; };
}

void QueueBase::check(const Terms& terms) const {
  if (std::isnan(terms.priority)) refuse("an item's priority is not a number");
  notNegative(terms.patience, "timeout");
}

void QueueBase::setDeadline(Slot slot, Time patience) {
  const auto handle = patience_.create(patience, {this, slot, {}});
  if (auto* made = handle.arguments()) {
    Deadline* deadline = entryFor(deadlines_, slot) = &std::get<0>(*made);
    deadline->handle = handle;
  }
}

void QueueBase::clearDeadline(Slot slot) {
  if (slot < deadlines_.size() && deadlines_[slot] != nullptr) {
    Patience::Handle{std::exchange(deadlines_[slot], nullptr)->handle}.reset();
  }
}

void QueueBase::evict() {
  while (line_.size() > capacity_) {
    const Slot last = line_.back();
    remove(last);
    expel(last, Expulsion::eviction);
    advance();
  }
}

void QueueBase::expectTimeout(Slot slot) {
  line_.expectRemoval(slot);
  prefetchEntry(deadlines_, slot);
  prefetchItem(slot);
}

void QueueBase::timeOut(Slot slot) {
  deadlines_[slot] = nullptr;
  leaveLine(slot);
  try {
    expel(slot, Expulsion::timeout);
  } catch (...) {
    outlet().retry();
    throw;
  }
  advance();
}

}  // namespace skerry::blocks::internal
