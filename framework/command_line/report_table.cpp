#include "report_table.hpp"

#include <algorithm>

#include "columns.hpp"
#include "shown_statistics.hpp"
#include "table_unit.hpp"

namespace skerry::detail {
namespace {

template <class Figures>
struct Entry {
  std::string path;
  Figures figures;
  std::size_t members = 1;

  [[nodiscard]] std::string label() const {
    return members == 1 ? path : fmt::format("{} ({} merged)", path, members);
  }
};

// One entry for each path, or for each large family.
template <class Figures>
std::vector<Entry<Figures>> fold(const ByPath<Figures>& byPath) {
  std::vector<Entry<Figures>> entries;
  for (const Family<Figures>& family : familiesOf(byPath)) {
    if (family.members.size() > mostUnfolded) {
      entries.push_back({family.path, family.merged(), family.members.size()});
      continue;
    }
    for (const auto* member : family.members) entries.push_back({member->first, member->second});
  }
  std::ranges::stable_sort(entries, isNaturallyBefore, &Entry<Figures>::path);
  return entries;
}

template <class Figures>
bool hasFolded(const std::vector<Entry<Figures>>& entries) {
  return std::ranges::any_of(entries, [](const auto& entry) { return entry.members > 1; });
}

std::string statisticsTable(const std::vector<Entry<StatisticSummary>>& entries) {
  if (entries.empty()) return {};
  std::vector<Row> rows{{"statistic", "count", "mean", "deviation", "min", "max"}};
  for (const auto& entry : entries) {
    const StatisticSummary& summary = entry.figures;
    Row row{entry.label(),
            summary.kind() == StatisticSummary::Kind::level ? "" : std::to_string(summary.count())};
    if (summary.kind() != StatisticSummary::Kind::counter) {
      const auto unit = TableUnit::of(summary.unit(), summary.mean());
      for (const double value :
           {summary.mean(), summary.deviation(), summary.min(), summary.max()}) {
        row.push_back(unit.show(value));
      }
    }
    rows.push_back(std::move(row));
  }
  return inColumns(rows, 1) + '\n';
}

std::string quantilesTable(const std::vector<Entry<StatisticSummary>>& entries) {
  std::vector<Row> rows{{"histogram", "median", "90%", "95%", "99%"}};
  for (const auto& entry : entries) {
    const ValueDistribution& distribution = entry.figures.distribution();
    if (distribution.bins().empty()) continue;
    Row& row = rows.emplace_back(Row{entry.label()});
    const auto unit = TableUnit::of(entry.figures.unit(), entry.figures.mean());
    for (const double fraction : {0.5, 0.9, 0.95, 0.99}) {
      row.push_back(unit.show(distribution.quantile(fraction)));
    }
  }
  return rows.size() > 1 ? inColumns(rows, 1) + '\n' : "";
}

// A handler's own decision is part of the model, and no sign of a fault.
ByPath<DropCounts> unintendedDrops(const ByPath<DropCounts>& all) {
  ByPath<DropCounts> drops;
  for (auto [path, counts] : all) {
    counts[DropCause::filter] = 0;
    if (counts.total() > 0) drops.emplace(path, counts);
  }
  return drops;
}

std::string dropsTable(const std::vector<Entry<DropCounts>>& entries) {
  if (entries.empty()) return {};
  std::vector<Row> rows{{"dropped at", "cause", "messages"}};
  for (const auto& entry : entries) {
    for (const DropCause cause : dropCauses) {
      if (const auto count = entry.figures[cause]; count > 0) {
        rows.push_back({entry.label(), std::string{toString(cause)}, std::to_string(count)});
      }
    }
  }
  return inColumns(rows, 2) + '\n';
}

std::string actorsTable(const std::vector<RunSpread::Actor>& actors) {
  std::vector<Row> rows{{"scheduler actor", "process", "islands", "events", "waiting"}};
  const std::size_t shown = std::min(actors.size(), mostUnfolded);
  for (std::size_t i = 0; i < shown; ++i) {
    const auto& [process, islands, events, waitingSeconds] = actors[i];
    rows.push_back({std::to_string(i), std::to_string(process), std::to_string(islands),
                    std::to_string(events), fmt::format("{:.3f}s", waitingSeconds)});
  }
  std::string text = inColumns(rows, 1);
  if (shown < actors.size()) {
    text += fmt::format("and {} more; --json lists each\n", actors.size() - shown);
  }
  return text + '\n';
}

std::string spreadTables(const RunSpread& spread) {
  const std::vector<Row> rows{
      {"lookahead",
       spread.lookahead.isFinite()
           ? fmt::format("{}, from {}", spread.lookahead.toString(), spread.lookaheadSource)
           : "none: the islands never talk"},
      {"windows", std::to_string(spread.windows)},
      {"messages", fmt::format("{} between islands, {} of them between scheduler actors",
                               spread.messagesBetweenIslands, spread.messagesBetweenActors)}};
  return actorsTable(spread.actors) + inColumns(rows, 2) + '\n' +
         (spread.advice.empty() ? "" : fmt::format("Advice: {}.\n\n", spread.advice));
}

std::string modelTimeOf(const RunReport& report) {
  std::string text = report.results.end.toString() + (report.partial ? " (partial)" : "");
  if (report.warmUp > Time{}) text += ", measured after " + report.warmUp.toString();
  return text;
}

}  // namespace

std::string dropsTable(const ByPath<DropCounts>& drops) {
  return dropsTable(fold(unintendedDrops(drops)));
}

std::string toTable(const RunReport& report, std::span<const std::string> show) {
  const RunResults& results = report.results;
  auto statistics = fold(results.statistics);
  std::vector<std::string> paths;
  paths.reserve(statistics.size());
  for (const auto& entry : statistics) paths.push_back(entry.path);
  const ShownStatistics shown{show, paths};
  std::erase_if(statistics, [&](const auto& entry) { return !shown.has(entry.path); });
  const auto drops = fold(unintendedDrops(results.drops));

  std::string text;
  if (report.partial) text += "These results are partial: the run ended early.\n\n";
  text += statisticsTable(statistics) + quantilesTable(statistics);
  text += shown.noteBelow(text) + dropsTable(drops);
  if (hasFolded(statistics) || hasFolded(drops)) {
    text += fmt::format("More than {} members are merged into one row; --json lists each.\n\n",
                        mostUnfolded);
  }
  if (report.hasIslands()) text += spreadTables(report.spread);
  return text +
         inColumns(
             {{"events", std::to_string(results.events)},
              {"model time", modelTimeOf(report)},
              {"wall time",
               fmt::format("{:.3f}s{}", report.wall.count(),
                           report.worstLag ? ", worst lag " + report.worstLag->toString() : "")},
              {"fingerprint", report.fingerprint()}},
             2);
}

}  // namespace skerry::detail
