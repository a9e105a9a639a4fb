// The ways to a model other than its own code: the command line, the test kit and CAF handles.
#include <skerry/actors.hpp>
#include <skerry/testing/route.hpp>
#include <skerry/testing/wiring_faults.hpp>
#include <skerry/trace.hpp>

#include "features.hpp"
#include "skerry_bench/scratch_folder.hpp"

namespace bench {
namespace {

using namespace skerry;
using namespace std::chrono_literals;

struct Post : Agent {
  Post(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](int&) { letters.add(); });
  }
  InPort<int> in{this, "in"};
  OutPort<int> out{this, "out"};
  Counter letters{this, "letters"};
  EventRate write{this, "write", perSecond(1), [this] { out.send(0); }};
};

struct Circuit : Agent {
  Circuit(Agent* parent, const Name& name, std::uint32_t size) : Agent{parent, name} {
    while (posts.size() < size) posts.add();
    for (Post& post : posts) connect(post.out, posts[(post.index() + 1) % size].in, 1ms);
  }
  Population<Post> posts{this, "posts"};
};

// Times `work` on `args.until` new circuits, for each agent.
Feature onCircuits(std::function<void(Simulation&, Circuit&)> work) {
  return {[work = std::move(work)](const workload::Arguments& args) {
    std::uint64_t count = 0;
    double seconds = 0;
    for (int round = 0; round < args.until; ++round, count += args.agents) {
      Simulation sim;
      auto& circuit = sim.create<Circuit>("circuit", args.agents);
      sim.start();
      seconds += workload::secondsOf([&] { work(sim, circuit); });
    }
    workload::report("skerry", args, count, seconds);
  }};
}

// Times whole programs that run a circuit for a second, for each agent.
Feature asProgram(std::vector<std::string> options) {
  return {[options = std::move(options)](const workload::Arguments& args) {
    std::vector<const char*> call{"circuit"};
    for (const std::string& option : options) call.push_back(option.c_str());
    const ScratchFolder folder;
    if (call.back() == std::string_view{"--out"}) call.push_back(folder.path.c_str());
    std::uint64_t count = 0;
    workload::measure("skerry", args, count, [&] {
      for (int round = 0; round < args.until; ++round, count += args.agents) {
        const int status = runMain<Circuit>(static_cast<int>(call.size()), call.data(), "circuit",
                                            {}, 1s, args.agents);
        std::filesystem::remove_all(folder.path);
        if (status != 0) throw Error{"the program failed"};
      }
    });
  }};
}

void recordRoutes(Simulation& sim, Circuit& /*circuit*/) {
  const Routes routes{sim};
  sim.runUntil(1s);
  static_cast<void>(routes.all());
}

void checkWiring(Simulation& sim, Circuit& /*circuit*/) { wiringFaultsOf(sim); }

void trace(Simulation& sim, Circuit& /*circuit*/) {
  const Trace file{sim, "/dev/null"};
  sim.runUntil(1s);
}

void sendThroughHandles(Simulation& sim, Circuit& circuit) {
  for (Post& post : circuit.posts) {
    caf::anon_send(actorOf(post), 0);
    if (post.index() % 1000 == 999) sim.runUntil(sim.now());
  }
  sim.runUntil(sim.now());
}

}  // namespace

Features interfaceFeatures() {
  return {{"table", asProgram({})},
          {"json", asProgram({"--json"})},
          {"report", asProgram({"--out"})},
          {"replications", asProgram({"--replications", "2", "--out"})},
          {"trace", onCircuits(trace)},
          {"kit-routes", onCircuits(recordRoutes)},
          {"kit-wiring", onCircuits(checkWiring)},
          {"handles", onCircuits(sendThroughHandles)}};
}

}  // namespace bench
