#include <gtest/gtest.h>

#include <cmath>
#include <optional>

#include "support/heap.hpp"
#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::event_timeout_test {
namespace {

using namespace std::chrono_literals;

constexpr Time infinity = Time::infinity();

struct Timeout : testing::Test, Recording {};

TEST_F(Timeout, TellsWhetherItIsPendingAndForHowLong) {
  EventTimeout event{agent, "e", Once{10s}, noting()};
  sim.runUntil(3s);
  EXPECT_TRUE(event.isActive());
  EXPECT_EQ(event.getRest(), Time{7s});
  EXPECT_EQ(&event.getAgent(), agent);
  event.reset();
  event.reset();
  EXPECT_FALSE(event.isActive());
  EXPECT_EQ(event.getRest(), infinity);
  sim.run();
  EXPECT_EQ(times, Times{});
}

TEST_F(Timeout, IsNotPendingDuringItsOwnAction) {
  Times rests;
  const EventTimeout event{agent, "e", Cyclic{1s, 1s}, [&] {
                             EXPECT_FALSE(event.isActive());
                             rests.push_back(event.getRest());
                           }};
  sim.runUntil(2s);
  EXPECT_EQ(rests, (Times{infinity, infinity}));
}

TEST_F(Timeout, FiresOnceAtItsAbsoluteTimeUnlessCreatedAfterIt) {
  sim.runUntil(5s);
  const EventTimeout past{agent, "past", Once{5s - 1ns}, noting()};
  const EventTimeout present{agent, "present", Once{5s}, noting()};
  const EventTimeout future{agent, "future", Once{8s}, noting()};
  sim.run();
  EXPECT_EQ(times, (Times{5s, 8s}));
}

struct EarlyBird : Agent {
  EarlyBird(Agent* parent, const Name& name, Recording* into) : Agent{parent, name}, log{into} {}
  void onStartup() override { log->note('S'); }

