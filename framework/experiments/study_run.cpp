#include "study_run.hpp"

#include "model_check.hpp"
#include "run_pool.hpp"
#include "summary_json.hpp"

namespace skerry {
namespace detail {

StudyRun::StudyRun(const Study& study) : study_{&study}, findings_{study} {
  Identity identity = checkModel(study);
  if (study.experiment.out.empty()) return;
  identity.merge(study.identity());
  recovered_ = folder_.emplace(study, std::move(identity)).journal().recoveredCount();
}

const Findings& StudyRun::run() {
  if (folder_) folder_->begin();
  auto unfinished = runInPool(
      {.runs = study_->runs(),
       .jobs = study_->jobs,
       .perform = [this](auto number, const auto& stop) { return recoverOrPerform(number, stop); },
       .deliver =
           [this](StoredRun next) {
             deliver(std::move(next));
             return findings_.areEnough();
           },
       .stop = study_->experiment.stop});
  if (unfinished) {
    auto& [number, finished] = *unfinished;
    const std::uint64_t recoveredEnd = folder_ ? folder_->journal().recoveredEnd() : 0;
    for (; !finished.empty() || number < recoveredEnd; ++number) {
      if (auto waiting = finished.extract(number)) {
        deliver(std::move(waiting.mapped()));
      } else if (auto earlier = folder_ ? folder_->journal().recovered(number) : std::nullopt) {
        deliver(std::move(*earlier));
      }
    }
  }
  findings_.close(unfinished && findings_.results().runs < study_->runs());
  if (folder_) {
    const auto& shown = findings_.shownRuns();
    folder_->finish(summaryJson(*study_, findings_), shown.contains(0) ? shown.at(0).picture : "");
  }
  return findings_;
}

std::optional<StoredRun> StudyRun::recoverOrPerform(std::uint64_t number,
                                                    const std::stop_token& stop) {
  if (auto earlier = folder_ ? folder_->journal().recovered(number) : std::nullopt) return earlier;
  const StoredRun blank{
      .number = number,
      .row{.scenario = study_->scenarioOf(number), .replication = study_->replicationOf(number)}};
  StoredRun run = blank;
  try {
    if (!simulate(run, stop)) return std::nullopt;
  } catch (const std::exception& fault) {
    run = blank;
    run.row.error = fault.what();
  }
  // A failure may be the machine's, so a later call tries again.
  if (folder_ && !run.row.error) folder_->journal().add(run);
  ++performed_;
  return run;
}

bool StudyRun::simulate(StoredRun& run, const std::stop_token& stop) const {
  Simulation simulation{study_->experiment.optionsOf(run.row.scenario, run.row.replication)};
  study_->build(simulation);
  simulation.start();
  const std::stop_callback interrupter{stop, [&simulation] { simulation.interrupt(); }};
  RunCourse course = study_->course;
  while (course.run(simulation, [&](Time end) { return simulation.runUntil(end); }) ==
         RunEnd::interrupted) {
    if (stop.stop_requested()) return false;
  }
  const bool withPlots = run.number < std::min(study_->scenarios, StoredRun::mostWithPlots);
  condense(simulation.results(), withPlots, run);
  return true;
}

void StudyRun::deliver(StoredRun run) {
  if (folder_) folder_->addRow(run);
  if (study_->experiment.onRun) study_->experiment.onRun(run.row);
  findings_.add(std::move(run));
}

}  // namespace detail

ExperimentResults runExperiment(const Experiment& experiment, const std::string& name,
                                const std::function<void(Simulation&)>& build) {
  const detail::Study study{experiment, name, build};
  return detail::StudyRun{study}.run().results();
}

}  // namespace skerry
