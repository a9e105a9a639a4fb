#pragma once

#include <functional>
#include <skerry/agent.hpp>
#include <skerry/blocks/schedule.hpp>
#include <skerry/event_originator.hpp>

namespace skerry::blocks::internal {

/// Tells its owner which entry of a schedule holds, at the start and at each change.
class ScheduleFollower final : public EventOriginator {
public:
  ScheduleFollower(Agent* owner, Timetable timetable, std::function<void(std::size_t)> onEntry);

  void stop() { cancel(); }

private:
  void onStart() override;
  void onFire() override;
  Time timeOfChange(std::int64_t number);
  [[nodiscard]] Time timeOfEntry(std::int64_t cycle, std::size_t index) const;

  Timetable timetable_;
  std::function<void(std::size_t)> onEntry_;
  Date firstDay_;          // of cycle 0, if it goes by the calendar
  std::int64_t next_ = 0;  // counts the changes through all cycles
  std::int64_t cycle_ = -1;
  std::vector<Time> times_;  // of the changes in that cycle
};

}  // namespace skerry::blocks::internal
