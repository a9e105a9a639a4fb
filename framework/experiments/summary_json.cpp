#include "summary_json.hpp"

#include <algorithm>
#include <cmath>
#include <skerry/detail/parameter_text.hpp>
#include <skerry/error.hpp>

#include "results/families.hpp"
#include "results/json_parts.hpp"
#include "results/ties_names.hpp"

namespace skerry::detail {
namespace {

constexpr int summaryFormat = 1;
// Beyond that many scenarios, the lesser figures would make the file too large to use.
constexpr std::size_t mostWithAllFigures = 100;

Json jsonOf(const Estimate& estimate) {
  const double halfWidth = estimate.halfWidth();
  return {{"n", estimate.count()},
          {"mean", estimate.mean()},
          {"halfWidth", halfWidth},
          {"low", estimate.mean() - halfWidth},
          {"high", estimate.mean() + halfWidth},
          {"deviation", estimate.deviation()},
          {"min", estimate.min()},
          {"max", estimate.max()}};
}

Json jsonOf(const std::map<std::string, ParameterValue>& settings) {
  return objectOf(settings, [](const ParameterValue& value) { return asUtf8(value.text()); });
}

Json jsonOf(const std::optional<std::string>& text) { return text ? Json(asUtf8(*text)) : Json(); }

Json statisticsOf(const ScenarioResults& scenario, bool withAllFigures) {
  Json::object_t all;
  for (const std::string& path : pathsInOrder(scenario.statistics)) {
    const Figures<Estimate>& figures = scenario.statistics.at(path);
    Json statistic{{"kind", toString(figures.kind)},
                   {"members", figures.members},
                   {"figure", toString(figures.mainFigure())},
                   {"estimate", jsonOf(figures.main())}};
    if (figures.unit == StatisticSummary::Unit::seconds) statistic["unit"] = "s";
    if (const auto paired = scenario.differences.find(path); paired != scenario.differences.end())
      statistic["difference"] = jsonOf(paired->second);
    for (const Figure figure : allFigures) {
      if (withAllFigures && (figures[figure].count() > 0 || figure == figures.mainFigure()))
        statistic["figures"][std::string{toString(figure)}] = jsonOf(figures[figure]);
    }
    all.emplace_back(asUtf8(path), std::move(statistic));
  }
  return all;
}

Json plotsOf(const Findings& findings, std::size_t scenario) {
  Json plots = Json::object();
  const auto shown = findings.shownRuns().find(scenario);
  if (shown == findings.shownRuns().end()) return plots;
  for (const auto& [path, bins, series] : shown->second.plots) {
    Json& plot = plots[asUtf8(path)];
    addCurves(plot, bins, series);
    if (!series.empty()) plot["endSeconds"] = shown->second.row.end.in<Seconds>();
  }
  return plots;
}

Json scenarioOf(const Findings& findings, std::size_t index) {
  const auto& scenarios = findings.results().scenarios;
  const ScenarioResults& scenario = scenarios[index];
  return {{"parameters", jsonOf(scenario.parameters)},
          {"runs", scenario.events.count()},
          {"events", scenario.events.mean()},
          {"endSeconds", scenario.endSeconds.mean()},
          {"statistics", statisticsOf(scenario, scenarios.size() <= mostWithAllFigures)},
          {"drops", objectOf(scenario.drops, dropsByCause)},
          {"plots", plotsOf(findings, index)}};
}

// Null unless `read` makes a finite number of every value.
Json numbersOf(const Sweep& sweep, double (*read)(std::string_view)) {
  Json numbers = Json::array();
  try {
    for (const ParameterValue& value : sweep.values) {
      const double number = read(value.text());
      if (!std::isfinite(number)) return nullptr;
      numbers.push_back(number);
    }
  } catch (const Error&) {
    return nullptr;
  }
  return numbers;
}

Json jsonOf(const Sweep& sweep) {
  using Reading = std::pair<const char*, double (*)(std::string_view)>;
  constexpr std::array<Reading, 3> readings{
      {{"", parseParameter<double>},
       {"s", [](std::string_view text) { return Time::parse(text).in<Seconds>(); }},
       {"/s", [](std::string_view text) { return Rate::parse(text).per<Seconds>(); }}}};
  Json object{
      {"path", asUtf8(sweep.path)}, {"values", Json::array()}, {"numbers", nullptr}, {"unit", ""}};
  for (const ParameterValue& value : sweep.values) object["values"].push_back(asUtf8(value.text()));
  for (const auto& [unit, read] : readings) {
    object["numbers"] = numbersOf(sweep, read);
    if (object["numbers"].is_null()) continue;
    object["unit"] = unit;
    break;
  }
  return object;
}

Json headOf(const Study& study, const ExperimentResults& results) {
  const Options& options = study.experiment.options;
  Json head{{"format", summaryFormat},
            {"version", SKERRY_VERSION},
            {"model", asUtf8(study.name)},
            {"command", jsonOf(study.command)},
            {"seed", options.seed},
            {"firstReplication", options.replication},
            {"untilSeconds", study.course.end().in<Seconds>()},
            {"warmUpSeconds", study.course.warmUp().in<Seconds>()},
            {"start", options.start.toString()},
            {"zone", asUtf8(options.zone)},
            {"ties", nameOf(options.ties)},
            {"lookaheadSeconds", options.lookahead.in<Seconds>()},
            {"settings", jsonOf(options.parameters)},
            {"confidence", Estimate::usualConfidence},
            {"replications", results.replications},
            {"runs", results.runs},
            {"failedRuns", results.failedRuns},
            {"partial", results.partial},
            {"precision", Json::array()},
            {"unusedParameters", arrayOf(results.unusedParameters)},
            {"sweeps", Json::array()},
            {"failures", Json::array()}};
  for (std::size_t i = 0; i < study.experiment.precision.size(); ++i) {
    const auto& [statistic, halfWidth, relative] = study.experiment.precision[i];
    head["precision"].push_back({{"statistic", asUtf8(statistic)},
                                 {"halfWidth", halfWidth},
                                 {"relative", relative},
                                 {"reached", results.precisionReached[i]}});
  }
  for (const Sweep& sweep : study.experiment.sweeps) head["sweeps"].push_back(jsonOf(sweep));
  for (const ExperimentRun& run : results.failures) {
    head["failures"].push_back(
        {{"scenario", run.scenario},
         {"replication", run.replication},
         {"error", jsonOf(run.error)},
         {"command", study.commandOf ? Json(asUtf8(study.commandOf(run))) : Json()}});
  }
  return head;
}

}  // namespace

std::string summaryJson(const Study& study, const Findings& findings, std::optional<Seconds> wall) {
  Json head = headOf(study, findings.results());
  if (wall) head["wallSeconds"] = wall->count();
  // One scenario at a time, since a tree takes many times the memory of its text.
  std::string text = head.dump();
  text.back() = ',';
  text += "\"scenarios\":[";
  for (std::size_t i = 0; i < study.scenarios; ++i) text += scenarioOf(findings, i).dump() + ',';
  text.back() = ']';
  return text += "}\n";
}

}  // namespace skerry::detail
