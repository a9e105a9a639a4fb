#include "invocation.hpp"

#include <skerry/error.hpp>

#include "experiments/run_course.hpp"

namespace skerry::detail {

Experiment experimentOf(const Invocation& call) {
  if (call.resume && call.overwrite) {
    throw OptionError{"--resume keeps earlier results and --overwrite replaces them; give one"};
  }
  const TraceOptions filter{.paths = call.tracePaths,
                            .from = modelTimeOf(call.traceFrom, "--trace-from", call.options),
                            .until = modelTimeOf(call.traceUntil, "--trace-until", call.options)};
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
                        .traceOptions = filter,
                        .diagram = call.diagram};
  for (const SweepSetting& setting : call.sweeps) experiment.sweeps.push_back(setting.sweep);
  if (call.resume) experiment.earlierResults = EarlierResults::resume;
  if (call.overwrite) experiment.earlierResults = EarlierResults::overwrite;
  return experiment;
}

}  // namespace skerry::detail
