#pragma once

#include <memory>
#include <skerry/simulation.hpp>
#include <string>
#include <vector>

namespace skerry {

namespace detail {
class TraceOutput;
class Watchers;
}  // namespace detail

/// What goes into a trace.
struct TraceOptions {
  // NOLINTBEGIN(readability-redundant-member-init): see `Options`

  /// Only these agents, ports or events, and all that is in them; with none, the whole model.
  /// `[*]` stands for any index.
  std::vector<std::string> paths{};
  /// Only this stretch of model time, with both its ends.
  Time from{};
  Time until = Time::infinity();
  /// Without this, a file that holds something already is refused.
  bool overwrite = false;

  // NOLINTEND(readability-redundant-member-init)
};

/// Writes a run's events and messages to a file that Perfetto opens. That changes no result, and
/// the file is the same in every layout.
///
/// Make it between run calls; it may outlive the simulation, which can have one at a time. If the
/// file cannot be written, the run call stops with an `Error`.
class Trace {
public:
  /// Throws an `OptionError` if the options are wrong, or the file cannot be made.
  Trace(Simulation& simulation, const std::string& file, const TraceOptions& options = {});
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  /// Closes it, but cannot report a failure.
  ~Trace();

  /// Ends the trace, and throws an `Error` if any of it could not be written.
  void close();

  /// The beginning of the trace, as JSON for a sequence chart.
  [[nodiscard]] std::string excerptJson() const;
  /// Those of the options' paths for which nothing has been traced.
  [[nodiscard]] std::vector<std::string> unusedPaths() const;

private:
  std::shared_ptr<detail::Watchers> watchers_;
  std::shared_ptr<detail::TraceOutput> output_;
};

}  // namespace skerry
