// Flows that are upset in mid-run, by a removal or an exception, and flows of great size.

#include <set>
#include <skerry/statechart.hpp>
#include <stdexcept>

#include "support/floor.hpp"
#include "support/refusals.hpp"

namespace skerry::blocks {
namespace {

using namespace std::chrono_literals;
using test::Arrivals;

// Its blocks come and go behind its ports.
template <class Part>
struct Site : Agent {
  using Agent::Agent;

  template <class... Settings>
  Part& add(const Settings&... settings) {
    Part& part = parts.add(settings...);
    connect(in, part.in);
    connect(part.out, out);
    return part;
  }

  InPort<int> in{this, "in"};
  OutPort<int> out{this, "out"};
  Population<Part> parts{this, "parts"};
};

class Upsets : public test::Floor {
protected:
  /// Runs `action` just before `item` leaves `port`.
  static void when(OutPort<int>& port, int item, std::function<void()> action) {
    port.onSend([item, run = std::move(action)](int leaving) {
      if (leaving == item) run();
      return true;
    });
  }
  static void jam(OutPort<int>& port, int item) {
    when(port, item, [] { throw std::runtime_error{"jam"}; });
  }
  void runPastJam(Time until = 100s) {
    EXPECT_REFUSAL(sim.runUntil(until), "jam");
    sim.runUntil(until);
  }
};

TEST_F(Upsets, ARemovedSenderLosesItsTurn) {
  auto& site = make<Site<Queue<int>>>();
  auto& other = queue();
  auto& server = delay({.time = 1s, .capacity = 1});
  site.add();
  chain(site, server);
  chain(other, server);
  feed(site.in, {{1, 0}, {2, 0}});
  feed(other.in, {{3, 0}});
  when(server.out, 1, [&] { site.parts.clear(); });
  const auto& done = drain(server.out);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 1}, {3, 2}}));
}

TEST_F(Upsets, ABlockThatIsRemovedWhileItSendsKeepsTheRest) {
  auto& lines = make<Site<Queue<int>>>();
  auto& gate = closedGate();
  lines.add();
  chain(lines, gate);
  for (const int item : {1, 2, 3}) lines.in.receive(item);
  when(gate.out, 2, [&] { lines.parts.clear(); });
  const auto& done = drain(gate.out);
  EventTimeout opening{&gate, "opening", Once{1s}, [&] { gate.open(); }};
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 1}, {2, 1}}));
}

TEST_F(Upsets, AServerThatIsReplacedAsItFinishesInvitesNobody) {
  const DelaySettings<int> settings{.time = 1s, .capacity = 1};
  auto& line = queue();
  auto& site = make<Site<Delay<int>>>();
  site.add(settings);
  chain(line, site);
  feed(line.in, {{1, 0}, {2, 0}, {3, 0}});
  when(site.out, 1, [&] {
    site.parts.clear();
    site.add(settings);
  });
  const auto& done = drain(site.out);
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 1}, {2, 2}, {3, 3}}));
  EXPECT_TRUE(sim.results().drops.empty());
}

TEST_F(Upsets, ARemovedServiceGivesBackItsUnitsAndTakesNoMore) {
  auto& unit = make<ResourcePool>();
  const ServiceSettings<int> settings{.needs = {unit}, .time = 5s};
  auto& site = make<Site<Service<int>>>();
  auto& other = make<Service<int>>(settings);
  site.add(settings);
  feed(site.in, {{1, 0}, {2, 0}});
  feed(other.in, {{3, 1}});
  const auto& done = drain(other.out);
  sim.runUntil(2s);
  site.parts.clear();
  sim.run();
  EXPECT_EQ(done, (Arrivals{{3, 7}}));
  EXPECT_EQ(unit.busy(), 0);
}

