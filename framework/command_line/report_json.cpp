#include "report_json.hpp"

#include "results/json_parts.hpp"

namespace skerry::detail {
namespace {

void addShape(Json& figures, const StatisticSummary& summary) {
  const ValueDistribution& distribution = summary.distribution();
  if (!distribution.bins().empty()) {
    for (const int percent : {1, 5, 10, 25, 50, 75, 90, 95, 99}) {
      figures["percentiles"][std::to_string(percent)] = distribution.quantile(percent / 100.0);
    }
  }
  addCurves(figures, distribution.bins(), summary.series());
}

Json describeStatistic(const StatisticSummary& summary) {
  Json figures;
  if (summary.kind() != StatisticSummary::Kind::level) figures["count"] = summary.count();
  if (summary.kind() != StatisticSummary::Kind::counter) {
    figures["mean"] = summary.mean();
    figures["variance"] = summary.variance();
    figures["min"] = summary.min();
    figures["max"] = summary.max();
  }
  if (summary.unit() == StatisticSummary::Unit::seconds) figures["unit"] = "s";
  addShape(figures, summary);
  return figures;
}

Json describe(const RunSpread& spread) {
  Json actors = Json::array();
  for (const RunSpread::Actor& actor : spread.actors) {
    actors.push_back({{"process", actor.process},
                      {"islands", actor.islands},
                      {"events", actor.events},
                      {"waitingSeconds", actor.waitingSeconds}});
  }
  const Time lookahead = spread.lookahead;
  return {{"actors", std::move(actors)},
          {"windows", spread.windows},
          {"messagesBetweenIslands", spread.messagesBetweenIslands},
          {"messagesBetweenActors", spread.messagesBetweenActors},
          {"lookaheadSeconds", lookahead.isFinite() ? Json(lookahead.in<Seconds>()) : Json()},
          {"lookaheadSource", asUtf8(spread.lookaheadSource)},
          {"advice", asUtf8(spread.advice)}};
}

}  // namespace

std::string toJson(const RunReport& report) {
  const RunResults& results = report.results;
  Json object{{"fingerprint", report.fingerprint()},
              {"events", results.events},
              {"endSeconds", results.end.in<Seconds>()},
              {"wallSeconds", report.wall.count()},
              {"seed", report.seed},
              {"replication", report.replication},
              {"partial", report.partial},
              {"unusedParameters", arrayOf(results.unusedParameters)},
              {"statistics", objectOf(results.statistics, describeStatistic)},
              {"drops", objectOf(results.drops, dropsByCause)}};
  if (report.warmUp > Time{}) object["warmUpSeconds"] = report.warmUp.in<Seconds>();
  if (report.hasIslands()) object["spread"] = describe(report.spread);
  if (report.worstLag) object["worstLagSeconds"] = report.worstLag->in<Seconds>();
  return object.dump() + '\n';
}

}  // namespace skerry::detail
