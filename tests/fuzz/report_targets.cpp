// What the first process gathers from the others, and what it makes of that.

#include <fstream>
#include <nlohmann/json.hpp>

#include "command_line/report_json.hpp"
#include "command_line/report_table.hpp"
#include "experiments/stored_run.hpp"
#include "simulation/drop_encoding.hpp"
#include "targets.hpp"
#include "trace/trace_output.hpp"

namespace skerry::fuzz {
namespace {

using namespace detail;

// They can be printed in every form.
void checkResults(Input input) {
  const RunReport report{decodeAll<RunResults>(bytesOf(input))};
  withoutError([&] {
    require(nlohmann::json::accept(toJson(report)));
    toTable(report);
    StoredRun run;
    condense(report.results, /*withPlots=*/true, run);
  });
}

Seeds resultSeeds() {
  StatisticSummary tally{StatisticSummary::Kind::tally};
  StatisticSummary::Shape shape{.series = {{Seconds{1}, 2, 1, 3}}};
  for (const double value : {-1.0, 0.0, 2.5}) {
    tally.observe(value);
    shape.distribution.add(value);
  }
  RunResults results{.statistics = {{"a[0].wait", tally.with(shape)},
                                    {"a[1].wait", tally.with(shape)},
                                    {"b.served", StatisticSummary{{}, 3}}},
                     .unusedParameters = {"c.size"}};
  results.drops["a[0].in"][DropCause::type] = 2;
  return {encoded(results)};
}

// Whatever the records are, the file and the excerpt are JSON.
void checkTrace(Input input) {
  const std::string file = scratch("trace");
  TraceOutput output{file, {.paths = {"a[*]"}, .overwrite = true}};
  for (ByteReader in{bytesOf(input)}; !in.atEnd();) output.take(TraceRecord::readFrom(in));
  output.close();
  require(nlohmann::json::accept(std::ifstream{file}));
  require(nlohmann::json::accept(toJson(output.excerpt())));
}

Seeds traceSeeds() {
  using enum RecordKind;
  const Ticket ticket{0, 2};
  ByteWriter out;
  for (const TraceRecord& record : std::initializer_list<TraceRecord>{
           {{.kind = event}, "a[0].tick"},
           {{.kind = send, .number = 1}, "a[0].out", "\"caf\u00e9\""},
           {{.kind = end, .number = 1}},
           {{.kind = departure, .from = 1, .ticket = ticket}},
           {{.time = Seconds{1}, .kind = receive, .number = 2, .ticket = ticket}, "b.in", "1"},
           {{.time = Seconds{1}, .kind = post, .during = 2, .ticket = Ticket{0, 4}}, "b", "2"},
           {{.time = Seconds{1}, .kind = end, .drop = DropCause::filter, .number = 2}}}) {
    record.writeTo(out);
  }
  return {textOf(out.bytes())};
}

}  // namespace

std::vector<Target> reportTargets() {
  return {{"results", checkResults, resultSeeds}, {"trace", checkTrace, traceSeeds}};
}

}  // namespace skerry::fuzz
