// Timeouts, rates and conditions, and the end of a chart.

#include <cmath>
#include <stdexcept>

#include "small_chart.hpp"
#include "support/heap.hpp"
#include "support/refusals.hpp"

namespace skerry::charts {
namespace {

using namespace std::chrono_literals;
using test::Times;

using Triggers = SmallChart;

TEST_F(Triggers, ATimeoutCountsFromEachEntryAndEndsWithItsState) {
  Time next = 0s;
  Transition there{"there", s0, s1, After{[&] { return next = next + 1s; }}, noting()};
  Transition back{"back", s1, s0, After{10s}};
  Transition limit{"limit", outer, s2, After{25s}, noting()};
  sim.runUntil(24s);
  const EventOriginator& event = there;
  EXPECT_EQ(event.getRest(), 2s);
  EXPECT_FALSE(back.isActive());
  sim.run();
  EXPECT_EQ(times, (Times{1s, 13s, 25s}));
  EXPECT_EQ(sim.now(), 25s);
}

TEST_F(Triggers, PriorityDecidesBetweenTimeoutsThatAreDueTogether) {
  Transition first{"first", s0, s1, After{1s}, noting('1')};
  Transition second{"second", s0, s2, After{1s}, noting('2')};
  second.setPriority(1);
  sim.run();
  EXPECT_EQ(marks, "2");
}

TEST_F(Triggers, AnInternalTimeoutRepeatsAndRestartsNothingAndARefusedTimeoutLapses) {
  Transition tick{"tick", s0, After{2s}, If{[&] { return sim.now() != 4s; }}, noting('t')};
  Transition refused{"refused", s0, s1, After{3s}, If{[&] { return sim.now() > 3s; }}};
  Transition leave{"leave", s0, s2, After{7s}, noting('l')};
  sim.run();
  EXPECT_EQ(marks, "ttl");
  EXPECT_EQ(times, (Times{2s, 6s, 7s}));
}

TEST_F(Triggers, RatesGiveTheSharesOfAMarkovChainAndAGuardThinsOne) {
  Transition up{"up", s0, s1, AtRate{perSecond(2)},
                If{[&] { return agent->random().bernoulli(0.5); }}};
  Transition down{"down", s1, s0, AtRate{perSecond(3)}};
  sim.runUntil(10'000s);
  // With rates a and b the share is a / (a + b), and its variance 2ab / (a + b)³ / time.
  EXPECT_NEAR(s1.summary().mean(), 0.25, 4 * std::sqrt(6.0 / 64 / 10'000));
}

TEST_F(Triggers, ARateIsDrawnAnewOnlyWhenItHasChanged) {
  Rate rate;
  Transition go{"go", s0, s1, AtRate{[&] { return rate; }}};
  sim.start();
  EXPECT_FALSE(go.isActive());
  rate = perDay(1);
  agent->onChange();
  const Time drawn = go.getRest();
  EXPECT_TRUE(drawn.isFinite());
  agent->onChange();
  EXPECT_EQ(go.getRest(), drawn);
  rate = {};
  agent->onChange();
  EXPECT_FALSE(go.isActive());
}

TEST_F(Triggers, AConditionMustHoldWithItsGuardWhenTheTransitionIsTaken) {
  int level = 0;
  bool safe = false;
  Transition go{"go", s0, s1, When{[&] { return level > 0; }}, If{[&] { return safe; }}, noting()};
  EventTimeout rise{agent, "rise", Once{1s}, [&] { level = 1; }};
  EventTimeout flicker{agent, "flicker", Once{2s}, [&] { safe = true; }};
  EventTimeout undo{agent, "undo", Once{2s}, [&] { safe = false; }};
  EventTimeout allow{agent, "allow", Once{3s}, [&] { safe = true; }};
  sim.run();
  EXPECT_EQ(times, Times{3s});
}

TEST_F(Triggers, AnInternalConditionTriggersEachTimeItTurnsTrue) {
  int count = 0;
  Transition warn{"warn", s0, When{[&] { return count % 3 != 0; }}, noting()};
  EventTimeout step{agent, "step", Cyclic{1s, 1s}, [&] { ++count; }};
  sim.runUntil(7s);
  EXPECT_EQ(times, (Times{1s, 4s, 7s}));
}

TEST_F(Triggers, OfConditionsThatTurnTrueTogetherTheInnerWinsUnlessItsPriorityIsLower) {
  bool set = false;
  Transition far{"far", outer, When{[&] { return set; }}, noting('o')};
  Transition near{"near", s0, When{[&] { return set; }}, noting('i')};
  EventTimeout toggle{agent, "toggle", Cyclic{1s, 1s}, [&] { set = !set; }};
  sim.runUntil(2s);
  EXPECT_EQ(marks, "io");
  far.setPriority(1);
  sim.runUntil(4s);
  EXPECT_EQ(marks, "iooi");
}

TEST_F(Triggers, ARateThatFailedAtAnEntryIsFollowedAgain) {
  bool broken = false;
  const auto rate = [&] { return broken ? throw std::range_error{"broken"} : perDay(1); };
  Transition go{"go", s0, s2, AtRate{rate}};
  Transition again{"again", s0, s0, On<int>{}, [&] { broken = true; }};
  chart.receive(1);
  EXPECT_REFUSAL(sim.runUntil(0s), "broken");
  broken = false;
  agent->onChange();
  EXPECT_TRUE(go.isActive());
}

struct Mayfly : Agent {
  Mayfly(Agent* parent, const Name& name, Population<Mayfly>& all, std::string& log)
      : Agent{parent, name}, swarm{&all}, marks{&log} {}

  void die() {
    life.receive(1);
    swarm->remove(*this);
    life.receive(2);
  }

  Population<Mayfly>* swarm;
  std::string* marks;
  Statechart life{this, "life"};
  State young{life, "young"};
  State old{life, "old", {.exit = [this] { die(); }}};
  State ghost{life, "ghost", {.entry = [this] { *marks += 'G'; }}};
  Transition age{"age", young, old, After{1s}};
  Transition end{"end", old, ghost, After{3s}, [this] { *marks += '/'; }};
};

TEST(Removal, InMidTransitionEndsTheActionsAndKeepsTheFigures) {
  test::Recording model;
  Population<Mayfly> flies{model.agent, "flies"};
  flies.add(flies, model.marks);
  model.sim.runUntil(10s);
  EXPECT_EQ(model.marks, "");
  const RunResults results = model.sim.results();
  EXPECT_DOUBLE_EQ(results.statistics.at("a.flies[removed].old").mean(), 0.75);
  EXPECT_EQ(results.drops.at("a.flies[removed].life")[DropCause::receiverGone], 2U);
}

TEST_F(Triggers, MemoryStaysFlatOverManyTransitions) {
  Variable<int> rounds{agent, "rounds"};
  Transition there{"there", s0, s1, After{1s}, [&] { chart.receive(1); }};
  Transition never{"never", s0, s2, When{[&] { return rounds < 0; }}};
  Transition back{"back", s1, s0, On<int>{}, [&] { ++rounds; }};
  sim.runUntil(1000s);
  const std::size_t before = test::heapInUse();
  sim.runUntil(20'000s);
  EXPECT_EQ(*rounds, 20'000);
  EXPECT_LT(test::heapInUse(), before + 10'000);
}

}  // namespace
}  // namespace skerry::charts
