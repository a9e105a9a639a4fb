// How a chart takes messages.

#include <memory>

#include "small_chart.hpp"
#include "support/refusals.hpp"

namespace skerry::charts {
namespace {

using namespace std::chrono_literals;

using Inbox = SmallChart;

TEST(Messages, TwoAtOneInstantAreTakenInTurnUnderEveryTieRule) {
  for (const Ties ties : {Ties::fifo, Ties::lifo, Ties::shuffled}) {
    test::Recording model{{.ties = ties}};
    Statechart chart{model.agent, "chart"};
    State s0{chart, "s0"};
    State s1{chart, "s1"};
    State s2{chart, "s2"};
    Transition a{"a", s0, s1, On{'A'}};
    Transition b{"b", s1, s2, On{'B'}};
    EventTimeout both{model.agent, "both", Once{1s}, [&] {
                        chart.receive('A');
                        chart.receive('B');
                      }};
    model.sim.run();
    EXPECT_EQ(chart.current(), &s2);
  }
}

TEST_F(Inbox, AMessageRunsToCompletionBeforeTheNextIsLookedAt) {
  Transition first{"first", s0, s1, On{1}, [&] {
                     chart.receive(3);
                     note('1');
                   }};
  Transition atOnce{"atOnce", s1, s2, After{0s}, noting('0')};
  Transition rest{"rest", s2, On<int>{}, [&](int n) { note(static_cast<char>('0' + n)); }};
  chart.receive(1);
  chart.receive(2);
  sim.run();
  EXPECT_EQ(marks, "1023");
}

TEST_F(Inbox, AnInnerTransitionWinsUnlessItsPredicateOrGuardFails) {
  bool allowed = true;
  Transition far{"far", outer, On<>{}, noting('o')};
  Transition near{"near", s0, On<int>{[](int n) { return n > 0; }}, If{[&] { return allowed; }},
                  noting('i')};
  for (const Any& message : {Any{1}, Any{0}, Any{1.0}}) chart.receive(message);
  sim.run();
  allowed = false;
  chart.receive(1);
  sim.run();
  EXPECT_EQ(marks, "iooo");
}

TEST_F(Inbox, AMessageThatNoTransitionTakesIsADrop) {
  Transition later{"later", s1, s2, On<int>{}};
  chart.receive(1);
  chart.receive("text");
  sim.run();
  EXPECT_EQ(chart.current(), &s0);
  EXPECT_EQ(sim.results().drops.at("a.chart")[DropCause::unhandled], 2U);
}

struct Shape {
  virtual ~Shape() = default;
};
struct Circle : Shape {
  int radius = 7;
};

TEST_F(Inbox, MessagesMatchAsAtAPortAndMayBeMoveOnly) {
  using Owned = std::unique_ptr<int>;
  int radius = 0;
  Owned kept;
  Transition round{"round", s0, On<std::shared_ptr<Circle>>{},
                   [&](const std::shared_ptr<Circle>& circle) { radius = circle->radius; }};
  Transition keep{"keep", s0, On<Owned>{[](const Owned& n) { return *n == 5; }},
                  [&](Owned n) { kept = std::move(n); }};
  chart.receive(std::shared_ptr<Shape>{std::make_shared<Circle>()});
  chart.receive(std::make_shared<Shape>());
  chart.receive(std::make_unique<int>(5));
  sim.run();
  EXPECT_EQ(radius, 7);
  EXPECT_TRUE(kept && *kept == 5);
  EXPECT_EQ(chart.drops().total(), 1U);
}

struct Coin {
  int cents = 0;
};
struct Push {};

struct Turnstile : Agent {
  Turnstile(Agent* parent, const Name& name) : Agent{parent, name} { connect(in, gate); }

  InPort<> in{this, "in"};
  Counter passed{this, "passed"};
  int credit = 0;

  Statechart gate{this, "gate"};
  State locked{gate, "locked"};
  State open{gate, "open", {.entry = [this] { credit -= 50; }}};

  Transition pay{"pay", locked, On<Coin>{}, [this](Coin coin) { credit += coin.cents; }};
  Transition unlock{"unlock", locked, open, When{[this] { return credit >= 50; }}};
  Transition pass{"pass", open, locked, On<Push>{}, [this] { passed.add(); }};
  Transition giveUp{"giveUp", open, locked, After{30s}};
};

TEST(Messages, ComeFromAConnectedPort) {
  Simulation sim;
  auto& turnstile = sim.create<Turnstile>("turnstile");
  for (const Any& message : {Any{Coin{20}}, Any{Push{}}, Any{Coin{40}}, Any{Push{}}}) {
    turnstile.in.receive(message);
  }
  sim.run();
  EXPECT_EQ(turnstile.passed.count(), 1U);
  EXPECT_EQ(turnstile.credit, 10);
  EXPECT_EQ(turnstile.gate.drops().total(), 1U);
}

TEST_F(Inbox, OnePortFeedsSeveralChartsOfItsOwnAgent) {
  Statechart second{agent, "second"};
  State only{second, "only"};
  Transition one{"one", s0, On{"go"}, noting('1')};
  Transition two{"two", only, On{"go"}, noting('2')};
  InPort<std::string> in{agent, "in"};
  InPort<std::string> foreign{&sim.create<Agent>("b"), "in"};
  connect(in, chart, second);
  EXPECT_REFUSAL(connect(in, chart), "a.in has a handler or a chart already");
  EXPECT_REFUSAL(connect(foreign, chart), "b.in is a port of another agent");
  in.receive("go");
  sim.run();
  EXPECT_EQ(marks, "12");
}

}  // namespace
}  // namespace skerry::charts
