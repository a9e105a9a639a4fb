// The workloads in which agents restart their own timeouts.
#include "bench.hpp"

namespace bench {
namespace {

using namespace skerry;

template <auto delay>
struct Ticker : Agent {
  Ticker(Agent* parent, const Name& name, std::uint64_t& total)
      : Agent{parent, name}, count{&total} {
    tick.restart(next());
  }

  Seconds next() { return Seconds{delay(stream, id)}; }

  std::uint64_t* count;
  std::uint32_t id = static_cast<std::uint32_t>(index());
  workload::Random stream{id};
  EventTimeout tick{this, "tick", Manual{}, [this] {
                      ++*count;
                      tick.restart(next());
                    }};
};

struct Watchdog : Agent {
  Watchdog(Agent* parent, const Name& name, std::uint64_t& total)
      : Agent{parent, name}, count{&total} {
    tick.restart(Seconds{stream.exponential(1)});
  }

  std::uint64_t* count;
  workload::Random stream{index()};
  EventTimeout tick{this, "tick", Manual{}, [this] {
                      ++*count;
                      alarm.restart(Seconds{workload::watchdogTimeout});
                      tick.restart(Seconds{stream.exponential(1)});
                    }};
  EventTimeout alarm{this, "alarm", Manual{}, [this] { ++*count; }};
};

}  // namespace

bool runTimers(const workload::Arguments& args) {
  const auto run = [&]<auto delay> { measure<Crowd<Ticker<delay>>>(args); };
  return workload::withDelayOf(args.name, run) || runIf<Watchdog>("watchdog", args);
}

}  // namespace bench
