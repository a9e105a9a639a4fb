#include "experiment_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "columns.hpp"
#include "report_table.hpp"
#include "results/families.hpp"
#include "shown_statistics.hpp"
#include "table_unit.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t mostScenariosShown = 24;

using Scenarios = std::span<const ScenarioResults>;

// Both to the second digit of the half-width, since further ones say nothing.
void addInterval(Row& row, const Estimate& estimate, const TableUnit& unit) {
  const double halfWidth = estimate.halfWidth() / unit.size;
  if (!(halfWidth > 1e-7 && halfWidth < 1e15)) {
    row.insert(row.end(), {unit.show(estimate.mean()), unit.show(estimate.halfWidth(), 2)});
    return;
  }
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(halfWidth))));
  for (const double value : {estimate.mean() / unit.size, halfWidth})
    row.push_back(fmt::format("{:.{}f}{}", value, decimals, unit.name));
}

Row rowOf(std::string label, const Estimate& estimate, const TableUnit& unit) {
  Row row{std::move(label), std::to_string(estimate.count())};
  addInterval(row, estimate, unit);
  return row;
}

// What the rows of one statistic share in all scenarios.
struct Heading {
  [[nodiscard]] TableUnit tableUnit() const { return TableUnit::of(unit, largest); }

  std::string label;
  StatisticSummary::Unit unit{};
  double largest = 0;
};

ByPath<Heading> headingsOf(Scenarios scenarios) {
  ByPath<Heading> headings;
  for (const ScenarioResults& scenario : scenarios) {
    for (const auto& [path, figures] : scenario.statistics) {
      Heading& heading = headings[path];
      heading = {figures.members > 1 ? path + " (merged)" : path,
                 std::max(heading.unit, figures.unit),
                 std::fmax(heading.largest, std::abs(figures.main().mean()))};
    }
  }
  return headings;
}

std::string oneScenarioTable(const ScenarioResults& scenario, const ByPath<Heading>& headings) {
  std::vector<Row> rows{{"statistic", "runs", "mean", "+-95%", "lowest", "highest"}};
  for (const std::string& path : pathsInOrder(headings)) {
    const Estimate& estimate = scenario.estimate(path);
    const TableUnit unit = headings.at(path).tableUnit();
    Row& row = rows.emplace_back(rowOf(headings.at(path).label, estimate, unit));
    row.insert(row.end(), {unit.show(estimate.min()), unit.show(estimate.max())});
  }
  return inColumns(rows, 1) + '\n';
}

bool isSameInAll(Scenarios scenarios, const std::string& path) {
  return std::ranges::all_of(scenarios, [&](const ScenarioResults& scenario) {
    return scenario.statistics.contains(path) &&
           scenario.estimate(path) == scenarios.front().estimate(path) &&
           !(scenario.differences.contains(path) && scenario.difference(path).max() > 0);
  });
}

std::string comparisonTable(const Study& study, Scenarios scenarios,
                            const ByPath<Heading>& headings) {
  std::vector<Row> rows{{"statistic", "runs", "mean", "+-95%", "difference", "+-95%"}};
  for (const std::string& path : pathsInOrder(headings)) {
    const Heading& heading = headings.at(path);
    const TableUnit unit = heading.tableUnit();
    if (isSameInAll(scenarios, path)) {
      rows.emplace_back(rowOf(heading.label, scenarios.front().estimate(path), unit))
          .emplace_back("none");
      continue;
    }
    rows.push_back({heading.label});
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
      if (!scenarios[i].statistics.contains(path)) continue;
      Row& row = rows.emplace_back(
          rowOf("  " + scenarioLabel(study, i), scenarios[i].estimate(path), unit));
      if (!scenarios[i].differences.contains(path)) continue;
      const Estimate& difference = scenarios[i].difference(path);
      addInterval(row, difference, unit);
      if (difference.low() > 0 || difference.high() < 0) row.emplace_back("*");
    }
  }
  return inColumns(rows, 1) +
         "\nA difference is from the first scenario, paired by replication; * marks an interval "
         "without 0.\n\n";
}

std::string statisticsTable(const Study& study, Scenarios scenarios,
                            std::span<const std::string> show) {
  auto headings = headingsOf(scenarios);
  if (headings.empty()) return {};
  const ShownStatistics shown{show, pathsInOrder(headings)};
  std::erase_if(headings, [&](const auto& entry) { return !shown.has(entry.first); });
  const std::string table = scenarios.size() == 1 ? oneScenarioTable(scenarios.front(), headings)
                                                  : comparisonTable(study, scenarios, headings);
  return table + shown.noteBelow(table);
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

std::string toTable(const Study& study, const ExperimentResults& results, Seconds wall,
                    std::span<const std::string> show) {
  const std::size_t shown = std::min(study.scenarios, mostScenariosShown);
  std::string text;
  if (results.partial) text += "These results are partial: the experiment ended early.\n\n";
  text += statisticsTable(study, std::span{results.scenarios}.first(shown), show);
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
