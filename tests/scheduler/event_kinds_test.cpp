#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::event_kinds_test {
namespace {

using namespace std::chrono_literals;

constexpr Time infinity = Time::infinity();

// Rate events

struct RateEvent : testing::Test, Recording {
  void changeTo(Rate next) {
    rate = next;
    agent->onChange();
  }

  Rate rate = perSecond(5);
  std::function<void()> action = noting();
  EventRate event{agent, "e", [this] { return rate; }, [this] { action(); }};
};

TEST(FixedRateEvent, WaitsExponentialTimes) {
  Recording run;
  const EventRate event{run.agent, "e", perMinute(30), run.noting()};
  run.sim.runUntil(20'000s);
  const auto count = static_cast<double>(run.times.size());
  EXPECT_NEAR(count, 10'000, 400);  // four standard deviations
  double longWaits = 0;
  for (std::size_t i = 1; i < run.times.size(); ++i) {
    if (run.times[i] - run.times[i - 1] > 2s) ++longWaits;
  }
  EXPECT_NEAR(longWaits / count, std::exp(-1), 0.02);
}

TEST(FixedRateEvent, MayBeAsHighAsTenMillionASecond) {
  Recording run;
  const EventRate event{run.agent, "e", perSecond(1e7), run.noting()};
  run.sim.runUntil(1ms);
  EXPECT_NEAR(static_cast<double>(run.times.size()), 10'000, 400);
  EXPECT_REFUSAL((EventRate{run.agent, "fast", perSecond(1.01e7), run.noting()}), "a.fast at 1ms",
                 "too high");
}

TEST_F(RateEvent, ReadsItsRateAtTheStartAndAtARestart) {
  rate = perSecond(-1);
  EXPECT_FALSE(sim.step());
  rate = perSecond(5);
  EXPECT_FALSE(event.isActive());
  event.restart();
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, ReadsItsRateAfterEachFiring) {
  action = [this] {
    note();
    if (times.size() == 3) rate = {};
  };
  sim.runUntil(1h);
  EXPECT_EQ(times.size(), 3U);
}

TEST_F(RateEvent, StopsAtZeroAndRevivesWhenTheRateTurnsPositive) {
  sim.start();
  EXPECT_TRUE(event.isActive());
  changeTo(perSecond(0));
  EXPECT_FALSE(event.isActive());
  changeTo(perSecond(5));
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, RevivesAfterItsOwnActionSetTheRateToZero) {
  action = [this] { rate = {}; };
  sim.run();
  changeTo(perSecond(5));
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, RevivesIfItsRateTurnedPositiveWhileItWasSuspended) {
  rate = {};
  sim.start();
  event.suspend();
  changeTo(perSecond(5));
  event.resume();
  EXPECT_FALSE(event.isActive());  // nothing was pending at the suspend
  agent->onChange();
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, DrawsAnewOnlyIfTheRateHasChanged) {
  sim.start();
  const Time rest = event.getRest();
  changeTo(perMinute(300));
  EXPECT_EQ(event.getRest(), rest);
  changeTo(perDay(0.01));
  EXPECT_GT(event.getRest(), Time{1h});
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, IgnoresChangesDuringItsOwnAction) {
  action = [this] {
    changeTo(perSecond(9));
    times.push_back(event.getRest());
  };
  sim.step();
  EXPECT_EQ(times, (Times{infinity}));
  EXPECT_TRUE(event.isActive());
}

TEST_F(RateEvent, IgnoresChangesWhileSuspended) {
  sim.start();
  const Time rest = event.getRest();
  event.suspend();
  changeTo(perSecond(9));
  EXPECT_FALSE(event.isActive());
  event.resume();
  EXPECT_EQ(event.getRest(), rest);
}

TEST_F(RateEvent, IgnoresChangesAfterAResetUntilARestart) {
  action = [this] { event.reset(); };
  sim.step();
  changeTo(perSecond(9));
  EXPECT_FALSE(event.isActive());
  event.restart();
  changeTo(perSecond(0));
  EXPECT_FALSE(event.isActive());
}

TEST_F(RateEvent, StaysStoppedAfterAResetBeforeTheStart) {
  event.reset();
  sim.start();
  changeTo(perSecond(9));
  EXPECT_FALSE(event.isActive());
}

TEST_F(RateEvent, ARefusedRateNamesTheEventAndKeepsTheOccurrence) {
  sim.start();
  const Time rest = event.getRest();
  EXPECT_REFUSAL(changeTo(perSecond(2e7)), "a.e at 0s", "too high");
  EXPECT_REFUSAL(event.restart(), "a.e at 0s", "too high");
  EXPECT_REFUSAL(changeTo(perSecond(std::nan(""))), "a.e at 0s", "NaN");
  changeTo(perSecond(5));
  EXPECT_EQ(event.getRest(), rest);
}

// Condition events

struct ConditionEvent : testing::Test, Recording {
  bool holds = false;
  EventCondition event{agent, "e", [this] { return holds; }, noting()};
};

TEST_F(ConditionEvent, FiresOnceIfItHoldsAtTheStartAndThenWaitsForARestart) {
  holds = true;
  sim.runUntil(2s);
  agent->onChange();
  sim.runUntil(5s);
  event.restart();
  sim.run();
  EXPECT_EQ(times, (Times{0s, 5s}));
}

TEST_F(ConditionEvent, NoticesAChangeOnlyWhenItsOwnerIsTold) {
  sim.start();
  holds = true;
  sim.runUntil(3s);
  agent->onChange();
  agent->onChange();
  EXPECT_EQ(times, Times{});  // it is an event, and not part of the call
  EXPECT_EQ(event.getRest(), Time{});
  sim.run();
  EXPECT_EQ(times, (Times{3s}));
}

TEST_F(ConditionEvent, IsNotTestedAgainOnceItHasHeld) {
  holds = true;
  sim.start();
  holds = false;
  agent->onChange();
  sim.run();
  EXPECT_EQ(times, (Times{0s}));
}

TEST_F(ConditionEvent, WatchesAgainAfterARestartButNotAfterAReset) {
  event.reset();
  holds = true;
  sim.runUntil(1s);
  agent->onChange();
  sim.runUntil(2s);
  holds = false;
  event.restart();
  sim.runUntil(3s);
  holds = true;
  agent->onChange();
  sim.run();
  EXPECT_EQ(times, (Times{3s}));
}

TEST_F(ConditionEvent, AnErrorInTheConditionNamesIt) {
  const EventCondition bad{agent, "bad", [&] { return holds && marks.at(9) == 'x'; }, noting()};
  const EventTimeout cause{agent, "cause", Once{2s}, [&] { holds = true; }};
  EXPECT_REFUSAL(sim.run(), "a.bad at 2s");
}

// A kind of event that a library's author could write: it fires `count` times, a second apart,
// and counts its owner's changes.
class Burst final : public EventOriginator {
public:
  Burst(Agent* owner, const Name& name, int count, std::function<void()> action)
      : EventOriginator{owner, name}, left_{count}, action_{std::move(action)} {
    watchOwner();
  }

  using EventOriginator::cancel;
  using EventOriginator::schedule;

  int changes = 0;

private:
  void onStart() override {
    if (left_ > 0 && !isActive()) schedule(1s);
  }
  void onFire() override {
    action_();
    if (--left_ > 0) schedule(1s);
  }
  void onOwnerChange() override { ++changes; }

  int left_;
  std::function<void()> action_;
};

struct OwnKind : testing::Test, Recording {
  Burst burst{agent, "burst", 3, noting('B')};
};

TEST_F(OwnKind, SchedulesItselfAndIsFollowedByItsOwnersChange) {
  sim.runUntil(1500ms);
  EXPECT_TRUE(burst.isActive());
  EXPECT_EQ(burst.getRest(), Time{500ms});
  sim.run();
  EXPECT_EQ(times, (Times{1s, 2s, 3s}));
  EXPECT_EQ(burst.changes, 1 + 3);  // one follows onStartup()
  EXPECT_EQ(sim.eventCount(), 3U);
}

TEST_F(OwnKind, CanScheduleBeforeTheStartAndCancel) {
  burst.schedule(5s);
  sim.runUntil(6s);
  EXPECT_REFUSAL(burst.schedule(-1s), "a.burst at 6s", "negative");
  burst.cancel();
  sim.run();
  EXPECT_EQ(times, (Times{5s, 6s}));
}

TEST_F(OwnKind, TakesItsPlaceByPriority) {
  const EventTimeout other{agent, "other", Cyclic{1s, 1s}, noting('o')};
  burst.setPriority(-1);
  sim.runUntil(2s);
  EXPECT_EQ(marks, "oBoB");
}

// The owner's onChange()

struct OwnerChange : testing::Test, Recording {
  const Burst watcher{agent, "watcher", 0, noting()};
};

TEST_F(OwnerChange, FollowsTheActionOfEveryKindOfEvent) {
  const EventTimeout timeout{agent, "timeout", Once{1s}, noting()};
  EventRate rate{agent, "rate", perSecond(1), [&] { rate.reset(); }};
  const EventCondition condition{agent, "condition", [] { return true; }, noting()};
  DynamicEvent<> dynamic{agent, "dynamic", noting()};
  dynamic.create(2s);
  sim.run();
  EXPECT_EQ(watcher.changes, 1 + 4);  // one follows onStartup()
}

TEST_F(OwnerChange, RevivesARateWhoseFunctionThrewAfterAFiring) {
  bool failing = false;
  const EventRate calls{
      agent, "calls",
      [&] { return std::exchange(failing, false) ? throw Error{"no data"} : perSecond(1); },
      [&] { failing = true; }};
  EXPECT_REFUSAL(sim.run(), "no data");
  EXPECT_TRUE(calls.isActive());
}

TEST(Constructors, OneThatTakesTheNameByValueWinsOverTheInheritedOne) {
  struct Both : Agent {
    using Agent::Agent;
    Both(Agent* parent, Name name) : Agent{parent, name}, own{true} {}

    bool own = false;
  };
  Simulation sim;
  EXPECT_TRUE(sim.create<Both>("both").own);
  static_assert(!std::is_convertible_v<std::nullptr_t, Date>, "the number 0 is no date");
}

TEST_F(OwnerChange, FollowsOnStartup) {
  struct Opener : Agent {
    using Agent::Agent;
    void onStartup() override { open = true; }
    bool open = false;
  };
  auto& opener = sim.create<Opener>("opener");
  const EventCondition opened{&opener, "opened", [&] { return opener.open; }, noting()};
  sim.run();
  EXPECT_EQ(times, (Times{0s}));
}

TEST_F(OwnerChange, MayBeCalledByACondition) {
  const EventCondition eager{agent, "eager", [&] { return agent->onChange(), sim.now() == 1s; },
                             noting()};
  const EventTimeout timeout{agent, "timeout", Once{1s}, [] {}};
  sim.run();
  EXPECT_EQ(times, (Times{1s}));
}

TEST_F(OwnerChange, FollowsAPortHandler) {
  int stock = 0;
  InPort<int> in{agent, "in"};
  in.onReceive([&](int& amount) { stock += amount; });
  const EventCondition full{agent, "full", [&] { return stock > 0; }, noting()};
  sim.runUntil(4s);
  in.receive(1);
  sim.run();
  EXPECT_EQ(times, (Times{4s}));
}

TEST_F(OwnerChange, PassesNeitherToParentsNorToChildren) {
  Agent child{agent, "child"};
  Agent grandchild{&child, "grandchild"};
  const Burst middle{&child, "middle", 1, noting()};
  const Burst below{&grandchild, "below", 0, noting()};
  sim.run();
  EXPECT_EQ((std::vector{watcher.changes, middle.changes, below.changes}), (std::vector{1, 2, 1}));
}

// Dynamic events

struct Dynamic : testing::Test, Recording {
  DynamicEvent<char> event{agent, "e", [this](char mark) { note(mark); }};
};

TEST_F(Dynamic, EachOccurrenceFiresOnceWithItsOwnArguments) {
  event.create(3s, 'C');
  event.create(1s, 'A');
  sim.runUntil(1s);
  event.create(1s, 'B');
  sim.run();
  EXPECT_EQ(marks, "ABC");
  EXPECT_EQ(times, (Times{1s, 2s, 3s}));
}

TEST_F(Dynamic, OccurrencesCanBeCountedListedAndCancelledTogether) {
  for (const char mark : {'C', 'A', 'B'}) event.create(1s * (mark - 'A' + 1), mark);
  sim.runUntil(1500ms);
  EXPECT_EQ(event.count(), 2U);
  EXPECT_TRUE(event.isActive());
  EXPECT_EQ(event.getRest(), Time{500ms});
  std::string listed;
  for (const auto& handle : event.pending()) listed += std::get<0>(*handle.arguments());
  EXPECT_EQ(listed, "CB");
  event.reset();
  EXPECT_EQ(event.count(), 0U);
  EXPECT_FALSE(event.isActive());
  EXPECT_EQ(event.getRest(), infinity);
  EXPECT_FALSE(sim.step());
}

TEST_F(Dynamic, AnyCopyOfAHandleSuspendsAndResumesItsOccurrence) {
  const auto handle = event.create(10s, 'A');
  DynamicEvent<char>::Handle copy;
  copy = handle;
  sim.runUntil(3s);
  copy.suspend();
  EXPECT_FALSE(handle.isActive());
  EXPECT_FALSE(event.isActive());
  sim.runUntil(20s);
  copy.suspend();
  handle.resume();
  EXPECT_EQ(copy.getRest(), Time{7s});
  sim.run();
  EXPECT_EQ(times, (Times{27s}));
}

TEST_F(Dynamic, AHandleOfWhatIsGoneNeverTouchesANewerOccurrence) {
  const auto fired = event.create(1s, 'A');
  const auto cancelled = event.create(1s, 'B');
  cancelled.reset();
  sim.run();
  event.create(1s, 'C');
  event.create(1s, 'D');
  for (const auto& gone : {fired, cancelled, DynamicEvent<char>::Handle{}}) {
    EXPECT_FALSE(gone.isActive());
    EXPECT_EQ(gone.getRest(), infinity);
    EXPECT_EQ(gone.arguments(), nullptr);
    gone.suspend();
    gone.resume();
    gone.reset();
  }
  sim.run();
  EXPECT_EQ(marks, "ACD");
}

TEST(DynamicHandle, OutlivesItsSimulation) {
  DynamicEvent<>::Handle handle;
  {
    Recording run;
    DynamicEvent<> event{run.agent, "e", run.noting()};
    handle = event.create(1s);
    run.sim.start();
  }
  handle.reset();
  EXPECT_FALSE(handle.isActive());
}

TEST_F(Dynamic, AnInfiniteDelayCreatesNothingAndANegativeOneIsRefused) {
  EXPECT_FALSE(event.create(infinity, 'A').isActive());
  EXPECT_REFUSAL(event.create(-1ns, 'B'), "a.e at 0s", "negative");
  EXPECT_EQ(event.count(), 0U);
}

TEST_F(Dynamic, AnActionCanCancelAllTheOthersAndKeepsItsOwnArguments) {
  DynamicEvent<std::unique_ptr<char>, int> owning{agent, "owning", [&](auto mark, int offset) {
                                                    EXPECT_EQ(owning.count(), 1U);
                                                    owning.reset();
                                                    note(static_cast<char>(*mark + offset));
                                                  }};
  owning.create(1s, std::make_unique<char>('A'), 2);
  owning.create(1s, std::make_unique<char>('X'), 0);
  sim.run();
  EXPECT_EQ(marks, "C");
}

TEST_F(Dynamic, ArgumentsAreFreedAsSoonAsTheOccurrenceIsGone) {
  const auto load = std::make_shared<int>();
  DynamicEvent<std::shared_ptr<int>> holding{agent, "holding", [](const std::shared_ptr<int>&) {}};
  holding.create(1s, load);
  const auto distant = holding.create(1h, load);
  sim.runUntil(1s);
  EXPECT_EQ(load.use_count(), 2);
  distant.reset();
  EXPECT_EQ(load.use_count(), 1);
}

}  // namespace
}  // namespace skerry::test::event_kinds_test
