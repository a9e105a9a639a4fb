#pragma once

#include <map>
#include <optional>
#include <skerry/experiment.hpp>
#include <string>
#include <vector>

#include "launch/launch_options.hpp"

namespace skerry::detail {

struct SweepSetting {
  Sweep sweep;
  /// As it was given.
  std::string text;
};

/// What one call of a model program asks for: its defaults, then its configuration files, then its
/// command line.
struct Invocation {
  enum class Action : std::uint8_t { run, help, version, makeCredentials };

  [[nodiscard]] bool isExperiment() const {
    return replications || !precision.empty() || !sweeps.empty();
  }

  Action action = Action::run;
  /// As the shell was given it.
  std::string programPath;
  Options options;
  Until until;
  Until warmUp;
  std::optional<std::uint64_t> replications;
  std::vector<Precision> precision;
  std::vector<SweepSetting> sweeps;
  std::optional<int> jobs;
  std::string out;
  std::string trace;
  std::vector<std::string> tracePaths;
  Until traceFrom;
  Until traceUntil = Time::infinity();
  std::string diagram;
  bool resume = false;
  bool overwrite = false;
  bool json = false;
  std::vector<std::string> show;
  /// The scale, if the run is paced.
  std::optional<double> realTime;
  std::string record;
  std::string replay;
  LaunchOptions launch;
  /// For `Action::makeCredentials`.
  std::string newCredentials;
  /// What each configuration file held.
  std::vector<std::string> configTexts;
  /// For each setting and sweep that came from a file, the file and line.
  std::map<std::string, std::string> origins;
};

/// A single run is an experiment too, of one scenario and one replication.
Experiment experimentOf(const Invocation& call);

}  // namespace skerry::detail
