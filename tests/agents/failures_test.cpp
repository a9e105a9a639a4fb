#include "lifecycle.hpp"

namespace skerry::test::failures_test {
namespace {

using namespace std::chrono_literals;

using Failures = Lifecycle;

TEST_F(Failures, InOnStartupAreNamedAndTheOthersStartOnTheNextRun) {
  watched(a);
  a.kids.add().atStartup = fail;
  a.kids.add().atStartup = fail;
  EXPECT_REFUSAL(sim.run(), "a.kids[0] at 0s", "broken");
  EXPECT_TRUE(failsWithNested<std::domain_error>([this] { sim.run(); }));
  sim.run();
  EXPECT_EQ(story, Story{"start a"});
}

TEST_F(Failures, InOnDestroyAreNamedAndTheRemovalIsCompleted) {
  a.kids.add().atDestroy = fail;
  watched(a.kids[0].kids.add());
  a.kids.add().atDestroy = fail;
  a.later.create(1s, [this] { a.kids.remove(a.kids[0]); });
  begin();
  EXPECT_REFUSAL(sim.run(), "a.kids[0] at 1s", "broken");
  EXPECT_TRUE(failsWithNested<std::domain_error>([this] { a.kids.clear(); }));
  sim.run();
  EXPECT_EQ(story, Story{"destroy a.kids[0].kids[0]"});
  EXPECT_TRUE(a.kids.empty());
}

TEST_F(Failures, InAConstructorLeaveNoNameConnectionOrEvent) {
  const auto body = [this](Built& self) {
    connect(a.out, self.in);
    watched(self.kids.add());
    self.later.create(1s, says("event"));
    fail();
  };
  EXPECT_REFUSAL(sim.create<Built>("x", body), "x at 0s", "broken");
  a.later.create(2s, [&] { sim.create<Built>("x", body); });
  EXPECT_REFUSAL(sim.run(), "x at 2s", "broken");
  EXPECT_TRUE(failsWithNested<std::domain_error>([&] { sim.create<Built>("x", body); }));
  sim.run();
  EXPECT_EQ(story, Story{});
  EXPECT_EQ(a.out.connectionCount(), 0U);
}

TEST_F(Failures, AModelMayNotRunItself) {
  a.later.create(1s, [this] { sim.run(); });
  EXPECT_REFUSAL(sim.run(), "its own code");
}

}  // namespace
}  // namespace skerry::test::failures_test
