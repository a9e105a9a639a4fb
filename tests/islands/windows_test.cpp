// Running, stepping, finishing and failing in a model with islands.

#include <gmock/gmock.h>

#include "support/isles.hpp"
#include "support/refusals.hpp"

namespace windows_test {
namespace {

using namespace skerry;
using namespace skerry::test;
using namespace std::chrono_literals;

class Windows : public InEveryLayout {};
INSTANTIATE_IN_EVERY_LAYOUT(Windows);

void failAt(Isle& isle, Time time) {
  isle.at(time, [&] { throw std::logic_error{"broken " + isle.path()}; });
}

void finishAt23(Isle& isle) {
  isle.level.set(1);
  if (isle.index() == 1) isle.at(23s, [&] { isle.finish(); });
  if (isle.index() == 2) isle.at(25s, [&] { isle.finish(); });
  if (isle.index() != 3) return;
  for (const auto time : {22s, 24s, 29s, 33s}) isle.noteAt(time, "ran");
  isle.at(22s, [&] { isle.level.set(4); });
}

TEST_P(Windows, TheEarliestFinishEndsAllIslandsJustBeforeOneLookaheadLater) {
  auto& sim = build(4, finishAt23);
  EXPECT_EQ(sim.run(), RunEnd::finished);
  EXPECT_EQ(storyOf(3), (Story{"22s ran", "24s ran", "29s ran"}));
  EXPECT_EQ(sim.now(), Time{33s});
  EXPECT_DOUBLE_EQ(sim.results().statistics.at("w.isles[3].level").mean(), (22 + (4 * 11)) / 33.0);

  const RunResults results = sim.results();
  EXPECT_EQ(sim.runUntil(1h), RunEnd::finished);
  EXPECT_FALSE(sim.step());
  EXPECT_EQ(sim.results(), results);
}

TEST_P(Windows, AFinishHoldsAcrossRunCallsAndSteps) {
  auto& sim = build(4, finishAt23);
  EXPECT_EQ(sim.runUntil(23s), RunEnd::completed);
  EXPECT_EQ(sim.runUntil(26s), RunEnd::completed);
  EXPECT_FALSE(sim.isFinished());
  EXPECT_TRUE(sim.step());
  EXPECT_FALSE(sim.step());
  EXPECT_TRUE(sim.isFinished());
  EXPECT_EQ(storyOf(3), (Story{"22s ran", "24s ran", "29s ran"}));
  EXPECT_EQ(sim.now(), Time{33s});
}

TEST_P(Windows, AFinishInAConstructorOrBetweenRunCallsCountsFromThen) {
  auto& early = build(4, [](Isle& isle) {
    if (isle.index() == 3) isle.finish();
  });
  EXPECT_EQ(early.run(), RunEnd::finished);
  EXPECT_EQ(early.now(), Time{10s});

  auto& sim = build(4, [](Isle&) {});
  sim.runUntil(5s);
  world->finish();
  EXPECT_EQ(sim.run(), RunEnd::finished);
  EXPECT_EQ(sim.now(), Time{15s});
}

TEST_P(Windows, AFinishWithNoLookaheadIsAnError) {
  options.lookahead = {};
  EXPECT_REFUSAL(build(4, finishAt23).run(), "w.isles[1]", "23s", "Options::lookahead");
}

TEST_P(Windows, AFinishInOneIslandsConstructorWithNoLookaheadIsAnErrorInEveryProcess) {
  options.lookahead = {};
  auto& sim = build(4, [](Isle& isle) {
    if (isle.index() == 3) isle.finish();
  });
  EXPECT_REFUSAL(sim.run(), "finish()", "Options::lookahead");
}

TEST_P(Windows, RunCallsStopAtTheirTimeInEveryIsland) {
  auto& sim = build(2, [](Isle& isle) {
    isle.atStartup = [&] { isle.send(isle.peers[1 - isle.index()], 1, 12s); };
    isle.noteAt(14s, "own");
  });
  sim.runBefore(12s);
  EXPECT_EQ(sim.eventCount(), 0U);
  sim.runUntil(12s);
  EXPECT_EQ(storyOf(1), Story{"12s 1"});
  sim.runUntil(13s);
  EXPECT_REFUSAL(sim.runUntil(12s), "in the past");
  world->send(world->isles[1].port(&Isle::in).address(), 2, 10s);
  sim.run();
  EXPECT_EQ(storyOf(1), (Story{"12s 1", "14s own", "23s 2"}));
  EXPECT_EQ(sim.now(), Time{23s});
}

TEST_P(Windows, IdleTimeCostsNoWindows) {
  options.lookahead = 1ms;
  auto& sim = build(3, [](Isle& isle) {
    isle.noteAt(0s, "first");
    isle.noteAt(1'000'000s, "last");
  });
  sim.run();
  EXPECT_EQ(storyOf(2).size(), 2U);
  EXPECT_EQ(sim.spread().windows, 2U);
}

TEST_P(Windows, AStepRunsOneEventAndTakesTiedIslandsByPlace) {
  auto& sim = build([](Isle& w) {
    w.noteAt(20s, "ran");
    w.create(3, [](Isle& outer) {
      outer.noteAt(20s, "ran");
      if (outer.index() == 0) outer.create(1, [](Isle& inner) { inner.noteAt(20s, "ran"); });
    });
  });
  std::uint64_t events = 0;
  for (const auto* path : {"w", "w.isles[0]", "w.isles[0].isles[0]", "w.isles[1]", "w.isles[2]"}) {
    EXPECT_TRUE(sim.step());
    EXPECT_EQ(journal[path], Story{"20s ran"}) << path;
    EXPECT_EQ(sim.eventCount(), ++events);
    EXPECT_EQ(sim.now(), Time{20s});
  }
  EXPECT_FALSE(sim.step());
}

TEST_P(Windows, AStepAfterARunCallGoesByThePlacesOfTheEventsThatAreLeft) {
  auto& sim = build([](Isle& w) {
    w.create(3, [](Isle& isle) {
      if (isle.index() == 2) isle.at(1s, [] {});
      isle.noteAt(20s, "ran");
    });
    for (int i = 0; i < 3; ++i) w.isles[i].placeOn(1 + (i % 2));
  });
  sim.runUntil(5s);
  sim.step();
  EXPECT_EQ(storyOf(0), Story{"20s ran"});
  EXPECT_EQ(storyOf(1), Story{});
}

TEST_P(Windows, AnInterruptedRunLeavesNoIslandBehindAndGoesOn) {
  Simulation* sim = nullptr;
  sim = &build([&](Isle& w) {
    w.at(15s, [&] { sim->interrupt(); });
    w.create(3, [](Isle& isle) {
      for (int i = 0; i < 50; ++i) isle.noteAt(Seconds(i + 0.5), "ran");
    });
  });
  EXPECT_EQ(sim->run(), RunEnd::interrupted);
  EXPECT_GE(sim->now(), Time{15s});
  EXPECT_LT(sim->now(), Time{25s});
  const auto due = static_cast<std::size_t>(std::lround(sim->now().in<Seconds>()));
  for (int i = 0; i < 3; ++i) EXPECT_EQ(storyOf(i).size(), due);

  sim->interrupt();
  EXPECT_EQ(sim->run(), RunEnd::interrupted);
  EXPECT_EQ(storyOf(2).size(), due);
  EXPECT_EQ(sim->run(), RunEnd::completed);
  EXPECT_EQ(storyOf(2).size(), 50U);
}

TEST_P(Windows, AFailureStopsItsIslandWhileTheOthersCompleteTheWindow) {
  auto& sim = build(4, [](Isle& isle) {
    if (isle.index() == 2) failAt(isle, 23s);
    for (const auto time : {20s, 23s, 29s, 30s}) isle.noteAt(time, "ran");
  });
  const Error error = refusalOf([&] { sim.run(); });
  EXPECT_EQ(error.path(), "w.isles[2].later");
  EXPECT_EQ(error.time(), Time{23s});
  EXPECT_TRUE(mentions(error, {"broken w.isles[2]"}));

  // It ends the run for good.
  EXPECT_REFUSAL(sim.run(), error.what());
  EXPECT_REFUSAL(sim.step(), error.what());
  EXPECT_EQ(storyOf(2), Story{"20s ran"});
  for (const int i : {0, 1, 3}) EXPECT_EQ(storyOf(i), (Story{"20s ran", "23s ran", "29s ran"}));
  EXPECT_EQ(sim.results().events, 11U);
  EXPECT_EQ(sim.results().end, Time{29s});
  if (GetParam().processes == 1) {
    EXPECT_TRUE(failsWithNested<std::logic_error>([&] { sim.run(); }));
  }
}

TEST_P(Windows, OfSeveralFailuresTheFirstByTimeAndThenByPlaceIsReported) {
  const auto setup = [](Isle& outer) {
    failAt(outer, outer.index() < 3 ? 6s : 5s);
    outer.create(1, [i = outer.index()](Isle& inner) { failAt(inner, i == 2 ? 5s : 7s); });
  };
  EXPECT_REFUSAL(build(6, setup).run(), "broken w.isles[2].isles[0]", "5s");
  EXPECT_REFUSAL(build(6, setup).step(), "broken w.isles[2].isles[0]", "5s");
}

TEST_P(Windows, OfSeveralFailingConstructorsTheFirstByPlaceIsReported) {
  auto& sim = build(6, [](Isle& outer) {
    outer.noteAt(0s, "ran");
    if (outer.index() > 3) throw std::logic_error{"outer"};
    if (outer.index() > 1) outer.create(2, [](Isle&) { throw std::logic_error{"inner"}; });
  });
  for (int call = 0; call < 2; ++call) {
    const Error error = refusalOf([&] { sim.run(); });
    EXPECT_EQ(error.path(), "w.isles[2].isles[0]");
    EXPECT_EQ(error.problem(), "it threw: inner");
  }
  EXPECT_EQ(storyOf(0), Story{});
}

TEST_P(Windows, AFailureAtTheStartLetsTheOthersStartAndRunsNoEvent) {
  auto& sim = build(5, [](Isle& isle) {
    isle.noteAt(0s, "ran");
    isle.atStartup = [&] {
      if (isle.index() % 2 == 1) throw std::logic_error{"broken " + isle.path()};
      isle.note("started");
    };
  });
  EXPECT_REFUSAL(sim.run(), "broken w.isles[1]");
  EXPECT_REFUSAL(sim.run(), "broken w.isles[1]");
  for (const int i : {0, 2, 4}) EXPECT_EQ(storyOf(i), Story{"0s started"});
}

TEST_P(Windows, AFailureEndsIslandsThatNeverTalkAndNeverRunOutOfEvents) {
  options.lookahead = {};
  auto& sim = build(3, [](Isle& isle) {
    isle.in.onReceive([&](int) { isle.send(isle.in.address(), 0, 1s); });
    isle.atStartup = [&] { isle.in.receive(0); };
    if (isle.index() == 1) failAt(isle, 100s);
  });
  EXPECT_REFUSAL(sim.run(), "broken w.isles[1]");
}

TEST_P(Windows, TheLimitOnEventsAtOneInstantCountsForEachIsland) {
  options.limits.eventsPerInstant = 100;
  const auto spinning = [](int inTheLast) {
    return [inTheLast](Isle& isle) {
      isle.in.onReceive([&](int left) {
        if (left > 0) isle.send(isle.in.address(), left - 1);
      });
      isle.at(1s, [&isle, inTheLast] { isle.in.receive(isle.index() == 3 ? inTheLast : 100); });
    };
  };
  auto& sim = build(4, spinning(100));
  EXPECT_EQ(sim.run(), RunEnd::completed);
  EXPECT_EQ(sim.eventCount(), 404U);
  EXPECT_REFUSAL(build(4, spinning(1'000'000)).run(), "stopped advancing",
                 "w.isles[3].in -> w.isles[3].in");
}

TEST_P(Windows, AChainOfSendsHasItsFullLengthAndItsLimitOnAnyThread) {
  const auto chain = [](Isle& isle) {
    if (isle.index() != 3) return;
    connect(isle.out, isle.in);
    isle.in.onReceive([&](int n) { n < 2000 ? isle.out.send(n + 1) : isle.note("end"); });
    isle.at(1s, [&] { isle.out.send(1); });
  };
  build(4, chain).run();
  EXPECT_EQ(storyOf(3), Story{"1s end"});
  options.limits.nestedSends = 100;
  EXPECT_REFUSAL(build(4, chain).run(), "w.isles[3].out", "w.isles[3].in");
}

TEST_P(Windows, AnIslandCannotRunOrReadTheWholeModel) {
  Simulation* sim = nullptr;
  sim = &build([&](Isle& w) {
    w.create(1);
    w.at(1s, [&] {
      EXPECT_REFUSAL(sim->run(), "cannot start or run it");
      EXPECT_REFUSAL(static_cast<void>(sim->results()), "between run calls");
    });
  });
  sim->run();
  EXPECT_EQ(sim->eventCount(), 1U);
}

TEST_P(Windows, TheSpreadAccountsForEveryIslandEventAndMessage) {
  auto& sim = build(9, [](Isle& isle) { isle.at(1s, [&] { isle.send(isle.above, 1, 10s); }); });
  sim.run();
  const RunSpread spread = sim.spread();
  const auto [threads, processes, actorEach] = GetParam();
  EXPECT_EQ(spread.actors.size(), actorEach ? 10 : threads * processes);
  EXPECT_EQ(spread.actors.back().process, processes - 1);
  std::uint64_t islands = 0;
  for (const auto& actor : spread.actors) {
    // The main island has nine events, and each of the others one.
    EXPECT_EQ(actor.events, actor.islands + (islands == 0 ? 8 : 0));
    EXPECT_GE(actor.waitingSeconds, 0);
    islands += actor.islands;
  }
  EXPECT_EQ(islands, 10U);
  EXPECT_EQ(spread.windows, 2U);
  EXPECT_EQ(spread.messagesBetweenIslands, 9U);
  EXPECT_EQ(spread.messagesBetweenActors, 10 - spread.actors[0].islands);
  EXPECT_EQ(spread.lookahead, Time{10s});
  EXPECT_EQ(spread.lookaheadSource, "the option lookahead");
  EXPECT_EQ(spread.advice, "");
}

TEST_P(Windows, AModelWithoutIslandsRunsInTheFirstProcess) {
  auto& sim = build([](Isle& w) {
    w.at(3s, [&] { w.finish(); });
    w.noteAt(2s, "ran");
    w.noteAt(4s, "ran");
  });
  EXPECT_EQ(sim.run(), RunEnd::finished);
  EXPECT_EQ(journal["w"], Story{"2s ran"});
  EXPECT_EQ(sim.results().end, Time{3s});
  EXPECT_EQ(sim.spread().actors.size(), 1U);
}

}  // namespace
}  // namespace windows_test
