#include <algorithm>
#include <skerry/blocks/source.hpp>

#include "schedule_follower.hpp"

namespace skerry::blocks::internal {

SourceBase::SourceBase(Agent* parent, const Name& name, Timing timing)
    : Block{parent, name}, timing_{std::move(timing)} {
  const std::array given{timing_.rate.has_value(), static_cast<bool>(timing_.interarrival),
                         !timing_.schedule.empty()};
  if (std::ranges::count(given, true) > 1) {
    refuse("give it only one of `.rate`, `.interarrival` and `.schedule`");
  }
  if (timing_.first && !timing_.interarrival) refuse("`.first` needs `.interarrival`");
  notNegative(timing_.first.value_or(Time{}), "first arrival");
  atLeast(0, timing_.limit, "limit");
  checkRate(timing_.rate.value_or(Rate{}));
  for (const Rate rate : timing_.schedule.values()) checkRate(rate);
  if (timing_.schedule.empty() || timing_.limit == 0) return;
  // A Poisson process has no memory, so drawing anew at each step is exact.
  follower_ = std::make_unique<ScheduleFollower>(this, timing_.schedule.timetable(),
                                                 [this](std::size_t entry) {
                                                   timing_.rate = timing_.schedule.values()[entry];
                                                   arrivals_.scheduleNext();
                                                 });
}

SourceBase::~SourceBase() = default;

void SourceBase::checkRate(Rate rate) const {
  if (!(rate >= Rate{} && rate <= perSecond(1e7))) {
    refuse("its rate is " + rate.toString() + ", and must be from 0 to 10 million a second");
  }
}

void SourceBase::inject(std::int64_t count) {
  for (atLeast(0, count, "number of items"); count > 0; --count) emit();
}

void SourceBase::Arrivals::scheduleNext() {
  auto& source = getAgent<SourceBase>();
  const Timing& timing = source.timing_;
  if (timing.limit == 0) {
    if (source.follower_) source.follower_->stop();
  } else if (timing.interarrival) {
    schedule(
        source.notNegative(timing.interarrival(nullptr, source.random()), "interarrival time"));
  } else if (timing.rate) {
    schedule(source.random().exponential(*timing.rate));
  }
}

void SourceBase::Arrivals::onStart() {
  const Timing& timing = getAgent<SourceBase>().timing_;
  if (timing.first && timing.limit > 0) return schedule(*timing.first);
  scheduleNext();
}

[[gnu::flatten]] void SourceBase::Arrivals::onFire() {
  auto& source = getAgent<SourceBase>();
  Timing& timing = source.timing_;
  try {
    std::int64_t count =
        timing.batch ? source.atLeast(0, timing.batch(nullptr, source.random()), "batch") : 1;
    for (; count > 0 && timing.limit > 0; --count) {
      --timing.limit;
      source.emit();
    }
  } catch (...) {
    scheduleNext();  // as a rate event does, so that the model can run on
    throw;
  }
  scheduleNext();
}

}  // namespace skerry::blocks::internal