  Recording* log;
  EventTimeout first{this, "first", Once{0s}, log->noting('E')};
};

TEST_F(Timeout, AtZeroFiresAfterEveryAgentsStartup) {
  sim.create<EarlyBird>("one", this);
  sim.create<EarlyBird>("two", this);
  sim.run();
  EXPECT_EQ(marks, "SSEE");
}

TEST_F(Timeout, NeverFiresAfterAnInfiniteDelayOrPastTheEndOfTheClock) {
  EventTimeout event{agent, "e", Manual{}, noting()};
  sim.runUntil(1s);
  for (const Time delay : Times{infinity, Seconds{1e300}, Time::fromNanoseconds(INT64_MAX - 9)}) {
    event.restart(1s);
    event.restart(delay);
    EXPECT_FALSE(event.isActive());
    EXPECT_FALSE(sim.step());
  }
}

TEST_F(Timeout, CyclesUpToTheLastInstantOfTheClock) {
  const Time last = Time::fromNanoseconds(INT64_MAX - 1);
  const EventTimeout event{agent, "e", Cyclic{last - 2ns, 1ns}, noting()};
  sim.run();
  EXPECT_EQ(times, (Times{last - 2ns, last - 1ns, last}));
}

TEST_F(Timeout, ARefusedRestartNamesTheEventAndChangesNothing) {
  EventTimeout event{agent, "e", Manual{}, noting()};
  event.restart(10s);
  sim.runUntil(3s);
  EXPECT_REFUSAL(event.restart(-1s), "a.e at 3s", "-1s is negative");
  EXPECT_REFUSAL(event.restart(), "a.e at 3s", "restart(timeout)");
  EXPECT_EQ(event.getRest(), Time{7s});
  event.suspend();
  EXPECT_REFUSAL(event.restart(-1s), "negative");
  event.resume();
  sim.run();
  EXPECT_EQ(times, (Times{10s}));
}

TEST_F(Timeout, ADelayThatIsNotANumberIsAnErrorWithPathAndTime) {
  EventTimeout event{agent, "e", Once{2s}, [&] { event.restart(Seconds{std::nan("")}); }};
  EXPECT_REFUSAL(sim.run(), "a.e at 2s", "NaN");
}

TEST_F(Timeout, RefusesBadArgumentsAtConstruction) {
  const auto make = [this](auto mode) { EventTimeout{agent, "e", mode, noting()}; };
  EXPECT_REFUSAL(make(Once{-1s}), "a.e at 0s", "negative");
  EXPECT_REFUSAL(make(Manual{-1s}), "a.e at 0s", "negative");
  EXPECT_REFUSAL(make(Cyclic{1s, -1s}), "a.e at 0s", "at least 1ns");
  EXPECT_REFUSAL(make(Cyclic{1s, Seconds{1e-10}}), "a.e at 0s", "at least 1ns");
  EXPECT_REFUSAL((EventTimeout{agent, "e", Once{1s}, std::function<void()>{}}), "a.e",
                 "action is empty");
  EXPECT_FALSE(sim.step());
}

// Cycles

TEST_F(Timeout, ACycleDoesNotDriftWhateverTheUnitOfItsPeriod) {
  const Time period = Seconds{0.00007};
  EXPECT_EQ(period, Time{70us});
  EXPECT_EQ(period, (Time{std::chrono::duration<double, std::milli>{0.07}}));
  int firings = 0;
  const EventTimeout event{agent, "e", Cyclic{period, period}, [&] {
                             if (++firings == 1'000'000) agent->finish();
                           }};
  sim.run();
  EXPECT_EQ(sim.now(), Time{70s});
}

Times firstTwoShiftsIfCreatedAt(Time creation) {
  Recording run;
  std::optional<EventTimeout> shift;
  const EventTimeout create{run.agent, "create", Once{creation}, [&] {
                              shift.emplace(run.agent, "shift", Cyclic{8h, 24h}, run.noting());
                            }};
  for (int i = 0; i < 3; ++i) run.sim.step();
  return run.times;
}

TEST_F(Timeout, ACycleCreatedLateJoinsAtItsNextTime) {
  EXPECT_EQ(firstTwoShiftsIfCreatedAt(60h), (Times{80h, 104h}));
  EXPECT_EQ(firstTwoShiftsIfCreatedAt(56h), (Times{80h, 104h}));
  EXPECT_EQ(firstTwoShiftsIfCreatedAt(8h), (Times{8h, 32h}));
}

TEST_F(Timeout, ACyclesNextOccurrenceIsScheduledAfterItsAction) {
  EventTimeout other{agent, "other", Manual{1s}, noting('O')};
  const EventTimeout cycle{agent, "cycle", Cyclic{1s, 1s}, [&] {
                             note('C');
                             other.restart();
                           }};
  sim.runUntil(2s);
  EXPECT_EQ(marks, "COC");
}

TEST_F(Timeout, APeriodFunctionThatReturnsZeroIsAnErrorThatNamesTheEvent) {
  const auto period = [reads = 0]() mutable { return ++reads < 3 ? 1s : 0s; };
  const EventTimeout event{agent, "e", Cyclic{1s, period}, noting()};
  EXPECT_REFUSAL(sim.run(), "a.e at 3s", "period");
  EXPECT_EQ(times, (Times{1s, 2s, 3s}));
}

// The firings, up to 15s, of a cycle of 2s whose second action makes the given calls.
Times firingsIfTheSecondAction(const std::function<void(EventTimeout&)>& calls) {
  Recording run;
  EventTimeout event{run.agent, "e", Cyclic{2s, 2s}, [&] {
                       run.note();
                       if (run.times.size() == 2) calls(event);
                     }};
  run.sim.runUntil(5s);
  event.resume();
  run.sim.runUntil(15s);
  return run.times;
}

TEST_F(Timeout, AResetOrRestartInItsOwnActionStands) {
  EXPECT_EQ(firingsIfTheSecondAction([](auto& event) { event.reset(); }), (Times{2s, 4s}));
  EXPECT_EQ(firingsIfTheSecondAction([](auto& event) { event.restart(7s); }),
            (Times{2s, 4s, 11s, 13s, 15s}));
}

TEST_F(Timeout, ASuspendInItsOwnActionIsAReset) {
  EXPECT_EQ(firingsIfTheSecondAction([](auto& event) { event.suspend(); }), (Times{2s, 4s}));
  EXPECT_EQ(firingsIfTheSecondAction([](auto& event) {
              event.restart(1s);
              event.suspend();
            }),
            (Times{2s, 4s}));
}

TEST_F(Timeout, MayBeRestartedByAnotherSimulationThatItsActionRuns) {
  EventTimeout outer{agent, "outer", Once{1s}, [&] {
                       note('O');
                       if (sim.now() != 1s) return;
                       Recording inner;
                       const EventTimeout event{inner.agent, "e", Once{5s},
                                                [&] { outer.restart(2s); }};
                       inner.sim.run();
                     }};
  sim.run();
  EXPECT_EQ(marks, "OO");
  EXPECT_EQ(sim.now(), Time{3s});
}

TEST_F(Timeout, AResetStopsACycleUntilARestart) {
  EventTimeout event{agent, "e", Cyclic{1s, 3s}, noting()};
  sim.runUntil(2s);
  event.reset();
  sim.runUntil(20s);
  event.restart();
  sim.runUntil(27s);
  EXPECT_EQ(times, (Times{1s, 23s, 26s}));
}

// Restarting and suspending

TEST_F(Timeout, AManualOneFiresOnlyAfterARestartAndOnlyForTheLast) {
  EventTimeout event{agent, "e", Manual{5s}, noting()};
  sim.runUntil(10s);
  for (const Time delay : {2s, 9s, 1s, 4s}) event.restart(delay);
  sim.runUntil(30s);
  event.restart();
  sim.run();
  EXPECT_EQ(times, (Times{14s, 35s}));
}

TEST_F(Timeout, AFunctionIsReadAtEachRestart) {
  EventTimeout event{agent, "e", Manual{[reads = 0]() mutable { return 1s * ++reads; }}, noting()};
  sim.start();
  for (int i = 0; i < 3; ++i) {
    event.restart();
    sim.run();
  }
  EXPECT_EQ(times, (Times{1s, 3s, 6s}));
}

TEST_F(Timeout, ASingleOneHasNoTimeoutToRestartWith) {
  EventTimeout event{agent, "e", Once{1s}, noting()};
  sim.run();
  EXPECT_REFUSAL(event.restart(), "a.e at 1s", "no timeout");
  event.restart(4s);
  sim.run();
  EXPECT_EQ(times, (Times{1s, 5s}));
}

// Due at 10s and then every 10s, but suspended at 3s. The clock stands at 5s.
struct SuspendedTimeout : Timeout {
  SuspendedTimeout() {
    sim.runUntil(3s);
    event.suspend();
    sim.runUntil(5s);
  }

