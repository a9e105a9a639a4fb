#include <gtest/gtest.h>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::event_originator_test {
namespace {

using namespace std::chrono_literals;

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

}  // namespace
}  // namespace skerry::test::event_originator_test
