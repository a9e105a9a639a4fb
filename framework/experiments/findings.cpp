#include "findings.hpp"

#include <algorithm>
#include <set>

#include "precision.hpp"

namespace skerry::detail {

Findings::Findings(const Study& study) : study_{&study} {
  results_.scenarios.resize(study.scenarios);
  for (std::size_t i = 0; i < study.scenarios; ++i) {
    results_.scenarios[i].parameters = parametersOf(study.experiment.sweeps, i);
  }
}

void Findings::add(const StoredRun& run) {
  const bool isFirstSuccess = results_.runs++ == results_.failedRuns;
  const ExperimentRun& row = run.row;
  if (run.number == 0) results_.unusedTracePaths = run.unusedTracePaths;
  if (run.number == 0 || !run.plots.empty()) shownRuns_.emplace(row.scenario, run);
  if (row.error) {
    if (results_.failedRuns++ < ExperimentResults::mostFailuresKept)
      results_.failures.push_back(row);
    return;
  }
  if (isFirstSuccess) results_.unusedParameters = run.unusedParameters;
  const std::set<std::string_view> unused{run.unusedParameters.begin(), run.unusedParameters.end()};
  std::erase_if(results_.unusedParameters,
                [&](const auto& path) { return !unused.contains(path); });

  addFigures(row);
  if (study_->scenarios > 1) addDifferences(row);
}

void Findings::addFigures(const ExperimentRun& row) {
  ScenarioResults& scenario = results_.scenarios[row.scenario];
  scenario.events.add(static_cast<double>(row.events));
  scenario.endSeconds.add(row.end.in<Seconds>());
  for (const auto& [path, figures] : row.statistics) {
    const auto [entry, isNew] = scenario.statistics.try_emplace(path);
    Figures<Estimate>& estimates = entry->second;
    if (isNew) estimates.kind = figures.kind;
    estimates.unit = std::max(estimates.unit, figures.unit);  // a run with no observation has none
    estimates.members = std::max(estimates.members, figures.members);
    for (const Figure figure : allFigures) estimates[figure].add(figures[figure]);
  }
  for (const auto& [port, cause, count] : row.drops) scenario.drops[port][cause] += count;
}

void Findings::addDifferences(const ExperimentRun& row) {
  for (const auto& [path, figures] : row.statistics) {
    if (row.scenario == 0) {
      baselines_[path] = {row.replication, figures.mainFigure(), figures.main()};
    } else if (const auto found = baselines_.find(path); found != baselines_.end()) {
      const auto& [replication, figure, value] = found->second;
      if (replication == row.replication && figure == figures.mainFigure())
        results_.scenarios[row.scenario].differences[path].add(figures.main() - value);
    }
  }
}

bool Findings::areEnough() const {
  const auto& wanted = study_->experiment.precision;
  if (results_.runs == study_->runs()) return true;
  if (wanted.empty() || results_.runs % study_->scenarios != 0 ||
      results_.runs / study_->scenarios < leastForPrecision) {
    return false;
  }
  return std::ranges::none_of(wanted, [this](const Precision& precision) {
    return attainmentOf(precision, results_) == Attainment::notYet;
  });
}

void Findings::close(bool partial) {
  results_.partial = partial;
  results_.replications = partial ? study_->replications : results_.runs / study_->scenarios;
  for (const Precision& precision : study_->experiment.precision) {
    results_.precisionReached.push_back(attainmentOf(precision, results_) == Attainment::reached);
  }
}

}  // namespace skerry::detail
