#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::dynamic_event_test {
namespace {

using namespace std::chrono_literals;

constexpr Time infinity = Time::infinity();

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

TEST_F(Dynamic, InALargeModelAnArgumentIsToldShortlyBeforeItFires) {
  struct Load {
    void prefetchForEvent() const { *told = true; }
    bool* told;
  };
  std::deque<bool> told(20'000);
  int forewarned = 0;
  DynamicEvent<Load> loads{agent, "loads", [&](Load load) { forewarned += *load.told ? 1 : 0; }};
  for (bool& flag : told) loads.create(Seconds{agent->random().uniform()}, {&flag});
  sim.runUntil(500ms);
  const auto fired = static_cast<int>(sim.eventCount());
  EXPECT_GT(forewarned, fired - 20);
  EXPECT_LT(std::ranges::count(told, true), fired + 20);
}

}  // namespace
}  // namespace skerry::test::dynamic_event_test