TEST_F(Upsets, NeedingARemovedPoolIsAnErrorAndThoseWhoWaitCanStillGiveUp) {
  Population<ResourcePool> cranes{&make<Agent>(), "cranes"};
  auto& berth = make<ResourcePool>();
  auto& work = make<Service<int>>(
      ServiceSettings<int>{.needs = {cranes.add(), berth}, .time = 5s, .queue = {.timeout = 8s}});
  feed(work.in, {{1, 0}, {2, 0}, {3, 9}});
  const auto& done = drain(work.out);
  const auto& gone = drain(work.timeout);
  sim.runUntil(1s);
  cranes.clear();
  EXPECT_REFUSAL(sim.run(), work.seize.path() + " at 5s", "pool", "has been removed");
  EXPECT_REFUSAL(sim.run(), work.seize.path() + " at 9s", "pool", "has been removed");
  EXPECT_EQ(done, (Arrivals{{1, 5}}));
  EXPECT_EQ(gone, (Arrivals{{2, 8}}));
  EXPECT_EQ(berth.busy(), 0);
}

TEST_F(Upsets, AnExceptionAtATimeoutStillMakesRoom) {
  auto& before = queue();
  auto& line = queue({.capacity = 1, .timeout = 2s});
  chain(before, line, closedGate());
  feed(before.in, {{1, 0}, {2, 0}});
  jam(line.timeout, 1);
  const auto& gone = drain(line.timeout);
  runPastJam();
  EXPECT_EQ(gone, (Arrivals{{2, 4}}));
}

TEST_F(Upsets, AnExceptionAtASplitStillLetsItsCopiesGo) {
  auto& line = queue();
  auto& split = make<Split<int>>();
  chain(line, split);
  feed(line.in, {{1, 0}, {2, 1}});
  jam(split.out, 1);
  const auto& copies = drain(split.copies);
  runPastJam();
  EXPECT_EQ(copies, (Arrivals{{1, 0}, {2, 1}}));
}

TEST_F(Upsets, AnExceptionFromTheNextItemLeavesTheOccupancyRight) {
  auto& line = queue();
  auto& server = delay({.time = 1s, .capacity = 1});
  chain(line, server);
  feed(line.in, {{1, 0}, {2, 0}});
  jam(line.out, 2);
  runPastJam(10s);
  EXPECT_DOUBLE_EQ(server.utilisation(), 0.1);
}

TEST_F(Upsets, AnExceptionAtOneBlockOfAPoolStillServesTheOthers) {
  auto& staff =
      make<ResourcePool>(ResourcePoolSettings{.schedule = Schedule<std::int64_t>::at({{5s, 2}})});
  auto& faulty = make<Service<int>>(ServiceSettings<int>{.needs = {staff}, .time = 1s});
  auto& sound = make<Service<int>>(ServiceSettings<int>{.needs = {staff}, .time = 1s});
  Holding<int> kept;
  faulty.seize.out.onSend([&](Holding<int>& job) -> bool {
    kept = std::move(job);
    throw std::runtime_error{"jam"};
  });
  feed(faulty.in, {{1, 0}});
  feed(sound.in, {{2, 1}});
  const auto& done = drain(sound.out);
  runPastJam();
  EXPECT_EQ(done, (Arrivals{{2, 6}}));
}

// It is blocked until its outlet has sent what it holds.
struct Press : Agent {
  using Agent::Agent;

  Outlet<int> out{this, "out"};
  charts::Statechart chart{this, "chart"};
  charts::State working{chart, "working"};
  charts::State blocked{chart, "blocked"};
  charts::Transition done{"done", working, blocked, charts::After{1s}, [this] { out.put(0); }};
  charts::Transition freed{"freed", blocked, working,
                           charts::When{[this] { return out.held() == 0; }}};
};

TEST_F(Upsets, TheConditionsOfAnAgentLookAgainAfterItsOutletsTurn) {
  auto& press = make<Press>();
  auto& server = delay({.time = 4s, .capacity = 1});
  chain(press, server);
  sim.runUntil(13s);
  EXPECT_EQ(server.left.count(), 3);
  EXPECT_EQ(press.blocked.timeSpent(), 9s);
}

