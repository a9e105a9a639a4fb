// Random networks of blocks, with a move-only item, lose neither items nor units.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <skerry/blocks.hpp>
#include <skerry/skerry.hpp>

namespace skerry::blocks::networks_test {
namespace {

// Counts how many of its kind exist.
struct Ticket {
  explicit Ticket(std::int64_t& census) : alive{&census} { ++census; }
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket() { --*alive; }

  std::int64_t* alive;
  Time stamp;
};
using Item = std::unique_ptr<Ticket>;

class Network {
public:
  explicit Network(std::uint64_t seed)
      : random_{seed}, sim_{{.seed = seed, .ties = static_cast<Ties>(seed % 3)}} {
    for (int i = 0; i < 2; ++i) addPool();
    for (int i = upTo(8); i > 0; --i) addStage();
    for (int i = upTo(3); i > 0; --i) {
      outputs_.push_back(&make<Source<Item>>(SourceSettings<Item>{.interarrival = span(),
                                                                  .batch = upTo(2),
                                                                  .limit = 25,
                                                                  .make = [this] { return item(); },
                                                                  .canWait = coin()})
                              .out);
    }
    inputs_.push_back(&sink_->in);
    for (OutPort<Item>* output : outputs_) connect(*output, *pick(inputs_));
  }

  void runAndCheck() {
    for (int steps = 0; steps < 600 && sim_.step(); ++steps) {
      std::int64_t inside = 0;
      for (const Block* block : blocks_) inside += block->size();
      RC_ASSERT(made_ == static_cast<std::int64_t>(sink_->entered.count()) + inside);
      RC_ASSERT(alive_ == inside);
      checkUnits();
      for (const auto& check : checks_) check();
    }
    RC_ASSERT(sim_.results().drops.empty());
  }

private:
  struct Station {
    Service<Item>* service;
    std::array<std::int64_t, 2> units;
  };

  int upTo(int most) { return random_.uniformInt(1, most); }
  bool coin() { return random_.bernoulli(0.5); }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[upTo(static_cast<int>(choices.size())) - 1];
  }
  WhenFull whenFull() { return upTo(4) == 1 ? WhenFull::turnAway : WhenFull::holdBack; }

  // Whole seconds, so that there are many ties.
  std::function<Time(RandomStream&)> span() {
    return [most = upTo(4)](RandomStream& random) -> Time {
      return std::chrono::seconds{random.uniformInt(1, most)};
    };
  }

  Item item() {
    ++made_;
    return std::make_unique<Ticket>(alive_);
  }

  template <class Made, class... Settings>
  Made& make(const Settings&... settings) {
    auto& made = sim_.create<Made>("part" + std::to_string(++parts_), settings...);
    if constexpr (std::derived_from<Made, Block>) blocks_.push_back(&made);
    return made;
  }

  void discard(auto&... exits) { (connect(exits, sink_->in), ...); }

  // Every ring has a delay in it, since each stage ends in one or in a service.
  void finishStage(auto& first, OutPort<Item>& last) {
    const std::int64_t capacity = upTo(3);
    auto& delay = make<Delay<Item>>(DelaySettings<Item>{span(), capacity, whenFull()});
    connect(last, delay.in);
    discard(delay.overflow);
    inputs_.push_back(&first);
    addOutput(delay.out);
    checks_.emplace_back([&delay, capacity] {
      RC_ASSERT(delay.size() <= capacity);
      RC_ASSERT(delay.occupancy.value() == delay.size());
      RC_ASSERT(delay.out.held() == 0 || !delay.out.canSend());
    });
  }

  void addOutput(OutPort<Item>& output) {
    if (coin()) return outputs_.push_back(&output);
    auto& fork = make<SelectOutput<Item>>(SelectOutputSettings<Item>{.probabilities = {0.4, 0.6}});
    connect(output, fork.in);
    for (auto& exit : fork.exits) outputs_.push_back(&exit);
  }

  QueueSettings<Item> queueSettings() {
    QueueSettings<Item> settings{.discipline = coin() ? Discipline::fifo : Discipline::lifo,
                                 .capacity = upTo(4),
                                 .whenFull = coin() ? WhenFull::evict : whenFull()};
    if (coin()) settings.priority = [](RandomStream& random) { return random.uniformInt(0, 2); };
    if (coin()) settings.timeout = span();
    return settings;
  }

