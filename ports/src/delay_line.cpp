#include "delay_line.hpp"

#include <skerry/detail/posted_message.hpp>

namespace skerry::detail {

class DelayLine::Arrival final : public PostedMessage {
public:
  Arrival(IslandState& where, std::uint64_t number, DelayLine& line)
      : PostedMessage{where, number, line.to_}, line_{&line} {}

  void fire(Scheduler& scheduler, Time time) override {
    const Direction direction = line_->arrival_;
    const Parcel::Owned parcel = std::exchange(line_, nullptr)->take(scheduler.pool());
    const Disposal disposal{*this, scheduler};
    deliver(scheduler, time, receiver(), direction, parcel->message(), parcel->departure);
  }

  void discard(Scheduler& scheduler) noexcept override {
    if (line_ != nullptr) line_->take(scheduler.pool());
    scheduler.pool().destroy(this);
  }

  void prefetchFirst() const override {
    PostedMessage::prefetchFirst();
    prefetchLines(line_, 0, 1);
  }
  void prefetchSecond() const override {
    PostedMessage::prefetchSecond();
    prefetchLines(line_->first_, 0, 2);
  }

private:
  DelayLine* line_;
};

void DelayLine::put(Parcel::Owned parcel, IslandState& island, Time at) {
  Scheduler& scheduler = *island.scheduler;
  parcel->departure = scheduler.nextSequence(island, at);
  scheduler.pushNewest(at, scheduler.pool().create<Arrival>(island, parcel->departure, *this));
  Parcel*& end = first_ == nullptr ? first_ : last_->next;
  last_ = end = parcel.release();
}

Parcel::Owned DelayLine::take(Pool& pool) noexcept {
  Parcel::Owned oldest{std::exchange(first_, first_->next), Parcel::Deleter{&pool}};
  if (abandoned_) abandon(pool);
  return oldest;
}

void DelayLine::abandon(Pool& pool) noexcept {
  abandoned_ = true;
  if (first_ == nullptr) pool.destroy(this);
}

}  // namespace skerry::detail
