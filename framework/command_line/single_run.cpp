#include "single_run.hpp"

#include <fmt/core.h>

#include <skerry/error.hpp>

#include "exit_status.hpp"
#include "network/network_cluster.hpp"
#include "network/roles.hpp"
#include "report_json.hpp"
#include "report_table.hpp"
#include "run_files.hpp"
#include "run_pace.hpp"
#include "run_watch.hpp"
#include "settings.hpp"

namespace skerry::detail {
namespace {

using Clock = std::chrono::steady_clock;

class SingleRun {
public:
  SingleRun(const ModelProgram& program, const Invocation& call, ProgressLine& progress,
            NetworkCluster* cluster)
      : program_{&program},
        call_{&call},
        progress_{&progress},
        cluster_{cluster},
        files_{program, call},
        simulation_{progress.withErasingSink(call.options)} {
    if (cluster != nullptr) lead(simulation_, *cluster);
    program.build(simulation_);
    files_.attach(simulation_);
    simulation_.start();
    pace_.emplace(simulation_, call, RunCourse{call.options, call.warmUp, call.until});
    files_.begin();
  }
  ~SingleRun() { progress_->erase(); }

  int runAndPrint(const ResultOutput& output) {
    // It lasts until the results are out, so that a late signal does not cut them short.
    const RunWatch watch{handlers()};
    const RunReport report = runOrSaveFailure(watch);
    const std::string results = call_->json ? toJson(report) : toTable(report, call_->show);
    std::vector<std::string> untraced;
    try {
      untraced = files_.finish(report);
    } catch (const Error&) {
      output.write(results);  // a full disk must not cost the run
      throw;
    }
    output.write(call_->json ? results : results + whereResultsAre(*call_));
    complainOfUntraced(program_->name, untraced);
    complainOfUnused(program_->name, *call_, report.results.unusedParameters);
    if (pace_->course().isWarmingUp())
      complain(program_->name, "it was stopped in its warm-up, so the figures are of that");
    if (pace_->isCutShort()) {
      complain(program_->name, fmt::format("the recording was cut short; it has been replayed up "
                                           "to its last whole record, at {}",
                                           simulation_.now()));
    }
    if (report.partial && watch.signal() != 0) return exit_status::interruptedBy(watch.signal());
    return report.results.unusedParameters.empty() ? exit_status::finished : exit_status::wrongCall;
  }

private:
  RunWatch::Handlers handlers() {
    RunWatch::Handlers handlers;
    handlers.onSignal = [this](int) { simulation_.interrupt(); };
    handlers.onSlowStop = [this] {
      const auto erased = progress_->erase();
      complain(program_->name,
               "still stopping; a second Ctrl-C quits at once, and loses the results");
    };
    if (ProgressLine::isPossible()) handlers.onTick = [this] { simulation_.interrupt(); };
    if (cluster_ != nullptr) handlers.remoteSignal = [this] { return cluster_->requestedStop(); };
    return handlers;
  }

  RunReport runOrSaveFailure(const RunWatch& watch) {
    try {
      return run(watch);
    } catch (const Error& fault) {
      files_.finishFailed(fault.what());
      throw;
    }
  }

  RunReport run(const RunWatch& watch) {
    const auto begin = Clock::now();
    const RunCourse& course = pace_->course();
    bool partial = false;
    while (!partial && pace_->run() == RunEnd::interrupted) {
      partial = watch.signal() != 0;
      if (!ProgressLine::isPossible()) continue;
      const Progress soFar{simulation_.now(), course.end(), simulation_.eventCount(),
                           Clock::now() - begin};
      progress_->show(partial ? "stopping" : describe(soFar));  // this also covers the echo, ^C
    }
    const Seconds wall = Clock::now() - begin;
    progress_->erase();
    pace_->end();
    return {simulation_.results(),
            call_->options.seed,
            call_->options.replication,
            wall,
            partial || pace_->isCutShort(),
            simulation_.spread(),
            pace_->worstLag(),
            course.isWarmingUp() ? Time{} : course.warmUp()};
  }

  const ModelProgram* program_;
  const Invocation* call_;
  ProgressLine* progress_;
  NetworkCluster* cluster_;
  RunFiles files_;
  Simulation simulation_;
  std::optional<RunPace> pace_;
};

}  // namespace

int runOnce(const ModelProgram& program, const Invocation& call, const ResultOutput& output,
            ProgressLine& progress, NetworkCluster* cluster) {
  return SingleRun{program, call, progress, cluster}.runAndPrint(output);
}

}  // namespace skerry::detail
