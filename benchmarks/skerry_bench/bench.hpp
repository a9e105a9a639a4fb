// The workloads on Skerry, written with its public API and default options.
#pragma once

#include <cstdint>
#include <skerry/skerry.hpp>

#include "workload.hpp"

namespace bench {

/// Each returns false if the workload is not one of its own.
bool runTimers(const workload::Arguments& args);
bool runMessages(const workload::Arguments& args);
bool runBlocks(const workload::Arguments& args);
bool runStatecharts(const workload::Arguments& args);
bool runIslands(const workload::Arguments& args);
bool runActors(const workload::Arguments& args);
bool runExperiments(const workload::Arguments& args);
bool runChurn(const workload::Arguments& args);

/// Runs this benchmark again as a model program with a parameter `model.agents`, and reports its
/// events. `options` are for the shell.
void measureProgram(const workload::Arguments& args, std::string_view options);
/// Whether that has started this process.
inline bool isProgramCall(int argc, char** argv) {
  return argc > 1 && std::string_view{argv[1]}.starts_with("--");
}
/// `phold` with islands, as such a program.
int runPholdProgram(int argc, char** argv);

/// What the environment variable WATCH asks for: a diagram if it is "diagram", and else a trace to
/// that file. When a diagram goes, it prints how long its picture takes.
std::shared_ptr<void> watch(skerry::Simulation& sim);

/// Gives the exit status of `run`, or prints what it throws and gives 1.
int guarded(const auto& run) {
  try {
    return run();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

/// Builds and starts a `Model` from the number of agents, times its run, and reports its `count`,
/// or else its events.
template <class Model>
void measure(const workload::Arguments& args, const skerry::Options& options = {}) {
  skerry::Simulation sim{options};
  const auto watching = watch(sim);
  const Model* model = nullptr;
  const double building = workload::secondsOf([&] {
    model = &sim.create<Model>("model", args.agents);
    sim.start();
  });
  const double running = workload::secondsOf([&] { sim.runUntil(skerry::Seconds{args.until}); });
  std::uint64_t count = sim.eventCount();
  if constexpr (requires { model->count; }) count = model->count;
  workload::report("skerry", args, count, running,
                   {{"build_s", building},
                    {"bytes_per_agent", static_cast<double>(workload::peakBytes()) / args.agents}});
}

template <class Member>
struct Crowd : skerry::Agent {
  Crowd(Agent* parent, const skerry::Name& name, std::uint32_t size) : Agent{parent, name} {
    while (members.size() < size) members.add(count);
  }

  std::uint64_t count = 0;
  skerry::Population<Member> members{this, "members"};
};

/// Measures a crowd of `Member`s, if `name` is the workload that was asked for.
template <class Member>
bool runIf(std::string_view name, const workload::Arguments& args) {
  if (args.name == name) measure<Crowd<Member>>(args);
  return args.name == name;
}

}  // namespace bench
