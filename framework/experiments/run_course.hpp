#pragma once

#include <functional>
#include <skerry/run_main.hpp>

namespace skerry::detail {

/// Throws an `OptionError` that names `option` if `point` lies before the start.
Time modelTimeOf(const Until& point, std::string_view option, const Options& options);

/// The model time that a run covers: a warm-up, at whose end the statistics are reset, and the
/// rest.
class RunCourse {
public:
  /// Throws `OptionError` if the times do not fit each other or the start.
  RunCourse(const Options& options, const Until& warmUp, const Until& until);

  /// Has `runUntil` drive the simulation to the end. After an interrupt, another call goes on.
  /// A run that has nothing left to measure after its warm-up is an `Error`.
  RunEnd run(Simulation& simulation, const std::function<RunEnd(Time)>& runUntil);

  [[nodiscard]] Time warmUp() const { return warmUp_; }
  [[nodiscard]] Time end() const { return end_; }
  [[nodiscard]] bool isWarmingUp() const { return warmingUp_; }

private:
  Time warmUp_;
  Time end_;
  bool warmingUp_ = warmUp_ > Time{};
};

}  // namespace skerry::detail
