#include <algorithm>
#include <limits>
#include <skerry/error.hpp>

#include "schedule_follower.hpp"

namespace skerry::blocks::internal {

void Timetable::check() const {
  if (size() == 0) throw Error{"a schedule needs at least one entry"};
  if (std::ranges::adjacent_find(times, std::greater_equal{}) != times.end() ||
      std::ranges::adjacent_find(dates, std::greater_equal{}) != dates.end()) {
    throw Error{
        "each entry of a schedule must be later than the one before; a day begins at midnight, and "
        "a week on Monday"};
  }
  if (!times.empty() && (times.front() < Time{} || times.back() >= period)) {
    throw Error{"the times of a schedule must be 0s or more, and less than its period of " +
                period.toString()};
  }
}

ScheduleFollower::ScheduleFollower(Agent* owner, Timetable timetable,
                                   std::function<void(std::size_t)> onEntry)
    : EventOriginator{owner, "schedule"},
      timetable_{std::move(timetable)},
      onEntry_{std::move(onEntry)} {
  // An entry holds from its first instant, for all that happens then.
  setPriority(std::numeric_limits<int>::max());
}

// A cycle is followed from the one before the present, whose last entry may still hold.
void ScheduleFollower::onStart() {
  const Date today{getAgent().date().calendarDay()};
  if (timetable_.kind == Timetable::Kind::daily) {
    firstDay_ = today + CalendarDays{-1};
  } else if (timetable_.kind == Timetable::Kind::weekly) {
    firstDay_ = today + CalendarDays{-6 - static_cast<int>(today.weekday().iso_encoding())};
  } else if (timetable_.period.isFinite()) {
    next_ = getAgent().now().nanoseconds() / timetable_.period.nanoseconds() *
            std::ssize(timetable_.times);
  }
  onFire();
}

// A local time that the clocks skip counts as a later one, which must not delay the next entries.
Time ScheduleFollower::timeOfChange(std::int64_t number) {
  const auto count = static_cast<std::int64_t>(timetable_.size());
  if (const std::int64_t cycle = number / count; std::exchange(cycle_, cycle) != cycle) {
    times_.resize(timetable_.size());
    Time next = Time::infinity();
    for (std::size_t index = times_.size(); index-- > 0;) {
      times_[index] = next = std::min(next, timeOfEntry(cycle, index));
    }
  }
  return times_[static_cast<std::size_t>(number % count)];
}

Time ScheduleFollower::timeOfEntry(std::int64_t cycle, std::size_t index) const {
  if (!timetable_.period.isFinite()) {
    if (cycle > 0) return Time::infinity();
    return timetable_.dates.empty() ? timetable_.times[index]
                                    : getAgent().timeOf(timetable_.dates[index]);
  }
  if (timetable_.kind == Timetable::Kind::times) {
    return (timetable_.period * (cycle - 1)) + timetable_.times[index];
  }
  const std::chrono::nanoseconds offset{timetable_.times[index].nanoseconds()};
  const auto day = std::chrono::floor<std::chrono::days>(offset);
  const std::int64_t days =
      (cycle * (timetable_.kind == Timetable::Kind::weekly ? 7 : 1)) + day.count();
  return getAgent().timeOf(
      Date{(firstDay_ + CalendarDays{static_cast<int>(days)}).calendarDay(), offset - day});
}

void ScheduleFollower::onFire() {
  const Time now = getAgent().now();
  while (timeOfChange(next_) <= now) ++next_;
  schedule(timeOfChange(next_) - now);
  if (next_ > 0) onEntry_(static_cast<std::size_t>(next_ - 1) % timetable_.size());
}

}  // namespace skerry::blocks::internal
