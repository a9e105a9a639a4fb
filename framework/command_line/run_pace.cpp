#include "run_pace.hpp"

#include <skerry/error.hpp>

namespace skerry::detail {

RunPace::RunPace(Simulation& simulation, const Invocation& call, RunCourse course)
    : simulation_{&simulation}, course_{course} {
  if (!call.replay.empty()) {
    if (call.realTime || !call.record.empty()) {
      throw OptionError{
          "--replay runs at full speed with no new input; leave out --real-time and --record"};
    }
    replay_.emplace(simulation, call.replay);
  }
  if (call.realTime) {
    pace_ = {*call.realTime, course.isWarmingUp() ? course.warmUp() : course.end()};
    realTime_.emplace(simulation, pace_);
  }
  if (!call.record.empty()) recorder_.emplace(simulation, call.record);
}

RunEnd RunPace::run() {
  return course_.run(*simulation_, [this](Time until) { return runUntil(until); });
}

RunEnd RunPace::runUntil(Time until) {
  if (replay_) return replay_->run(until);
  if (!realTime_) return simulation_->runUntil(until);
  if (std::exchange(pace_.until, until) != until) {
    warmUpLag_ = realTime_->lag().worst;
    realTime_.emplace(*simulation_, pace_);
  }
  return realTime_->run();
}

void RunPace::end() {
  if (recorder_) recorder_->close();
}

}  // namespace skerry::detail
