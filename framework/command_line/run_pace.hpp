#pragma once

#include <algorithm>
#include <optional>
#include <skerry/real_time.hpp>
#include <skerry/recording.hpp>

#include "experiments/run_course.hpp"
#include "invocation.hpp"

namespace skerry::detail {

/// How a program's run is driven: at full speed, in real time or from a recording.
class RunPace {
public:
  RunPace(Simulation& simulation, const Invocation& call, RunCourse course);

  /// After an interrupt, another call goes on.
  RunEnd run();
  /// Completes the recording, if there is one.
  void end();

  /// Whether it has replayed all of a recording that has no end.
  [[nodiscard]] bool isCutShort() const {
    return replay_ && replay_->wasCutShort() && simulation_->now() >= replay_->end();
  }
  [[nodiscard]] std::optional<Time> worstLag() const {
    return realTime_ ? std::optional{std::max(warmUpLag_, realTime_->lag().worst)} : std::nullopt;
  }
  [[nodiscard]] const RunCourse& course() const { return course_; }

private:
  RunEnd runUntil(Time until);

  Simulation* simulation_;
  RunCourse course_;
  RealTimeOptions pace_;
  Time warmUpLag_;
  std::optional<RealTime> realTime_;
  std::optional<InputReplay> replay_;
  std::optional<InputRecorder> recorder_;
};

}  // namespace skerry::detail
