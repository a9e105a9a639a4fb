// The plain loop with Skerry's event queue in place of its heap, and nothing else of the engine.
#include <deque>
#include <skerry/detail/event_queue.hpp>

#include "workload.hpp"

namespace {

using namespace skerry;
using namespace skerry::detail;

struct Tick final : Occurrence {
  Tick(IslandState& where, std::uint32_t number) : Occurrence{where, 0}, agent{number} {}
  void fire(Scheduler& /*scheduler*/, Time /*time*/) override {}
  void discard(Scheduler& /*scheduler*/) noexcept override {}

  std::uint32_t agent;
  workload::Random random{agent};
};

template <auto delay>
void timers(const workload::Arguments& args) {
  IslandState island;
  EventQueue queue{TieOrder{Ties::fifo, 0}};
  const auto schedule = [&](Tick& tick, std::int64_t now) {
    tick.sequence = ++island.schedulings;
    const Time at = later(std::bit_cast<Time>(now), Seconds{delay(tick.random, tick.agent)});
    queue.pushNewest({std::min(at.nanoseconds(), EventQueue::never - 1), &tick});
  };
  std::deque<Tick> ticks;
  for (std::uint32_t agent = 0; agent < args.agents; ++agent)
    schedule(ticks.emplace_back(island, agent), 0);

  const std::atomic last = Time{Seconds{args.until}}.nanoseconds();
  std::uint64_t count = 0;
  workload::measure("queue", args, count, [&]() __attribute__((flatten)) {
    while (queue.top().time <= last) {
      queue.popReady(last, [&](QueueEntry entry) {
        ++count;
        schedule(static_cast<Tick&>(*entry.occurrence), entry.time);
      });
    }
  });
}

}  // namespace

int main(int argc, char** argv) {
  const auto args = workload::parse(argc, argv);
  const bool known = workload::withDelayOf(args.name, [&]<auto delay> { timers<delay>(args); });
  return known ? 0 : workload::refuse(args);
}
