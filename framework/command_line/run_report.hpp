#pragma once

#include <fmt/core.h>

#include <optional>
#include <skerry/run_results.hpp>
#include <skerry/spread.hpp>
#include <string>

namespace skerry::detail {

/// All that is printed about one run.
struct RunReport {
  RunResults results;
  std::uint64_t seed = 0;
  std::uint64_t replication = 0;
  /// The real time of the run, without building and starting the model.
  Seconds wall{};
  /// Whether a signal stopped the run before its end.
  bool partial = false;
  RunSpread spread;
  /// Of a run in real time.
  std::optional<Time> worstLag;
  /// When the statistics were reset, or 0.
  Time warmUp;

  [[nodiscard]] bool hasIslands() const {
    return spread.actors.size() > 1 || (!spread.actors.empty() && spread.actors[0].islands > 1);
  }
  [[nodiscard]] std::string fingerprint() const {
    return fmt::format("{:016x}", results.fingerprint);
  }
};

}  // namespace skerry::detail
