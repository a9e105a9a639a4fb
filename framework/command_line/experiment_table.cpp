#include "experiment_table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "columns.hpp"
#include "report_table.hpp"
#include "results/families.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t mostScenariosShown = 24;

// Both to the second digit of the half-width, since further ones say nothing.
void addInterval(Row& row, const Estimate& estimate) {
  const double halfWidth = estimate.halfWidth();
  if (!(halfWidth > 1e-7 && halfWidth < 1e15)) {
    row.insert(row.end(), {figure(estimate.mean()), figure(halfWidth, 2)});
    return;
  }
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(halfWidth))));
  for (const double value : {estimate.mean(), halfWidth})
    row.push_back(fmt::format("{:.{}f}", value, decimals));
}

Row rowOf(std::string label, const Estimate& estimate) {
  Row row{std::move(label), std::to_string(estimate.count())};
  addInterval(row, estimate);
  return row;
}

std::string labelOf(const std::string& path, const Figures<Estimate>& figures) {
  return figures.members > 1 ? fmt::format("{} (merged)", path) : path;
}

std::string oneScenarioTable(const ScenarioResults& scenario) {
  if (scenario.statistics.empty()) return {};
  std::vector<Row> rows{{"statistic", "runs", "mean", "+-95%", "lowest", "highest"}};
  for (const std::string& path : pathsInOrder(scenario.statistics)) {
    const auto& figures = scenario.statistics.at(path);
    Row& row = rows.emplace_back(rowOf(labelOf(path, figures), figures.main()));
    row.insert(row.end(), {figure(figures.main().min()), figure(figures.main().max())});
  }
  return inColumns(rows, 1) + '\n';
}

std::string comparisonTable(const Study& study, std::span<const ScenarioResults> scenarios) {
  ByPath<std::string> labels;
  for (const ScenarioResults& scenario : scenarios) {
    for (const auto& [path, figures] : scenario.statistics) labels[path] = labelOf(path, figures);
  }
  if (labels.empty()) return {};
  std::vector<Row> rows{{"statistic", "runs", "mean", "+-95%", "difference", "+-95%"}};
  for (const std::string& path : pathsInOrder(labels)) {
    rows.push_back({labels.at(path)});
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
      if (!scenarios[i].statistics.contains(path)) continue;
      Row& row =
          rows.emplace_back(rowOf("  " + scenarioLabel(study, i), scenarios[i].estimate(path)));
      if (!scenarios[i].differences.contains(path)) continue;
      const Estimate& difference = scenarios[i].difference(path);
      addInterval(row, difference);
      if (difference.low() > 0 || difference.high() < 0) row.emplace_back("*");
    }
  }
  return inColumns(rows, 1) +
         "\nA difference is from the first scenario, paired by replication; * marks an interval "
         "without 0.\n\n";
}

std::string dropsOverAllRuns(const ExperimentResults& results) {
  ByPath<DropCounts> all;
  for (const ScenarioResults& scenario : results.scenarios) {
    for (const auto& [port, counts] : scenario.drops) all[port] += counts;
  }
  return dropsTable(all);
}

}  // namespace

std::string scenarioLabel(const Study& study, std::size_t scenario) {
  const auto parameters = parametersOf(study.experiment.sweeps, scenario);
  std::vector<std::string> settings;
  settings.reserve(parameters.size());
  for (const Sweep& sweep : study.experiment.sweeps)
    settings.push_back(sweep.path + '=' + parameters.at(sweep.path).text());
  return fmt::format("{}", fmt::join(settings, " "));
}

std::string toTable(const Study& study, const ExperimentResults& results, Seconds wall) {
  const std::size_t shown = std::min(study.scenarios, mostScenariosShown);
  std::string text;
  if (results.partial) text += "These results are partial: the experiment ended early.\n\n";
  text += shown == 1 ? oneScenarioTable(results.scenarios.front())
                     : comparisonTable(study, std::span{results.scenarios}.first(shown));
  if (shown < study.scenarios) {
    text += fmt::format("These are the first {} scenarios; --out and --json give each.\n\n", shown);
  }
  text += dropsOverAllRuns(results);

  std::vector<Row> totals;
  if (study.scenarios > 1) totals.push_back({"scenarios", std::to_string(study.scenarios)});
  totals.push_back({"replications", std::to_string(results.replications)});
  totals.push_back(
      {"runs",
       fmt::format("{}{}", results.runs,
                   results.failedRuns > 0 ? fmt::format(", {} failed", results.failedRuns) : "")});
  for (std::size_t i = 0; i < results.precisionReached.size(); ++i) {
    totals.push_back(
        {"precision", fmt::format("{}, {}", study.experiment.precision[i].toString(),
                                  results.precisionReached[i] ? "reached" : "not reached")});
  }
  totals.push_back({"wall time", fmt::format("{:.3f}s", wall.count())});
  return text + inColumns(totals, 2);
}

}  // namespace skerry::detail
