#include "run_views.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <skerry/error.hpp>

#include "model_check.hpp"
#include "result_folder.hpp"
#include "trace/trace_filter.hpp"

namespace skerry::detail {
namespace {

namespace fs = std::filesystem;

std::string cannotWrite(const fs::path& file, std::string_view cause) {
  return fmt::format("cannot write {}: {}", file.string(), cause);
}

// It may also be a pipe or a device.
bool holdsSomething(const fs::path& file) {
  return fs::is_regular_file(file) && !fs::is_empty(file);
}

std::ofstream claimFile(const fs::path& file, const Experiment& experiment, bool isResumed) {
  if (file.empty()) return {};
  if (isResultFile(file, experiment.out))
    throw OptionError{cannotWrite(file, "that name is taken by the results of --out")};
  std::ofstream stream{file, std::ios::app | std::ios::binary};
  if (!stream) throw OptionError{cannotWrite(file, std::generic_category().message(errno))};
  if (experiment.earlierResults != EarlierResults::overwrite && !isResumed &&
      holdsSomething(file)) {
    throw OptionError{
        cannotWrite(file, "it exists already; choose another name, or give --overwrite")};
  }
  return stream;
}

}  // namespace

RunViews::RunViews(const Study& study, bool isResumed) : experiment_{&study.experiment} {
  const Experiment& experiment = study.experiment;
  checkFilter(experiment.traceOptions);
  if (const Time from = experiment.traceOptions.from; from > study.course.end()) {
    throw OptionError{fmt::format("the trace would begin at {}, after the run ends at {}", from,
                                  study.course.end())};
  }
  traceFile_ = claimFile(experiment.trace, experiment, isResumed);
  diagramFile_ = claimFile(experiment.diagram, experiment, isResumed);
  if (std::error_code unlike; fs::equivalent(experiment.trace, experiment.diagram, unlike))
    throw OptionError{"--trace and --diagram need a file each"};
}

void RunViews::attach(Simulation& simulation) {
  if (!experiment_->out.empty() || diagramFile_.is_open()) diagram_.emplace(simulation);
  if (!traceFile_.is_open()) return;
  refuseUnknownSettings(simulation);  // while the earlier trace is still there
  TraceOptions options = experiment_->traceOptions;
  options.overwrite = true;
  trace_.emplace(simulation, experiment_->trace, options);
}

void RunViews::collect(StoredRun& run) {
  if (diagram_) {
    const Picture picture = diagram_->picture();
    diagram_.reset();
    run.picture = picture.toJson();
    if (diagramFile_.is_open()) writeDiagram(picture);
  }
  if (trace_) {
    trace_->close();
    run.sequence = trace_->excerptJson();
    run.unusedTracePaths = trace_->unusedPaths();
  }
}

void RunViews::salvage(StoredRun& run) {
  try {
    collect(run);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
}

void RunViews::writeDiagram(const Picture& picture) {
  const fs::path& file = experiment_->diagram;
  if (holdsSomething(file)) fs::resize_file(file, 0);
  if (!(diagramFile_ << picture.toDot() << std::flush))
    throw Error{cannotWrite(file, std::generic_category().message(errno))};
}

}  // namespace skerry::detail
