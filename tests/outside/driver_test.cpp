#include <barrier>

#include "kitchen.hpp"
#include "support/refusals.hpp"

namespace skerry::test {
namespace {

// Holds its worker from one meeting to the next.
void occupy(const std::shared_ptr<std::barrier<>>& meeting) {
  meeting->arrive_and_wait();
  meeting->arrive_and_wait();
}

// There is one worker, so nothing else would run if the scheduler held on to it.
struct Driven : Actors {
  Driven() : Actors{1} {}

  drive::Status command(auto message) {
    return std::get<drive::Status>(ask<drive::Status>(scheduler, message));
  }

  caf::actor scheduler = schedulerOf(*sim);
};

TEST_F(Driven, DestroyingTheSimulationAnswersARunThatWasAskedFor) {
  EXPECT_TRUE(has(errorFor(scheduler, drive::RunUntil{},
                           [this] {
                             command(drive::AskTime{});
                             sim.reset();
                           }),
                  "request_receiver_down"));
}

TEST_F(Driven, MessagesDriveTheScheduler) {
  const EventTimeout tick{&town, "tick", Cyclic{1s, 1s}, [] {}};
  EXPECT_EQ(command(drive::RunUntil{10'000s}).events, 10'000U);
  EXPECT_EQ(command(drive::Step{}).now, 10'001s);
  EXPECT_TRUE(command(drive::Resume{}).running);
  const drive::Status paused = command(drive::Pause{});
  EXPECT_FALSE(paused.running);
  EXPECT_EQ(command(drive::AskTime{}).now, paused.now);
  EXPECT_TRUE(has(errorFor(scheduler, drive::RunUntil{1s}, [] {}), "in the past"));
  command(drive::Stop{});
  self->wait_for(scheduler);
  sim->runUntil(paused.now + 1s);
  EXPECT_EQ(sim->eventCount(), paused.events + 1);
}

TEST_F(Driven, ResumeGoesOnAfterATimeInThePastWasRefused) {
  const caf::actor actor = actorOf(kitchen);
  command(drive::RunUntil{10s});
  EXPECT_TRUE(has(errorFor(scheduler, drive::RunUntil{1s}, [] {}), "in the past"));
  command(drive::Resume{});
  ASSERT_TRUE(command(drive::AskTime{}).running);
  EXPECT_EQ(std::get<Bill>(ask<Bill>(actor, Order{"pie", 2})).total, 5);
}

TEST_F(Driven, AStepThatPassesTheGoalOrFinishesTheModelAnswersTheRun) {
  const EventTimeout late{&town, "late", Once{20s}, [] {}};
  const EventTimeout last{&town, "last", Once{30s}, [this] { town.finish(); }};
  // The only worker is kept busy, so that the step is in the mail before the run can begin.
  const auto stepDuring = [this](drive::RunUntil order) {
    const auto meeting = std::make_shared<std::barrier<>>(2);
    system.spawn(occupy, meeting);
    meeting->arrive_and_wait();
    return std::get<drive::Status>(ask<drive::Status>(scheduler, order, [&] {
      caf::anon_send(scheduler, drive::Step{});
      meeting->arrive_and_wait();
    }));
  };
  EXPECT_EQ(stepDuring({10s}).now, 20s);
  EXPECT_TRUE(stepDuring({40s}).finished);
}

TEST_F(Driven, AFloodInBatchesLongerThanAStintStaysBoundedAndLetsTimeAdvance) {
  sim.emplace(Options{.limits = {.inbox = 5000}}, system);
  scheduler = schedulerOf(*sim);
  auto& flooded = sim->create<Kitchen>("flooded");
  const EventTimeout tick{&flooded, "tick", Cyclic{1s, 1s}, [] {}};
  const Injector<int> injector{flooded.tips};
  const auto flood = [&](int /*cents*/) {
    while (injector.send(1) == InputAdmission::accepted) {
    }
  };
  flooded.tips.onReceive(flood);
  flood(0);
  EXPECT_EQ(command(drive::RunUntil{3s}).now, 3s);
  EXPECT_LE(sim->inputCounts().waiting, 5000U);
}

TEST_F(Driven, AnIdleSchedulerWakesForInput) {
  const caf::actor actor = actorOf(kitchen);
  command(drive::Resume{});
  EXPECT_EQ(std::get<Bill>(ask<Bill>(actor, Order{"pie", 2})).total, 5);
  EXPECT_EQ(command(drive::Pause{}).now, 5min);
}

TEST_F(Driven, OnlyASimulationInsideAnActorSystemHasASchedulerToDrive) {
  Simulation alone;
  EXPECT_REFUSAL(schedulerOf(alone), "Simulation{options, system}");
}

TEST_F(Driven, OtherActorsRunWhileItWaitsForInput) {
  command(drive::Resume{});
  EXPECT_EQ(std::get<int>(ask<int>(system.spawn(multiplier, 2), 21)), 42);
  EXPECT_TRUE(command(drive::AskTime{}).running);
}

TEST_F(Driven, OtherActorsRunBesideAModelThatNeverEnds) {
  const EventTimeout tick{&town, "tick", Cyclic{1s, 1s}, [] {}};
  command(drive::Resume{});
  EXPECT_EQ(std::get<int>(ask<int>(system.spawn(multiplier, 2), 21)), 42);
  EXPECT_GT(command(drive::Pause{}).events, 0U);
}

}  // namespace
}  // namespace skerry::test
