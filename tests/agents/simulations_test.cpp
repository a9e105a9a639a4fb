// Several simulations in one process.

#include <gtest/gtest.h>

#include <thread>

#include "support/small_agents.hpp"

namespace skerry::test::simulations_test {
namespace {

using namespace std::chrono_literals;

struct Rally : Box {
  Rally(Agent* parent, const Name& name) : Box{parent, name} {
    in.onReceive([this](int left) {
      kids.clear();
      connect(kids.add().out, out);
      if (left > 0) later.create(random().exponential(1s), [this, left] { pass(left - 1); });
    });
    connect(out, in, 1ms);
    atStartup = [this] { out.send(100); };
  }
  void pass(int left) { kids.begin()->out.send(left); }
};

RunResults rally(std::uint64_t seed) {
  Simulation sim{{.seed = seed}};
  sim.create<Rally>("rally");
  sim.run();
  return sim.results();
}

TEST(Simulations, OnSeveralThreadsShareNothing) {
  const std::array alone{rally(0), rally(1)};
  EXPECT_NE(alone[0], alone[1]);
  std::vector<std::jthread> threads;
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&alone] {
      for (std::size_t run = 0; run < 10; ++run) EXPECT_EQ(rally(run % 2), alone[run % 2]);
    });
  }
}

TEST(Simulations, MayBeMovedInterleavedAndRunInsideEachOther) {
  const RunResults alone = rally(1);
  std::vector<Simulation> sims;
  for (int i = 0; i < 20; ++i) sims.emplace_back().create<Rally>("rally");
  for (auto& sim : sims) sim.runUntil(20s);
  Simulation outer;
  auto& box = outer.create<Box>("box");
  for (auto& sim : sims) box.later.create(1s, [&sim] { sim.run(); });
  std::thread{[&outer] { outer.run(); }}.join();
  for (const auto& sim : sims) EXPECT_EQ(sim.results(), alone);
}

[[noreturn]] void runAStaticOneAndExit(int threads) {
  static Simulation sim{{.threads = threads}};
  sim.create<Agent>("a");
  sim.run();
  std::exit(0);
}

TEST(Simulations, MayBeStatic) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(runAStaticOneAndExit(1), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(runAStaticOneAndExit(2), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace skerry::test::simulations_test
