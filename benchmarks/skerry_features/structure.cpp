// Making, changing, reading and destroying a model.
#include "features.hpp"

namespace bench {
namespace {

using namespace skerry;
using namespace std::chrono_literals;

struct Till : Agent {
  Till(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](int& amount) { takings.add(amount); });
  }
  Parameter<double> speed{this, "speed", 1.0};
  InPort<int> in{this, "in"};
  OutPort<int> out{this, "out"};
  Tally takings{this, "takings"};
  EventTimeout closing{this, "closing", Manual{8h}, [] {}};
};

struct Store : Agent {
  Store(Agent* parent, const Name& name, std::uint32_t size) : Agent{parent, name} {
    while (tills.size() < size) open();
  }
  Till& open() {
    Till& till = tills.add();
    connect(till.out, office.in);
    till.closing.restart();
    return till;
  }
  Till office{this, "office"};
  Population<Till> tills{this, "tills"};
};

// Replaces one agent by a new one, which gets a message.
struct Turnover : Busy {
  Turnover(Agent* parent, const Name& name, std::uint32_t units)
      : Busy{parent, name, units}, store{this, "store", units} {}
  void act() override {
    ++count;
    store.tills.remove(store.tills.pick(random()));
    send(store.open().in.address(), 1, 1ms);
  }
  Store store;
};

enum class Phase : std::uint8_t { startUp, results, tearDown };

// Times one phase of `args.until` whole simulations, for each agent.
template <Phase timedPhase>
void phase(const workload::Arguments& args) {
  std::uint64_t count = 0;
  std::map<Phase, double> seconds;
  for (int round = 0; round < args.until; ++round) {
    std::optional<Simulation> sim{Options{.parameters = {{"store.tills[*].speed", 2}}}};
    seconds[Phase::startUp] += workload::secondsOf([&] {
      sim->create<Store>("store", args.agents);
      sim->start();
    });
    seconds[Phase::results] +=
        workload::secondsOf([&] { count += sim->results().statistics.size(); });
    seconds[Phase::tearDown] += workload::secondsOf([&] { sim.reset(); });
  }
  workload::report("skerry", args, count, seconds[timedPhase]);
}

}  // namespace

Features structureFeatures() {
  return {{"turnover", timed<Turnover>()},
          {"start-up", {phase<Phase::startUp>}},
          {"results", {phase<Phase::results>}},
          {"tear-down", {phase<Phase::tearDown>}}};
}

}  // namespace bench
