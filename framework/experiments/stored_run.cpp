#include "stored_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/path_steps.hpp>

#include "results/families.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t mostPlots = 24;
constexpr std::size_t mostPlottedBins = 256;
constexpr std::size_t mostPlottedPoints = 512;

// Members that come and go would otherwise give each run columns of its own.
bool hasOnlyLowIndices(std::string_view path) {
  return std::ranges::all_of(
      stepsOf(path), [](const PathStep& step) { return step.index().value_or(0) < mostUnfolded; });
}

// Calls `visit(path, value, members)` for each family, and for each member of a small one.
template <class Value, class Visit>
void forEachFolded(const std::map<std::string, Value, std::less<>>& byPath, Visit visit) {
  for (const auto& family : familiesOf(byPath)) {
    const auto& members = family.members;
    const auto isLow = [](const auto* member) { return hasOnlyLowIndices(member->first); };
    if (members.size() <= mostUnfolded && std::ranges::all_of(members, isLow)) {
      for (const auto* member : members) visit(member->first, member->second, 1);
    }
    if (family.path != members.front()->first) visit(family.path, family.merged(), members.size());
  }
}

Figures<double> figuresOf(const StatisticSummary& summary, std::size_t members) {
  constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
  const bool isLevel = summary.kind() == StatisticSummary::Kind::level;
  const ValueDistribution& values = summary.distribution();
  return {summary.kind(),
          members,
          {isLevel ? undefined : static_cast<double>(summary.count()), summary.mean(),
           summary.deviation(), summary.min(), summary.max(), values.quantile(0.5),
           values.quantile(0.9), values.quantile(0.95), values.quantile(0.99)},
          summary.unit()};
}

// Merges neighbours, as few at a time as leaves no more than `most`.
template <class Item, class Merge>
std::vector<Item> thinned(std::span<const Item> items, std::size_t most, Merge merge) {
  const std::size_t together = (items.size() + most - 1) / most;
  std::vector<Item> fewer;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i % together == 0) {
      fewer.push_back(items[i]);
    } else {
      merge(fewer.back(), items[i], static_cast<double>((i % together) + 1));
    }
  }
  return fewer;
}

Plot plotOf(const std::string& path, const StatisticSummary& summary) {
  using Bin = ValueDistribution::Bin;
  return {path,
          thinned(summary.distribution().bins(), mostPlottedBins,
                  [](Bin& sum, const Bin& next, double) {
                    sum.max = next.max;
                    sum.count += next.count;
                  }),
          thinned(summary.series(), mostPlottedPoints,
                  [](SeriesPoint& sum, const SeriesPoint& next, double count) {
                    sum.mean += (next.mean - sum.mean) / count;
                    sum.min = std::min(sum.min, next.min);
                    sum.max = std::max(sum.max, next.max);
                  })};
}

// One population must not take all the places from the rest of the model.
void keepMostTelling(std::vector<Plot>& plots) {
  if (plots.size() <= mostPlots) return;
  std::ranges::stable_partition(plots,
                                [](const Plot& plot) { return familyOf(plot.path) == plot.path; });
  plots.resize(mostPlots);
}

}  // namespace

void condense(const RunResults& results, bool withPlots, StoredRun& run) {
  ExperimentRun& row = run.row;
  row.events = results.events;
  row.fingerprint = results.fingerprint;
  row.end = results.end;
  run.unusedParameters = results.unusedParameters;
  forEachFolded(results.statistics, [&](const std::string& path, const StatisticSummary& summary,
                                        std::size_t members) {
    const auto figures = figuresOf(summary, members);
    if (!row.statistics.emplace(path, figures).second) {
      row.statistics.emplace(fmt::format("{} ({})", path, toString(summary.kind())), figures);
    }
    if (withPlots && !(summary.distribution().bins().empty() && summary.series().empty())) {
      run.plots.push_back(plotOf(path, summary));
    }
  });
  keepMostTelling(run.plots);
  // Under their families only: which members drop differs from run to run.
  for (const auto& family : familiesOf(results.drops)) {
    const DropCounts counts = family.merged();
    for (const DropCause cause : dropCauses) {
      if (counts[cause] > 0) row.drops.push_back({family.path, cause, counts[cause]});
    }
  }
}

std::string_view toString(StatisticSummary::Kind kind) {
  constexpr std::array<std::string_view, 3> names{"counter", "tally", "level"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace skerry::detail
