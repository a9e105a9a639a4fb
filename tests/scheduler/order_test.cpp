// The order of events, and the fingerprint that covers it.

#include <gtest/gtest.h>

#include <deque>
#include <set>

#include "support/recording.hpp"

namespace skerry::test::order_test {
namespace {

using namespace std::chrono_literals;

std::string orderOfTwoCycles(Ties ties) {
  Recording run{{.ties = ties}};
  const EventTimeout a{run.agent, "a", Cyclic{1s, 1s}, run.noting('A')};
  const EventTimeout b{run.agent, "b", Cyclic{1s, 1s}, run.noting('B')};
  run.sim.runUntil(4s);
  return run.marks;
}

struct Due {
  char mark;
  Time time = 1s;
  int priority = 0;
};

// Has one event for each mark, named after it.
struct Agenda : Recording {
  Agenda(const Options& options, const std::vector<Due>& all) : Recording{options} {
    for (const Due& due : all) {
      events.emplace_back(agent, std::string{due.mark}, Once{due.time}, noting(due.mark))
          .setPriority(due.priority);
    }
    sim.start();
  }

  std::string order() {
    sim.run();
    return marks;
  }

  std::deque<EventTimeout> events;
};

TEST(Order, TiesRunInTheOrderOfSchedulingOrItsReverse) {
  EXPECT_EQ(orderOfTwoCycles(Options{}.ties), "ABABABAB");
  EXPECT_EQ(orderOfTwoCycles(Ties::lifo), "BAABBAAB");
}

TEST(Order, TimeComesFirstThenPriorityUnderEveryTieRule) {
  for (const Ties ties : {Ties::fifo, Ties::lifo, Ties::shuffled}) {
    Agenda agenda{{.ties = ties},
                  {{'E', 2s, INT_MIN},
                   {'C', 2s, 1},
                   {'F', 3s, 9},
                   {'A', 1s, -9},
                   {'D', 2s},
                   {'B', 2s, INT_MAX}}};
    EXPECT_EQ(agenda.order(), "ABCDEF");
  }
}

TEST(Order, ARestartOrResumeIsANewScheduling) {
  Agenda agenda{{}, {{'A'}, {'B'}, {'C'}}};
  agenda.events[1].restart(1s);
  agenda.events[0].suspend();
  agenda.events[0].resume();
  EXPECT_EQ(agenda.order(), "CBA");
}

TEST(Order, ANewPriorityAppliesToWhatIsPendingAndIsNoNewScheduling) {
  Agenda agenda{{}, {{'A', 1s, 5}, {'B'}, {'C'}}};
  agenda.events[2].setPriority(1);
  agenda.events[0].setPriority(0);
  EXPECT_EQ(agenda.order(), "CAB");
}

TEST(Order, ANewPriorityAppliesToAnEventThatHasFiredBefore) {
  Recording run;
  EventTimeout a{run.agent, "a", Manual{1s}, run.noting('A')};
  EventTimeout b{run.agent, "b", Manual{1s}, run.noting('B')};
  for (const int priority : {0, 1, -1}) {
    b.setPriority(priority);
    a.restart();
    b.restart();
    run.sim.run();
  }
  EXPECT_EQ(run.marks, "ABBAAB");
}

TEST(Order, WhatIsScheduledLaterPassesAnEventOfLowerPriority) {
  Recording run;
  EventTimeout a{run.agent, "a", Once{2s}, run.noting('A')};
  a.setPriority(-1);
  const EventTimeout b{run.agent, "b", Cyclic{1s, 1s}, run.noting('B')};
  run.sim.runUntil(2s);
  EXPECT_EQ(run.marks, "BBA");
}

TEST(Order, APriorityThatAnActionGivesItsOwnEventAppliesToTheNextOccurrence) {
  Recording run;
  const EventTimeout a{run.agent, "a", Cyclic{1s, 1s}, run.noting('A')};
  EventTimeout b{run.agent, "b", Cyclic{1s, 1s}, [&] {
                   run.note('B');
                   b.setPriority(1);
                 }};
  run.sim.runUntil(2s);
  EXPECT_EQ(run.marks, "ABBA");
}

TEST(Order, ShuffledTiesAreDrawnFromTheSeed) {
  const auto orderWith = [](std::uint64_t seed) {
    return Agenda{{.seed = seed, .ties = Ties::shuffled}, {{'A'}, {'B'}, {'C'}}}.order();
  };
  std::set<std::string> orders;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) orders.insert(orderWith(seed));
  EXPECT_EQ(orders, (std::set<std::string>{"ABC", "ACB", "BAC", "BCA", "CAB", "CBA"}));
  for (std::uint64_t seed = 1; seed <= 3; ++seed) EXPECT_EQ(orderWith(seed), orderWith(seed));
}

struct ManyTies : testing::Test, Recording {};

TEST_F(ManyTies, KeepTheirOrderWhenOthersAreCancelled) {
  DynamicEvent<char> event{agent, "e", [this](char mark) { note(mark); }};
  sim.start();
  std::vector<DynamicEvent<char>::Handle> others;
  for (int i = 0; i < 100; ++i) {
    if (i % 40 == 10) event.create(7s, static_cast<char>('A' + (i / 40)));
    others.push_back(event.create(7s, '.'));
  }
  for (std::size_t i = 0; i < others.size(); i += 2) others[i].reset();
  sim.run();
  EXPECT_EQ(std::erase(marks, '.'), 50U);
  EXPECT_EQ(marks, "ABC");
}

std::uint64_t fingerprintOf(const std::vector<Due>& all) {
  Agenda agenda{{}, all};
  agenda.sim.run();
  return agenda.sim.fingerprint();
}

TEST(Fingerprint, CoversTheTimeTargetAndOrderOfEveryEvent) {
  const auto print = fingerprintOf({{'A'}, {'B'}, {'Z', 2s}});
  EXPECT_EQ(fingerprintOf({{'Z', 2s}, {'A'}, {'B'}, {'N', Time::infinity()}}), print);
  EXPECT_NE(fingerprintOf({{'A'}, {'B', 1s + 1ns}, {'Z', 2s}}), print);
  EXPECT_NE(fingerprintOf({{'A'}, {'C'}, {'Z', 2s}}), print);
  EXPECT_NE(fingerprintOf({{'B'}, {'A'}, {'Z', 2s}}), print);
  EXPECT_NE(fingerprintOf({{'A'}, {'Z', 2s}}), print);
}

}  // namespace
}  // namespace skerry::test::order_test
