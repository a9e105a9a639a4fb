#include "lifecycle.hpp"

namespace skerry::test::closing_test {
namespace {

using namespace std::chrono_literals;

using Closing = Lifecycle;

TEST_F(Closing, SaysFarewellParentFirstEvenIfOneFails) {
  watched(watched(a).kids.add()).atDestroy = fail;
  watched(a.kids.add());
  begin();
  testing::internal::CaptureStderr();
  destroySimulation();
  EXPECT_NE(testing::internal::GetCapturedStderr().find("broken"), std::string::npos);
  EXPECT_EQ(story, (Story{"destroy a", "destroy a.kids[1]"}));
}

TEST_F(Closing, BeforeTheStartCallsNothing) {
  watched(a);
  destroySimulation();
  EXPECT_EQ(story, Story{});
}

/// Keeps `token` in agents, handlers, events and messages, in every state that they can be in.
struct Hoarder : Box {
  Hoarder(Agent* parent, const Name& name, const std::shared_ptr<int>& token) : Box{parent, name} {
    in.onReceive([token](int) {});
    connect(from, to, 3s);
    atStartup = atDestroy = [this, token] {
      from.send(token);
      send(to.address(), token, 4s);
      later.create(5s, [token] {});
    };
    later.create(1s, [this, token] {
      disconnect(from, to);
      mortals.clear();
      mortals.add(token);
      fail();
    });
    mortals.add(token);
  }
  Port<std::shared_ptr<int>> from{this, "from"};
  Port<std::shared_ptr<int>> to{this, "to"};
  Population<Mortal> mortals{this, "mortals"};
};

TEST(ASimulation, FreesEverythingWheneverItIsDestroyed) {
  const auto token = std::make_shared<int>();
  for (int stage = 0; stage < 5; ++stage) {
    {
      Simulation sim;
      sim.create<Hoarder>("hoarder", token);
      if (stage > 0) sim.start();
      if (stage > 1) {
        EXPECT_REFUSAL(sim.run(), "broken");
      }
      if (stage > 2) sim.step();
      if (stage > 3) sim.run();
    }
    EXPECT_EQ(token.use_count(), 1) << "at stage " << stage;
  }
}

}  // namespace
}  // namespace skerry::test::closing_test
