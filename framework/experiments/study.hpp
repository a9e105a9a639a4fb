#pragma once

#include <skerry/experiment.hpp>

#include "network/identity.hpp"
#include "run_course.hpp"

namespace skerry::detail {

/// An experiment on one model, checked and counted. Its runs are numbered from 0: all scenarios of
/// the first replication, then all of the second, and so on.
struct Study {
  /// Throws `OptionError`.
  Study(Experiment plan, std::string modelName, std::function<void(Simulation&)> buildModel);

  [[nodiscard]] std::uint64_t runs() const { return replications * scenarios; }
  [[nodiscard]] std::size_t scenarioOf(std::uint64_t run) const { return run % scenarios; }
  [[nodiscard]] std::uint64_t replicationOf(std::uint64_t run) const {
    return experiment.options.replication + (run / scenarios);
  }
  /// The program and all settings that decide the result of a run.
  [[nodiscard]] Identity identity() const;

  Experiment experiment;
  std::string name;
  std::function<void(Simulation&)> build;
  RunCourse course;
  std::size_t scenarios;
  /// With a precision, the most.
  std::uint64_t replications;
  int jobs;
  /// For a model program: the commands that repeat all of it, and one run.
  std::optional<std::string> command;
  std::function<std::string(const ExperimentRun&)> commandOf;
};

/// The value of each swept parameter in a scenario.
std::map<std::string, ParameterValue> parametersOf(const std::vector<Sweep>& sweeps,
                                                   std::size_t scenario);

}  // namespace skerry::detail
