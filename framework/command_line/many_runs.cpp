#include "many_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <skerry/error.hpp>

#include "exit_status.hpp"
#include "experiment_table.hpp"
#include "experiments/study_run.hpp"
#include "experiments/summary_json.hpp"
#include "progress_line.hpp"
#include "repeat_command.hpp"
#include "run_files.hpp"
#include "run_watch.hpp"
#include "settings.hpp"

namespace skerry::detail {
namespace {

void refuseOptionsOfOneRun(const Invocation& call) {
  const auto refuseIf = [](bool given, std::string_view option, std::string_view advice) {
    if (!given) return;
    throw OptionError{
        fmt::format("{} is for a single run, not for --replications, --precision or --sweep; {}",
                    option, advice)};
  };
  constexpr std::string_view alone = "run one replication alone with --replication N";
  refuseIf(call.launch.join.has_value(), "--join",
           "give each host its own first --replication and --out");
  refuseIf(call.launch.processes.value_or(1) > 1, "--processes", "--jobs runs several at once");
  refuseIf(call.realTime.has_value(), "--real-time", alone);
  refuseIf(!call.record.empty(), "--record", alone);
  refuseIf(!call.replay.empty(), "--replay", "a recording is of one replication");
}

class ManyRuns {
public:
  ManyRuns(const ModelProgram& program, const Invocation& call)
      : program_{&program}, call_{&call}, study_{plan(), program.name, program.build} {
    study_.command = commandOf(program, call);
    study_.commandOf = [&](const ExperimentRun& run) { return commandOf(program, call, run); };
  }
  ~ManyRuns() { progress_.erase(); }

  int runAndPrint(const ResultOutput& output) {
    StudyRun runs{study_};
    // It lasts until the results are out, so that a late signal does not cut them short.
    const RunWatch watch{handlers(runs)};
    const Findings& findings = runs.run();
    const Seconds wall = Clock::now() - begin_;
    const ExperimentResults& results = findings.results();
    over_ = true;
    const auto erased = progress_.erase();
    output.write(call_->json
                     ? summaryJson(study_, findings, wall)
                     : toTable(study_, results, wall, call_->show) + whereResultsAre(*call_));
    complainOfShortfalls(results);
    if (results.partial) return exit_status::interruptedBy(watch.signal());
    if (results.failedRuns > 0 || std::ranges::count(results.precisionReached, false) > 0)
      return exit_status::failed;
    return results.unusedParameters.empty() ? exit_status::finished : exit_status::wrongCall;
  }

private:
  using Clock = std::chrono::steady_clock;

  Experiment plan() {
    Experiment experiment = experimentOf(*call_);
    experiment.options = progress_.withErasingSink(experiment.options);
    experiment.stop = stop_.get_token();
    experiment.onRun = [this](const ExperimentRun& run) {
      if (run.error) complainOfFailure(run);
    };
    return experiment;
  }

  RunWatch::Handlers handlers(const StudyRun& runs) {
    RunWatch::Handlers handlers;
    handlers.onSignal = [this](int) { stop_.request_stop(); };
    handlers.onSlowStop = [this] {
      const auto erased = progress_.erase();
      complain(program_->name, "still stopping; a second Ctrl-C quits at once");
    };
    if (!ProgressLine::isPossible()) return handlers;
    handlers.onTick = [this, &runs] {
      if (over_) return;
      progress_.show(describe(RunsProgress{runs.recovered(), runs.performed(), study_.runs(),
                                           !call_->precision.empty(), Clock::now() - begin_}));
    };
    return handlers;
  }

  void complainOfFailure(const ExperimentRun& run) {
    if (++failures_ > ExperimentResults::mostFailuresKept) return;
    const std::string label = scenarioLabel(study_, run.scenario);
    const auto erased = progress_.erase();
    complain(program_->name,
             fmt::format("replication {}{}{} failed: {}\n  repeat it with: {}", run.replication,
                         label.empty() ? "" : " with ", label, *run.error, study_.commandOf(run)));
  }

  void complainOfShortfalls(const ExperimentResults& results) const {
    const std::string& name = program_->name;
    complainOfUntraced(name, results.unusedTracePaths);
    complainOfUnused(name, *call_, results.unusedParameters);
    if (results.failedRuns > 0) {
      const bool isCut = results.failedRuns > results.failures.size();
      complain(name, fmt::format("{} of {} runs failed{}", results.failedRuns, results.runs,
                                 isCut ? "; only the first are shown, and runs.csv has each" : ""));
    }
    if (results.partial) {
      complain(name, call_->out.empty()
                         ? "stopped; with --out, an experiment can be resumed"
                         : "stopped; the same command with --resume does the remaining runs");
      return;
    }
    for (std::size_t i = 0; i < call_->precision.size(); ++i) {
      if (results.precisionReached[i]) continue;
      const bool isAtCap = results.replications == study_.replications;
      complain(name, fmt::format("the precision {} was not reached in {} replications; {}",
                                 call_->precision[i].toString(), results.replications,
                                 isAtCap ? "--replications sets the most"
                                         : "no run has given such a statistic"));
    }
  }

  const ModelProgram* program_;
  const Invocation* call_;
  ProgressLine progress_;
  std::stop_source stop_;
  Study study_;
  Clock::time_point begin_ = Clock::now();
  std::uint64_t failures_ = 0;
  std::atomic<bool> over_ = false;
};

}  // namespace

int runMany(const ModelProgram& program, const Invocation& call, const ResultOutput& output) {
  refuseOptionsOfOneRun(call);
  return ManyRuns{program, call}.runAndPrint(output);
}

}  // namespace skerry::detail
