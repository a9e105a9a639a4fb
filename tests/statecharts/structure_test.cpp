// Nested states, pseudo-states, the order of actions, time in state, and the errors.

#include <gtest/gtest.h>
#include <skerry/statechart.hpp>
#include <stdexcept>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::charts {
namespace {

using namespace std::chrono_literals;

// A chart whose states note their entry by a capital letter, and their exit by a small one.
struct Structure : testing::Test, test::Recording {
  StateActions marked(char capital) {
    return {noting(capital), noting(static_cast<char>(capital - 'A' + 'a'))};
  }

  /// What the chart does on this message.
  std::string marksOn(Any message) {
    sim.start();
    marks.clear();
    chart.receive(std::move(message));
    sim.runUntil(sim.now());
    return marks;
  }

  Statechart chart{agent, "chart"};
};

// P holds A and Q, which holds B and C. X is outside.
struct Nested : Structure {
  State p{chart, "p", marked('P')};
  State a{p, "a", marked('A')};
  State q{p, "q", marked('Q')};
  State b{q, "b", marked('B')};
  State c{q, "c", marked('C')};
  State x{chart, "x", marked('X')};
  Transition toC{"toC", a, c, On{"c"}, noting('/')};
  Transition toX{"toX", p, x, On{"x"}, noting('/')};
};

TEST_F(Nested, StartsInTheFirstStateOfEachLevel) {
  EXPECT_EQ(chart.current(), nullptr);
  sim.start();
  EXPECT_EQ(marks, "PA");
  EXPECT_EQ(chart.current(), &a);
  EXPECT_TRUE(p.isActive());
  EXPECT_FALSE(q.isActive());
}

TEST_F(Nested, ExitsOutwardsThenActsThenEntersInwards) {
  EXPECT_EQ(marksOn("c"), "a/QC");
  EXPECT_EQ(marksOn("x"), "cqp/X");
}

TEST_F(Nested, ATransitionLeavesItsSourceAndEntersItsTargetEvenIfOneHoldsTheOther) {
  Transition self{"self", a, a, On{"self"}, noting('/')};
  Transition down{"down", p, q, On{"down"}, noting('/')};
  Transition up{"up", b, q, On{"up"}, noting('/')};
  EXPECT_EQ(marksOn("self"), "a/A");
  EXPECT_EQ(marksOn("down"), "ap/PQB");
  EXPECT_EQ(marksOn("up"), "bq/QB");
}

TEST_F(Nested, AnInitialMayLeadDeepAndActsAfterTheEntryOfItsState) {
  Initial outer{chart, "outer", x, noting('1')};
  Initial inner{p, "inner", c, noting('2')};
  Transition back{"back", x, p, On{"p"}};
  sim.start();
  EXPECT_EQ(marks, "1X");
  EXPECT_EQ(marksOn("p"), "xP2QC");
}

TEST_F(Nested, ShallowHistoryRestoresOneLevelAndDeepHistoryAll) {
  ShallowHistory shallow{p, "shallow"};
  DeepHistory deep{p, "deep"};
  Transition toShallow{"toShallow", x, shallow, On{"shallow"}};
  Transition toDeep{"toDeep", x, deep, On{"deep"}};
  marksOn("c");
  marksOn("x");
  EXPECT_EQ(marksOn("deep"), "xPQC");
  marksOn("x");
  EXPECT_EQ(marksOn("shallow"), "xPQB");
}

TEST_F(Nested, HistoryOfAnUnvisitedOrCompletedStateLeadsToItsFallback) {
  Final end{q, "end"};
  DeepHistory history{q, "history", &c};
  Transition resume{"resume", p, history, On{"resume"}};
  Transition toB{"toB", c, b, On{"b"}};
  Transition toEnd{"toEnd", b, end, On{"end"}};
  EXPECT_EQ(marksOn("resume"), "apPQC");
  marksOn("b");
  EXPECT_EQ(marksOn("resume"), "bqpPQB");
  marksOn("end");
  EXPECT_EQ(marksOn("resume"), "qpPQC");
}

TEST_F(Nested, AStateWhoseInitialLeadsToItsHistoryBeginsInItsFirstStateAndThenResumes) {
  DeepHistory history{p, "history"};
  Initial always{p, "always", history};
  Transition back{"back", x, p, On{"p"}};
  sim.start();
  EXPECT_EQ(marks, "PA");
  marksOn("c");
  marksOn("x");
  EXPECT_EQ(marksOn("p"), "xPQC");
}

TEST_F(Nested, ABranchSeesTheActionThatLedToItAndTriesOtherwiseLast) {
  int value = 0;
  Branch choice{p, "choice"};
  Transition ask{"ask", p, choice, On<int>{}, [&](int given) { value = given; }};
  Transition rest{"rest", choice, a, Otherwise{}, noting('0')};
  Transition large{"large", choice, x, If{[&] { return value > 9; }}, noting('2')};
  Transition some{"some", choice, c, If{[&] { return value > 0; }}, noting('1')};
  EXPECT_EQ(marksOn(0), "apP0A");
  EXPECT_EQ(marksOn(5), "apP1QC");
  EXPECT_EQ(marksOn(10), "cqpPp2X");
}

TEST_F(Nested, AFinalStateCompletesItsParentOrEndsTheChart) {
  Final done{q, "done", marked('D')};
  Final end{chart, "end", marked('E')};
  Transition finish{"finish", c, done, On{"done"}};
  Transition tooFarOut{"tooFarOut", p, x, Completed{}};
  Transition onwards{"onwards", q, a, Completed{}, noting('/')};
  Transition stop{"stop", p, end, On{"end"}};
  marksOn("c");
  EXPECT_EQ(marksOn("done"), "cDdq/A");
  EXPECT_FALSE(chart.isFinished());
  EXPECT_EQ(marksOn("end"), "apE");
  EXPECT_TRUE(chart.isFinished());
  EXPECT_EQ(marksOn("x"), "");
  EXPECT_EQ(chart.drops()[DropCause::unhandled], 1U);
}

TEST_F(Nested, TimeInEachStateIsAStatistic) {
  Transition first{"first", a, b, After{2s}};
  Transition second{"second", b, x, After{3s}};
  sim.runUntil(10s);
  EXPECT_EQ(p.timeSpent(), 5s);
  EXPECT_EQ(x.timeSpent(), 5s);
  const auto statistics = sim.results().statistics;
  EXPECT_DOUBLE_EQ(statistics.at("a.a").mean(), 0.2);
  EXPECT_DOUBLE_EQ(statistics.at("a.b").mean(), 0.3);
  EXPECT_DOUBLE_EQ(statistics.at("a.b").variance(), 0.3 * 0.7);
  EXPECT_EQ(statistics.at("a.c").max(), 0);

  p.reset();
  x.reset();
  sim.runUntil(14s);
  EXPECT_EQ(p.timeSpent(), 0s);
  EXPECT_EQ(x.timeSpent(), 4s);
  EXPECT_EQ(x.summary().min(), 1);
}

TEST_F(Nested, AnActionThatThrowsStillCompletesItsTransition) {
  Transition faulty{"faulty", a, b, After{1s}, [] { throw std::range_error{"too far"}; }};
  Transition next{"next", b, x, After{1s}};
  EXPECT_REFUSAL(sim.run(), "a.faulty at 1s", "too far");
  EXPECT_EQ(chart.current(), &b);
  sim.run();
  EXPECT_EQ(marks, "PAaQBbqpX");
}

TEST_F(Nested, ABranchWithNoWayOutIsAnErrorThatNamesTheStates) {
  Branch choice{p, "choice"};
  Transition ask{"ask", a, choice, After{1s}};
  Transition one{"one", choice, b, If{[] { return false; }}};
  Transition two{"two", choice, x, If{[] { return false; }}};
  EXPECT_REFUSAL(sim.run(), "a.choice at 1s", "no way out", "a.b or a.x", "a.ask");
  EXPECT_EQ(marksOn("x"), "p/X");
}

TEST_F(Structure, ACycleOfImmediateTransitionsIsAnErrorThatNamesTheStates) {
  State idle{chart, "idle"};
  State ping{chart, "ping"};
  State pong{chart, "pong"};
  Branch net{chart, "net"};
  Transition serve{"serve", idle, ping, After{1s}};
  Transition hit{"hit", ping, net, After{0s}};
  Transition over{"over", net, pong, Otherwise{}};
  Transition back{"back", pong, ping, When{[] { return true; }}};
  EXPECT_REFUSAL(sim.run(), "a.chart at 1s", "more than 100000", "a.ping -> a.net",
                 "a.net -> a.pong", "a.pong -> a.ping");
}

TEST_F(Structure, ARefusedInternalTimeoutOfZeroIsACycleToo) {
  State only{chart, "only"};
  Transition spin{"spin", only, After{0s}, If{[] { return false; }}};
  EXPECT_REFUSAL(sim.run(), "a.only -> a.only");
}

TEST_F(Structure, ALoopThatAGuardEndsIsNoCycle) {
  int rounds = 0;
  State only{chart, "only"};
  Transition again{"again",          only, only, After{0s}, If{[&] { return rounds < 5000; }},
                   [&] { ++rounds; }};
  sim.run();
  EXPECT_EQ(rounds, 5000);
}

TEST_F(Nested, WhatMakesNoSenseIsRefusedAndChangesNothing) {
  Final end{chart, "end"};
  Branch choice{chart, "choice"};
  Initial first{p, "first", a};
  Transition rest{"rest", choice, a, Otherwise{}};
  Statechart other{agent, "other"};
  State foreign{other, "foreign"};
  EXPECT_REFUSAL(State(end, "s"), "a.s", "a.end is final");
  EXPECT_REFUSAL(Transition("t", end, a, After{1s}), "a.t", "a.end is final");
  EXPECT_REFUSAL(Transition("t", a, foreign, After{1s}), "a.a and a.foreign", "different charts");
  EXPECT_REFUSAL(Transition("t", a, x, After{-1s}), "a.t", "negative");
  EXPECT_REFUSAL(Transition("t", a, x, AtRate{perSecond(1e9)}), "a.t", "too high");
  EXPECT_REFUSAL(Transition("t", choice, x, Otherwise{}), "a.rest is the Otherwise of a.choice");
  EXPECT_REFUSAL(Initial(p, "i", b), "a.first is the Initial");
  EXPECT_REFUSAL(Initial(q, "i", a), "inside a.q, which a.a is not");
  EXPECT_REFUSAL(Initial(chart, "i", foreign), "inside a.chart");
  EXPECT_REFUSAL(DeepHistory(q, "h", &x), "inside a.q, which a.x is not");
  EXPECT_EQ(marksOn("c"), "a/QC");
  EXPECT_REFUSAL(State(p, "late"), "a.chart", "has started");
  EXPECT_REFUSAL(Transition("late", a, x, After{1s}), "a.chart", "has started");
}

TEST_F(Structure, AChartWithNoStateIsAnError) {
  EXPECT_REFUSAL(sim.start(), "a.chart", "no state");
}

}  // namespace
}  // namespace skerry::charts
