// An experiment with as many replications of an M/M/1 queue as there are "agents", on one job or
// two. It writes its folder, and all of that is timed.
#include <skerry/blocks.hpp>
#include <skerry/experiment.hpp>

#include "bench.hpp"
#include "scratch_folder.hpp"

namespace bench {
namespace {

using namespace skerry;
using namespace skerry::blocks;

struct Desk : Agent {
  Desk(Agent* parent, const Name& name) : Agent{parent, name} {
    chain(source, queue, server, sink);
  }

  Source<int> source{this, "source", {.rate = perSecond(0.9)}};
  Queue<int> queue{this, "queue"};
  Delay<int> server{this, "server", {.time = exponential(Seconds{1}), .capacity = 1}};
  Sink<int> sink{this, "sink"};
};

}  // namespace

bool runExperiments(const workload::Arguments& args) {
  if (!args.isOneOf({"jobs1", "jobs2"})) return false;
  const ScratchFolder folder;
  std::int64_t early = 0;
  std::int64_t late = 0;
  const auto notePeak = [&](const ExperimentRun& run) {
    if (run.replication == args.agents / 10) early = workload::peakBytes();
    if (run.replication == args.agents - 1) late = workload::peakBytes();
  };
  ExperimentResults results;
  const double seconds = workload::secondsOf([&] {
    results = runExperiment<Desk>({.until = Seconds{args.until},
                                   .replications = args.agents,
                                   .jobs = args.name == "jobs1" ? 1 : 2,
                                   .out = folder.path,
                                   .onRun = notePeak},
                                  "model");
  });
  workload::report("skerry", args, results.runs - results.failedRuns, seconds,
                   {{"growth_mb", static_cast<double>(late - early) / (1 << 20)}});
  return true;
}

}  // namespace bench
