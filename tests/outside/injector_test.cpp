#include <latch>
#include <skerry/actors.hpp>
#include <thread>

#include "door.hpp"

namespace skerry::test {
namespace {

TEST(Injector, WhatWaitsEntersFirstAndInOrderUnderEveryTieRule) {
  for (const Ties ties : {Ties::fifo, Ties::lifo, Ties::shuffled}) {
    Simulation sim{{.ties = ties}};
    auto& door = sim.create<Door>("door");
    const Injector<int> injector{door.in};
    sim.runBefore(10s);
    for (const int number : {1, 2, 3}) inject(injector, number);
    sim.runUntil(10s);
    EXPECT_EQ(door.lines, (Lines{"1 at 10s", "2 at 10s", "3 at 10s", "tick at 10s"}));
  }
}

TEST(Injector, InputThatComesDuringAnEventEntersAfterIt) {
  Simulation sim;
  auto& door = sim.create<Door>("door");
  const Injector<int> injector{door.in};
  const EventTimeout visit{&door, "visit", Once{4s}, [&] {
                             std::jthread{[&] { inject(injector, 1); }}.join();
                             door.lines.emplace_back("visit over");
                           }};
  EXPECT_EQ(sim.runUntil(10s), RunEnd::completed);
  EXPECT_EQ(door.lines, (Lines{"visit over", "1 at 4s", "tick at 10s"}));
}

TEST(Injector, AFloodOfInputDoesNotKeepTimeFromAdvancing) {
  Simulation sim;
  auto& door = sim.create<Door>("door");
  const Injector<int> injector{door.in};
  door.in.onReceive([&](int) { inject(injector, 1); });
  inject(injector, 1);
  sim.runUntil(30s);
  EXPECT_EQ(door.lines.size(), 3U);
}

TEST(Injector, ARefusedMessageStaysWithItsSender) {
  std::optional<Simulation> sim{Options{.limits = {.inbox = 1}}};
  struct Box : Agent {
    using Agent::Agent;
    InPort<std::unique_ptr<int>> in{this, "in"};
  };
  const Injector<std::unique_ptr<int>> injector{sim->create<Box>("box").in};
  EXPECT_EQ(injector.send(std::make_unique<int>(1)), InputAdmission::accepted);
  auto second = std::make_unique<int>(2);
  EXPECT_EQ(injector.send(std::move(second)), InputAdmission::inboxFull);
  sim.reset();
  // NOLINTBEGIN(bugprone-use-after-move): that it was not moved is the point
  EXPECT_EQ(injector.send(std::move(second)), InputAdmission::closed);
  EXPECT_NE(second, nullptr);
  // NOLINTEND(bugprone-use-after-move)
  EXPECT_EQ(injector.counts().tooLate, 2U);
  EXPECT_EQ(injector.counts().total(), 3U);
}

TEST(ManyThreads, AMillionMessagesAreAccountedForWhileAgentsAreRemoved) {
  constexpr int threads = 8;
  constexpr int each = 125'000;
  struct Taker : Agent {
    Taker(Agent* parent, const Name& name, std::uint64_t& taken, bool& inOrder)
        : Agent{parent, name} {
      in.onReceive([this, &taken, &inOrder](int number) {
        ++taken;
        inOrder &= std::exchange(latest[number % threads], number) < number;
      });
    }
    InPort<int> in{this, "in"};
    std::map<int, int> latest;
  };

  Simulation sim{{.ties = Ties::lifo, .limits = {.inbox = 10'000}}};
  auto& owner = sim.create<Agent>("owner");
  Population<Taker> takers{&owner, "takers"};
  std::uint64_t taken = 0;
  bool inOrder = true;
  std::vector<Injector<int>> injectors;
  while (injectors.size() < 16) injectors.emplace_back(takers.add(taken, inOrder).in);
  const caf::actor actor = actorOf(takers[0]);

  std::atomic<std::uint64_t> refused = 0;
  std::latch sent{threads};
  std::vector<std::jthread> senders;
  for (int thread = 0; thread < threads; ++thread) {
    senders.emplace_back([&, thread] {
      for (int i = 1; i <= each; ++i) {
        const int number = (i * threads) + thread;
        if (i % 50 == 0) {
          caf::anon_send(actor, number);
        } else if (injectors[i % injectors.size()].send(number) != InputAdmission::accepted) {
          ++refused;
        }
      }
      sent.count_down();
    });
  }
  // Half of the agents go, one after each 50,000 messages.
  const EventTimeout cull{
      &owner, "cull", Cyclic{0s, 1s}, [&] {
        if (takers.size() > 8 && takers.size() + (sim.inputCounts().total() / 50'000) > 16) {
          takers.remove(*takers.begin());
        }
      }};
  while (!sent.try_wait() || takers.size() > 8) sim.runUntil(sim.now() + 1s);
  sim.runUntil(sim.now());

  const InputCounts counts = sim.inputCounts();
  EXPECT_EQ(counts.entered + counts.receiverGone + counts.inboxFull, std::uint64_t{threads} * each);
  EXPECT_EQ(counts.total(), std::uint64_t{threads} * each);
  EXPECT_EQ(counts.entered, taken);
  EXPECT_LE(refused, counts.inboxFull);
  EXPECT_GE(refused + (threads * each / 50), counts.inboxFull);
  EXPECT_TRUE(inOrder);
}

}  // namespace
}  // namespace skerry::test
