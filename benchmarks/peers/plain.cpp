// The yardstick: what a programmer writes with no framework at all, one std::priority_queue.
#include <cstdint>
#include <queue>
#include <vector>

#include "workload.hpp"

namespace {

using workload::Random;

struct Entry {
  double time;
  std::uint32_t agent;
  std::uint32_t version;  // 0 for the agent's own tick; else the watchdog arming that made it
  bool operator<(const Entry& other) const { return time > other.time; }
};

class Loop {
public:
  explicit Loop(const workload::Arguments& args) : args_{args} {
    for (std::uint32_t i = 0; i < args.agents; ++i) streams_.emplace_back(i);
  }

  template <auto delay>
  void timers() {
    run(delay, [&](Entry entry, Random& random) {
      ++count_;
      queue_.push({entry.time + delay(random, entry.agent), entry.agent, 0});
    });
  }

  void phold() {
    const auto first = [](Random& random, std::uint32_t) { return random.pholdDelay(); };
    run(first, [&](Entry entry, Random& random) {
      ++count_;
      const auto target = random.pholdTarget(entry.agent, args_.agents);
      queue_.push({entry.time + random.pholdDelay(), target, 0});
    });
  }

  void watchdog() {
    std::vector<std::uint32_t> armed(args_.agents);
    run(workload::timersDelay, [&](Entry entry, Random& random) {
      if (entry.version != 0) {
        count_ += entry.version == armed[entry.agent] ? 1 : 0;
        return;
      }
      ++count_;
      queue_.push({entry.time + workload::watchdogTimeout, entry.agent, ++armed[entry.agent]});
      queue_.push({entry.time + workload::timersDelay(random, entry.agent), entry.agent, 0});
    });
  }

  // An entry whose version is 1 is the end of a service.
  void mm1() {
    std::vector<std::uint64_t> inside(args_.agents);
    const auto gap = [](Random& random, std::uint32_t) { return random.exponential(1 / 0.9); };
    run(gap, [&](Entry entry, Random& random) {
      count_ += entry.version;
      if (entry.version == 0 ? ++inside[entry.agent] == 1 : --inside[entry.agent] > 0)
        queue_.push({entry.time + random.exponential(1), entry.agent, 1});
      if (entry.version == 0) queue_.push({entry.time + gap(random, 0), entry.agent, 0});
    });
  }

private:
  void run(auto firstDelay, auto handle) {
    for (std::uint32_t i = 0; i < args_.agents; ++i)
      queue_.push({firstDelay(streams_[i], i), i, 0});
    // Flattened, or the compiler would share one slower copy of the heap among the workloads.
    workload::measure("plain", args_, count_, [&]() __attribute__((flatten)) {
      while (queue_.top().time <= args_.until) {
        const auto entry = queue_.top();
        queue_.pop();
        handle(entry, streams_[entry.agent]);
      }
    });
  }

  workload::Arguments args_;
  std::vector<Random> streams_;
  std::priority_queue<Entry> queue_;
  std::uint64_t count_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const auto args = workload::parse(argc, argv);
  Loop loop{args};
  if (workload::withDelayOf(args.name, [&]<auto delay> { loop.timers<delay>(); })) return 0;
  if (args.name == "phold") {
    loop.phold();
  } else if (args.name == "watchdog") {
    loop.watchdog();
  } else if (args.name == "mm1") {
    loop.mm1();
  } else {
    return workload::refuse(args);
  }
}