TEST_F(Upsets, AJamOfAnyLengthClearsAtOneInstant) {
  constexpr int length = 30'000;
  auto& belt = make<Site<Delay<int>>>();
  auto& gate = closedGate();
  Delay<int>* last = nullptr;
  for (int i = 0; i < length; ++i) {
    auto& cell = belt.parts.add(DelaySettings<int>{.time = 1s, .capacity = 1});
    if (last != nullptr) chain(*last, cell);
    last = &cell;
  }
  connect(last->out, belt.out);
  chain(belt, gate);
  for (Delay<int>& cell : belt.parts) cell.in.receive(0);
  sim.runUntil(1s);
  gate.open();
  sim.runUntil(1s);
  EXPECT_EQ(gate.left.count(), 1);
  EXPECT_EQ(belt.parts[0].size(), 0);
  EXPECT_EQ(belt.parts[1].size(), 1);
}

// Above 4,096 pending events, the engine has the queue prefetch for its next timeouts.
TEST_F(Upsets, AVeryLongQueueServesEvictsAndTimesOutEachItemOnce) {
  constexpr int capacity = 12'000;
  constexpr int items = 13'000;
  constexpr int end = 4500;
  const auto patience = [](int item) { return 1 + (item * 7919 % items); };
  auto& site = make<Site<Queue<int>>>();
  auto& server = delay({.time = 3s, .capacity = 1});
  auto& line = site.add(QueueSettings<int>{.priority = [](int item) { return item % 3; },
                                           .capacity = capacity,
                                           .whenFull = WhenFull::evict,
                                           .timeout = [&](int i) { return Seconds{patience(i)}; }});
  chain(site, server);
  const auto& done = drain(server.out);
  Arrivals gone;
  std::vector<int> evicted;
  line.timeout.onSend([&](int item) { gone.emplace_back(item, sim.now().in<Seconds>()); });
  line.evicted.onSend([&](int item) { evicted.push_back(item); });
  for (int item = 0; item < items; ++item) site.in.receive(item);
  sim.runUntil(Seconds{end});

  // The same with a sorted set. Item 0 never waits, and no two items have the same patience.
  using Rank = std::pair<int, int>;
  const auto rankOf = [](int item) { return Rank{-(item % 3), item}; };
  std::set<Rank> waiting;
  std::vector<int> dueAt(items + 1);
  std::vector<int> wantEvicted;
  for (int item = 1; item < items; ++item) {
    dueAt[patience(item)] = item;
    waiting.insert(rankOf(item));
    if (std::ssize(waiting) > capacity) {
      wantEvicted.push_back(waiting.extract(std::prev(waiting.end())).value().second);
    }
  }
  Arrivals wantDone{{0, 3}};
  Arrivals wantGone;
  for (int time = 1; time <= end; ++time) {
    if (time % 3 == 0)
      wantDone.emplace_back(waiting.extract(waiting.begin()).value().second, time + 3);
    if (waiting.erase(rankOf(dueAt[time])) != 0) wantGone.emplace_back(dueAt[time], time);
  }
  EXPECT_EQ(evicted, wantEvicted);
  EXPECT_EQ(line.size(), std::ssize(waiting));
  EXPECT_GT(line.size(), 5000);

  site.parts.clear();
  sim.run();
  EXPECT_EQ(done, wantDone);
  EXPECT_EQ(gone, wantGone);
  const auto figures = sim.results().statistics;
  const auto count = [&](const std::string& name) {
    return figures.at(site.parts.path() + "[removed]." + name).count();
  };
  EXPECT_EQ(count("entered") - count("left") - count("timedOut") - count("evictions"),
            waiting.size());
}

}  // namespace
}  // namespace skerry::blocks