  void addPool() {
    ResourcePoolSettings settings{.atShiftEnd = coin() ? AtShiftEnd::finish : AtShiftEnd::preempt};
    settings.schedule = Schedule<std::int64_t>::at(
        {{Seconds{0}, upTo(3) + 1}, {Seconds{7}, upTo(3) - 1}}, Seconds{10});
    if (coin()) {
      settings.uptime = Seconds{upTo(20)};
      settings.repair = span();
    }
    pools_.push_back(&make<ResourcePool>(settings));
  }

  void addService() {
    const std::array<std::int64_t, 2> units{upTo(2), upTo(2) - 1};
    auto& service = make<Service<Item>>(
        ServiceSettings<Item>{.needs = {{*pools_[0], units[0]}, {*pools_[1], units[1]}},
                              .time = span(),
                              .queue = queueSettings(),
                              .preempts = coin(),
                              .whenPreempted = static_cast<WhenPreempted>(upTo(4) - 1)});
    blocks_.insert(blocks_.end(), {&service.seize, &service.delay});
    discard(service.timeout, service.evicted, service.overflow, service.preempted);
    inputs_.push_back(&service.in);
    addOutput(service.out);
    stations_.push_back({&service, units});
  }

  void addQueue() {
    auto& queue = make<Queue<Item>>(queueSettings());
    discard(queue.timeout, queue.evicted, queue.overflow);
    auto& stamp = make<TimeMeasureStart<Item>>([](Item& it) -> Time& { return it->stamp; });
    chain(queue, stamp);
    finishStage(queue.in, stamp.out);
    checks_.emplace_back([&queue] {
      const auto gone = queue.left.count() + queue.timeout.count() + queue.evicted.count();
      RC_ASSERT(queue.entered.count() == gone + queue.size());
      RC_ASSERT(queue.length.value() == queue.size());
      RC_ASSERT(queue.size() == 0 || !queue.out.canSend());
    });
  }

  void addBatch() {
    auto& batch = make<Batch<Item>>(BatchSettings{upTo(3), Seconds{upTo(5)}, whenFull()});
    auto& unbatch = make<Unbatch<Item>>();
    chain(batch, unbatch);
    discard(batch.overflow);
    finishStage(batch.in, unbatch.out);
  }

  void addSplitAndMatch() {
    using Pair = std::pair<Item, Item>;
    auto& split = make<Split<Item>>(SplitSettings<Item, Item>{.make = [this] { return item(); }});
    auto& match = make<Match<Item>>();
    auto& join = make<Passage<Pair, Item>>([this](Pair pair) {
      sink_->in.receive(std::move(pair.second));
      return std::move(pair.first);
    });
    connect(split.out, match.first);
    connect(split.copies, match.second);
    chain(match, join);
    discard(split.overflow);
    finishStage(split.in, join.out);
  }

  void addStage() {
    const int kind = upTo(6);
    if (kind <= 2) return addQueue();
    if (kind <= 4) return addService();
    kind == 5 ? addBatch() : addSplitAndMatch();
  }

  // The units that a pool counts as busy are those in the leases of the items being served.
  void checkUnits() {
    for (const ResourcePool* pool : pools_) {
      std::int64_t leased = 0;
      for (const Station& station : stations_) {
        station.service->delay.forEach([&](const Holding<Item>& held) {
          const auto units = held.lease.units(*pool);
          RC_ASSERT(units == 0 || units == station.units.at(pool == pools_[0] ? 0 : 1));
          leased += units;
        });
      }
      RC_ASSERT(pool->busy() == leased);
      RC_ASSERT(pool->busy() <= 4);
      RC_ASSERT(pool->working() >= 0);
    }
  }

  RandomStream random_;
  std::int64_t made_ = 0;
  std::int64_t alive_ = 0;
  int parts_ = 0;
  std::vector<const Block*> blocks_;
  std::vector<ResourcePool*> pools_;
  std::vector<Station> stations_;
  std::vector<InPort<Item>*> inputs_;
  std::vector<OutPort<Item>*> outputs_;
  std::vector<std::function<void()>> checks_;
  Simulation sim_;
  Sink<Item>* sink_ = &make<Sink<Item>>();
};

RC_GTEST_PROP(RandomNetworks, ConserveItemsAndUnitsAtEveryStep, ()) {
  Network{*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()))}
      .runAndCheck();
}

}  // namespace
}  // namespace skerry::blocks::networks_test
