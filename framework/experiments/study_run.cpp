#include "study_run.hpp"

#include <skerry/error.hpp>

#include "model_check.hpp"
#include "run_pool.hpp"

namespace skerry {
namespace detail {
namespace {

// Returns false if it was stopped.
bool runToEnd(Simulation& simulation, RunCourse course, const std::stop_token& stop) {
  const std::stop_callback interrupter{stop, [&simulation] { simulation.interrupt(); }};
  const auto runUntil = [&simulation](Time end) { return simulation.runUntil(end); };
  while (course.run(simulation, runUntil) == RunEnd::interrupted) {
    if (stop.stop_requested()) return false;
  }
  return true;
}

}  // namespace

StudyRun::StudyRun(const Study& study) : study_{&study}, findings_{study} {
  Identity identity = checkModel(study);
  if (!study.experiment.out.empty()) {
    identity.merge(study.identity());
    folder_.emplace(study, std::move(identity));
  }
  views_.emplace(study, folder_ && folder_->isResumed());
  if (!folder_) return;
  if (views_->hasFiles()) folder_->journal().forget(0);
  recovered_ = folder_->journal().recoveredCount();
}

const Findings& StudyRun::run() {
  if (folder_) folder_->begin();
  auto unfinished = runInPool(
      {.runs = study_->runs(),
       .jobs = study_->jobs,
       .perform = [this](auto number, const auto& stop) { return recoverOrPerform(number, stop); },
       .deliver =
           [this](const StoredRun& next) {
             deliver(next);
             return findings_.areEnough();
           },
       .stop = study_->experiment.stop});
  if (unfinished) {
    auto& [number, finished] = *unfinished;
    const std::uint64_t recoveredEnd = folder_ ? folder_->journal().recoveredEnd() : 0;
    for (; !finished.empty() || number < recoveredEnd; ++number) {
      if (auto waiting = finished.extract(number)) {
        deliver(waiting.mapped());
      } else if (auto earlier = recover(number)) {
        deliver(*earlier);
      }
    }
  }
  findings_.close(unfinished && findings_.results().runs < study_->runs());
  if (folder_) folder_->finish(findings_);
  return findings_;
}

std::optional<StoredRun> StudyRun::recoverOrPerform(std::uint64_t number,
                                                    const std::stop_token& stop) {
  if (auto earlier = recover(number)) return earlier;
  const ExperimentRun blank{.scenario = study_->scenarioOf(number),
                            .replication = study_->replicationOf(number)};
  StoredRun run{.number = number, .row = blank};
  try {
    if (!simulate(run, stop)) return std::nullopt;
  } catch (const std::exception& fault) {
    run.row = blank;
    run.row.error = fault.what();
  }
  // A failure may be the machine's, so a later call tries again.
  if (folder_ && !run.row.error) folder_->journal().add(run);
  ++performed_;
  return run;
}

bool StudyRun::simulate(StoredRun& run, const std::stop_token& stop) {
  Simulation simulation{study_->experiment.optionsOf(run.row.scenario, run.row.replication)};
  study_->build(simulation);
  const bool isViewed = run.number == 0;
  if (isViewed) views_->attach(simulation);
  bool ended = false;
  try {
    ended = runToEnd(simulation, study_->course, stop);
  } catch (const Error&) {
    if (isViewed) views_->salvage(run);
    throw;
  }
  if (isViewed) views_->collect(run);
  const bool withPlots = run.number < std::min(study_->scenarios, StoredRun::mostWithPlots);
  if (ended) condense(simulation.results(), withPlots, run);
  return ended;
}

std::optional<StoredRun> StudyRun::recover(std::uint64_t number) {
  return folder_ ? folder_->journal().recovered(number) : std::nullopt;
}

void StudyRun::deliver(const StoredRun& run) {
  if (folder_) folder_->addRow(run);
  if (study_->experiment.onRun) study_->experiment.onRun(run.row);
  findings_.add(run);
}

}  // namespace detail

ExperimentResults runExperiment(const Experiment& experiment, const std::string& name,
                                const std::function<void(Simulation&)>& build) {
  const detail::Study study{experiment, name, build};
  return detail::StudyRun{study}.run().results();
}

}  // namespace skerry
