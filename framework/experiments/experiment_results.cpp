#include <fmt/core.h>

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <skerry/detail/suggestion.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <skerry/experiment_results.hpp>

namespace skerry {
namespace {

template <class Value>
const Value& valueAt(const std::map<std::string, Value, std::less<>>& byPath, std::string_view path,
                     std::string_view what) {
  if (const auto found = byPath.find(path); found != byPath.end()) return found->second;
  std::vector<std::string> paths;
  paths.reserve(byPath.size());
  for (const auto& entry : byPath) paths.push_back(entry.first);
  throw Error{fmt::format("this scenario has no {} {}; {}", what, detail::inQuotes(path),
                          detail::suggestionFor(path, paths))};
}

}  // namespace

void Estimate::add(double value) {
  if (!std::isnan(value)) values_.observe(value);
}

double Estimate::halfWidth(double confidence) const {
  if (!(confidence > 0 && confidence < 1)) {
    throw Error{fmt::format("the confidence is {}, and must be between 0 and 1", confidence)};
  }
  if (count() < 2) return std::numeric_limits<double>::quiet_NaN();
  namespace math = boost::math;
  using InDoubles = math::policies::policy<math::policies::promote_double<false>>;
  const auto runs = static_cast<double>(count());
  const math::students_t_distribution<double, InDoubles> student{runs - 1};
  return math::quantile(math::complement(student, (1 - confidence) / 2)) * deviation() /
         std::sqrt(runs);
}

std::string_view toString(Figure figure) {
  constexpr std::array<std::string_view, allFigures.size()> names{
      "count", "mean", "deviation", "min", "max", "p50", "p90", "p95", "p99"};
  return names[static_cast<std::size_t>(figure)];
}

const Estimate& ScenarioResults::estimate(std::string_view path,
                                          std::optional<Figure> figure) const {
  const auto& figures = valueAt(statistics, path, "statistic");
  return figure ? figures[*figure] : figures.main();
}

const Estimate& ScenarioResults::difference(std::string_view path) const {
  return valueAt(differences, path, "difference from the first for");
}

const ScenarioResults& ExperimentResults::scenario(
    const std::map<std::string, ParameterValue>& parameters) const {
  for (const ScenarioResults& candidate : scenarios) {
    const auto isThere = [&own = candidate.parameters](const auto& setting) {
      return own.contains(setting.first) && own.at(setting.first) == setting.second;
    };
    if (std::ranges::all_of(parameters, isThere)) return candidate;
  }
  std::string wanted;
  for (const auto& [path, value] : parameters) wanted += fmt::format(" {}={}", path, value.text());
  throw Error{"no scenario has" + wanted};
}

}  // namespace skerry