  Times firingsIfResumedAt(Time time) {
    sim.runUntil(time);
    event.resume();
    sim.runUntil(25s);
    return times;
  }

  EventTimeout event{agent, "e", Cyclic{10s, 10s}, noting()};
};

TEST_F(SuspendedTimeout, IsNotActive) {
  EXPECT_FALSE(event.isActive());
  EXPECT_EQ(event.getRest(), infinity);
  EXPECT_FALSE(sim.step());
}

TEST_F(SuspendedTimeout, ResumesWithItsRestAndGoesOnFromThatFiring) {
  EXPECT_EQ(firingsIfResumedAt(6s), (Times{13s, 23s}));
}

TEST_F(SuspendedTimeout, KeepsItsRestThroughASecondSuspend) {
  event.suspend();
  EXPECT_EQ(firingsIfResumedAt(6s), (Times{13s, 23s}));
}

TEST_F(SuspendedTimeout, ResumesOnlyOnce) {
  event.resume();
  EXPECT_EQ(firingsIfResumedAt(6s), (Times{12s, 22s}));
}

TEST_F(SuspendedTimeout, ForgetsItsRestAtARestart) {
  event.restart(4s);
  EXPECT_EQ(firingsIfResumedAt(6s), (Times{9s, 19s}));
}

TEST_F(SuspendedTimeout, ForgetsItsRestAtAReset) {
  event.reset();
  EXPECT_EQ(firingsIfResumedAt(6s), Times{});
}

TEST_F(Timeout, DoesNotResumeIfNothingWasPendingAtTheSuspend) {
  EventTimeout event{agent, "e", Once{1s}, noting()};
  sim.run();
  event.suspend();
  event.resume();
  EXPECT_FALSE(sim.step());
}

// Calls in a constructor

struct Preset : Agent {
  Preset(Agent* parent, const Name& name, Recording* log, void (*calls)(EventTimeout&))
      : Agent{parent, name},
        event{this, "e", Cyclic{12s, [this] { return period; }}, log->noting()} {
    calls(event);
    period = 4s;
  }

