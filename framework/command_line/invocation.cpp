#include "invocation.hpp"

#include <skerry/error.hpp>

namespace skerry::detail {

Experiment experimentOf(const Invocation& call) {
  if (call.resume && call.overwrite) {
    throw OptionError{"--resume keeps earlier results and --overwrite replaces them; give one"};
  }
  const TraceOptions& filter = call.traceOptions;
  if (call.trace.empty() &&
      (!filter.paths.empty() || filter.from != Time{} || filter.until.isFinite())) {
    throw OptionError{"--trace-path, --trace-from and --trace-until need --trace FILE"};
  }
  Experiment experiment{.options = call.options,
                        .until = call.until,
                        .warmUp = call.warmUp,
                        .replications = call.replications,
                        .precision = call.precision,
                        .jobs = call.jobs,
                        .out = call.out,
                        .trace = call.trace,
                        .traceOptions = call.traceOptions,
                        .diagram = call.diagram};
  for (const SweepSetting& setting : call.sweeps) experiment.sweeps.push_back(setting.sweep);
  if (call.resume) experiment.earlierResults = EarlierResults::resume;
  if (call.overwrite) experiment.earlierResults = EarlierResults::overwrite;
  return experiment;
}

}  // namespace skerry::detail
