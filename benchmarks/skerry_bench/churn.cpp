// A model that never settles: agents with one of everything come, are rewired and go. Its memory
// must stop growing once the first tenth of the run is over.
#include <skerry/blocks.hpp>
#include <skerry/statechart.hpp>

#include "bench.hpp"

namespace bench {
namespace {

using namespace skerry;
using namespace skerry::blocks;
using namespace skerry::charts;
using namespace std::chrono_literals;

struct Visitor : Agent {
  Visitor(Agent* parent, const Name& name, std::vector<Address<int>>& directory)
      : Agent{parent, name}, known{&directory} {
    chain(source, queue, server, sink);
    connect(signals, mood);
    mail.onReceive([this](int) { letters.add(); });
  }

  Address<int>& anyKnown() { return (*known)[random("mail").uniformInt(0UL, known->size() - 1)]; }

  // Addresses are given out at any age, and many are used after their ports have gone.
  void write() {
    if (random().uniform() < 0.02) anyKnown() = mail.address();
    if (const auto to = anyKnown()) send(to, 1, 500ms);
    out.send(1);
    reminders.create(Seconds{random("reminders").exponential(10)}, now());
  }

  std::vector<Address<int>>* known;
  Parameter<Rate> pace{this, "pace", perSecond(2)};
  InPort<int> mail{this, "mail"};
  InPort<int> signals{this, "signals"};
  OutPort<int> out{this, "out"};
  std::size_t partner = 0;  // its index, while `out` is connected

  Counter letters{this, "letters"};
  Histogram waits{this, "waits"};
  EventRate writing{this, "writing", *pace, [this] { write(); }};
  EventTimeout alarm{this, "alarm", Manual{}, [] {}};
  EventTimeout pulse{this, "pulse", Cyclic{0s, 200ms}, [this] { alarm.restart(1h); }};
  DynamicEvent<Time> reminders{this, "reminders", [this](Time set) { waits.add(now() - set); }};

  Statechart mood{this, "mood"};
  State calm{mood, "calm"};
  State busy{mood, "busy"};
  Transition rouse{"rouse", calm, busy, On<int>{}};
  Transition settle{"settle", busy, calm, After{1s}};

  Source<int> source{this, "source", {.rate = perSecond(0.9)}};
  Queue<int> queue{this, "queue", {.timeout = 20s}};
  Delay<int> server{this, "server", {.time = exponential(Seconds{1}), .capacity = 1}};
  Sink<int> sink{this, "sink"};
};

// A visitor stays for a minute on average, and gets a new partner twice in that time.
struct Fair : Agent {
  Fair(Agent* parent, const Name& name, std::uint32_t size)
      : Agent{parent, name},
        known(size),
        turnover{this, "turnover", perMinute(size), [this] { replaceOne(); }},
        rewiring{this, "rewiring", perMinute(2.0 * size), [this] { rewireOne(); }} {
    while (visitors.size() < size) visitors.add(known);
  }

  void replaceOne() {
    visitors.remove(visitors.pick(random()));
    visitors.add(known);
    ++replaced;
  }

  void rewireOne() {
    Visitor& from = visitors.pick(random());
    Visitor& to = visitors.pick(random());
    if (from.out.connectionCount() > 0) disconnect(from.out, visitors[from.partner].signals);
    from.partner = to.index();
    if (random().uniform() < 0.5) return connect(from.out, to.signals);
    connect(from.out, to.signals, Seconds{random().exponential(1)});
  }

  std::vector<Address<int>> known;
  std::uint64_t replaced = 0;
  ParameterDefault pace{this, "visitors[*].pace", perSecond(1)};
  Population<Visitor> visitors{this, "visitors"};
  EventRate turnover;
  EventRate rewiring;
};

}  // namespace

bool runChurn(const workload::Arguments& args) {
  if (args.name != "churn") return false;
  Simulation sim;
  const Fair& fair = sim.create<Fair>("fair", args.agents);
  std::int64_t early = 0;
  const double seconds = workload::secondsOf([&] {
    sim.runUntil(Seconds{args.until / 10});
    early = workload::peakBytes();
    sim.runUntil(Seconds{args.until});
  });
  workload::report("skerry", args, sim.eventCount(), seconds,
                   {{"replaced", static_cast<double>(fair.replaced)},
                    {"growth_mb", static_cast<double>(workload::peakBytes() - early) / (1 << 20)}});
  return true;
}

}  // namespace bench
