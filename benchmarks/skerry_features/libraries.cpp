// Process blocks and statecharts, with many items, senders, exits and readers.
#include <skerry/blocks.hpp>
#include <skerry/statechart.hpp>

#include "features.hpp"

namespace bench {
namespace {

using namespace skerry;
using namespace std::chrono_literals;

// A flow from `source` to `sink`.
struct Flow : Agent {
  Flow(Agent* parent, const Name& name, double rate)
      : Agent{parent, name}, source{this, "source", {.rate = perSecond(rate)}} {}
  std::uint64_t count = 0;
  blocks::Source<int> source;
  blocks::Sink<int> sink{this, "sink", [this](int&) { ++count; }};
};

// A queue before one server.
struct Desk : Counting {
  Desk(Agent* parent, const Name& name, std::uint64_t& total) : Counting{parent, name, total} {
    blocks::chain(source, queue, server, sink);
  }
  blocks::Source<int> source{this, "source", {.rate = perSecond(1)}};
  blocks::Queue<int> queue{this, "queue"};
  blocks::Delay<int> server{this, "server", {.time = blocks::exponential(800ms), .capacity = 1}};
  blocks::Sink<int> sink{this, "sink", [this](int&) { ++*count; }};
};

// `size` items wait with different priorities.
struct Ranked : Flow {
  Ranked(Agent* parent, const Name& name, std::uint32_t size)
      : Flow{parent, name, 0},
        items{size},
        server{this, "server", {.time = blocks::exponential(Seconds{1.0 / size}), .capacity = 1}} {
    blocks::chain(source, queue, server, sink);
    connect(server.out, queue.in);
  }
  void onStartup() override { source.inject(items); }

  std::uint32_t items;
  blocks::Queue<int> queue{
      this, "queue", {.priority = [this] { return -now().in<Seconds>() - random().uniform(); }}};
  blocks::Delay<int> server;
};

// A pool of `size` units, nine tenths busy. With `preempts` it is full, and one item in ten takes
// a unit from another.
template <bool preempts>
struct Served : Flow {
  Served(Agent* parent, const Name& name, std::uint32_t size)
      : Flow{parent, name, size * (preempts ? 1.05 : 0.9)}, pool{this, "pool", {.capacity = size}} {
    blocks::chain(source, service, sink);
  }
  blocks::ResourcePool pool;
  blocks::Service<int> service{
      this,
      "service",
      {.needs = {pool},
       .time = blocks::exponential(1s),
       .queue = {.priority = [](RandomStream& random) { return random.bernoulli(0.1); }},
       .preempts = preempts}};
};

struct Sorted : Flow {
  Sorted(Agent* parent, const Name& name, std::uint32_t size)
      : Flow{parent, name, 1.0 * size},
        select{this, "select", {.probabilities = std::vector<double>(size, 1.0 / size)}} {
    connect(source.out, select.in);
    for (auto& exit : select.exits) connect(exit, sink.in);
  }
  blocks::SelectOutput<int> select;
};

// `size` lines compete for one server, behind the port of an enclosing agent.
struct Merged : Flow {
  struct Line : Agent {
    Line(Agent* parent, const Name& name) : Agent{parent, name} { connect(source.out, out); }
    blocks::Source<int> source{this, "source", {.rate = perSecond(1), .canWait = true}};
    OutPort<int> out{this, "out"};
  };
  struct Desk : Agent {
    Desk(Agent* parent, const Name& name, Time time)
        : Agent{parent, name}, server{this, "server", {.time = time, .capacity = 1}} {
      connect(in, server.in);
      connect(server.out, out);
    }
    InPort<int> in{this, "in"};
    OutPort<int> out{this, "out"};
    blocks::Delay<int> server;
  };

  Merged(Agent* parent, const Name& name, std::uint32_t size)
      : Flow{parent, name, 0}, desk{this, "desk", Seconds{1.0 / size}} {
    while (lines.size() < size) connect(lines.add().out, desk.in);
    connect(desk.out, sink.in);
  }
  Desk desk;
  Population<Line> lines{this, "lines"};
};

struct Switch : Counting {
  using Counting::Counting;
  charts::Statechart chart{this, "chart"};
  charts::State off{chart, "off"};
  charts::State on{chart, "on"};
  charts::State dim{on, "dim"};
  charts::Transition up{"up", off, on, charts::On<int>{}, [this] { ++*count; }};
  charts::Transition down{"down", on, off, charts::On<int>{}, [this] { ++*count; }};
  EventRate press{this, "press", perSecond(1), [this] { chart.receive(0); }};
};

// One variable, which `size` conditions read.
struct Broadcast : Agent {
  struct Listener : Agent {
    Listener(Agent* parent, const Name& name, Broadcast& owner)
        : Agent{parent, name}, station{&owner} {}
    Broadcast* station;
    int heard = 0;
    EventCondition news{this, "news", [this] { return *station->bulletin != heard; },
                        [this] {
                          ++station->count;
                          ++heard;
                          news.restart();
                        }};
  };

  Broadcast(Agent* parent, const Name& name, std::uint32_t size) : Agent{parent, name} {
    while (listeners.size() < size) listeners.add(*this);
  }
  std::uint64_t count = 0;
  Variable<int> bulletin{this, "bulletin"};
  Population<Listener> listeners{this, "listeners"};
  EventTimeout announce{this, "announce", Cyclic{1s, 1s}, [this] { ++bulletin; }};
};

}  // namespace

Features libraryFeatures() {
  return {{"desks", timed<Crowd<Desk>>()},
          {"restless-desks", timed<Restless<Crowd<Desk>>>()},
          {"priorities", timed<Ranked>()},
          {"service", timed<Served<false>>()},
          {"preemption", timed<Served<true>>()},
          {"select", timed<Sorted>()},
          {"merge", timed<Merged>()},
          {"chart-messages", timed<Crowd<Switch>>()},
          {"variable", timed<Broadcast>()}};
}

}  // namespace bench