  Time period = 1s;
  EventTimeout event;
};

// The agent is created at 10s, its event resumed at 15s, and the run ends at 20s.
Times firingsIfTheConstructor(void (*calls)(EventTimeout&)) {
  Recording run;
  run.sim.runUntil(10s);
  auto& preset = run.sim.create<Preset>("preset", &run, calls);
  run.sim.runUntil(15s);
  preset.event.resume();
  run.sim.runUntil(20s);
  return run.times;
}

TEST_F(Timeout, CallsInAConstructorTakeEffectAtTheStart) {
  EXPECT_EQ(firingsIfTheConstructor([](auto& event) { event.resume(); }), (Times{12s, 16s, 20s}));
  EXPECT_EQ(firingsIfTheConstructor([](auto& event) { event.reset(); }), Times{});
  EXPECT_EQ(firingsIfTheConstructor([](auto& event) { event.restart(3s); }), (Times{13s, 17s}));
  EXPECT_EQ(firingsIfTheConstructor([](auto& event) { event.suspend(); }), (Times{17s}));
}

TEST_F(Timeout, ARestartInAConstructorReadsItsFunctionOnlyAtTheStart) {
  EXPECT_EQ(firingsIfTheConstructor([](auto& event) { event.restart(); }), (Times{14s, 18s}));
}

// Memory

#ifdef __SANITIZE_ADDRESS__  // which is too slow for ten million
constexpr int manyRestarts = 100'000;
#else
constexpr int manyRestarts = 10'000'000;
#endif

struct EventMemory : Timeout {
  static constexpr int calls = 100'000;
  static constexpr std::size_t flat = 4 * calls;  // less than a pointer for each call
  static constexpr Time far = std::chrono::years{30};

  EventMemory() { sim.start(); }

  static std::size_t growthOver(int count, const std::function<void(int)>& call) {
    const std::size_t before = heapInUse();
    for (int i = 0; i < count; ++i) call(i);
    return std::max(heapInUse(), before) - before;
  }

  EventTimeout timeout{agent, "timeout", Manual{far}, noting()};
  DynamicEvent<> dynamic{agent, "dynamic", [] {}};
};

TEST_F(EventMemory, GrowsWithThePendingEvents) {
  EXPECT_GT(growthOver(calls, [&](int) { dynamic.create(far); }), flat);
}

TEST_F(EventMemory, StaysFlatWhileADistantTimeoutIsPostponed) {
  EXPECT_LT(growthOver(manyRestarts, [&](int i) { timeout.restart(far + 1ns * i); }), flat);
  sim.run();
  EXPECT_EQ(times, (Times{far + 1ns * (manyRestarts - 1)}));
}

TEST_F(EventMemory, StaysFlatWhileADistantTimeoutIsBroughtForward) {
  EXPECT_LT(growthOver(calls, [&](int i) { timeout.restart(far - 1ns * (i / 2)); }), flat);
}

TEST_F(EventMemory, StaysFlatThroughSuspensionsAndChangesOfPriority) {
  timeout.restart();
  const auto shuffle = [&](int i) {
    timeout.setPriority(i);
    timeout.suspend();
    timeout.resume();
  };
  EXPECT_LT(growthOver(calls, shuffle), flat);
}

TEST_F(EventMemory, StaysFlatWhileDynamicEventsAreCancelledOrFire) {
  EXPECT_LT(growthOver(calls, [&](int) { dynamic.create(far).reset(); }), flat);
  const EventTimeout source{agent, "source", Cyclic{0s, 1s}, [&] { dynamic.create(200s); }};
  EXPECT_LT(growthOver(1, [&](int) { sim.runUntil(1s * calls); }), flat);
}

}  // namespace
}  // namespace skerry::test::event_timeout_test
