#include "lifecycle.hpp"

namespace skerry::test::removal_test {
namespace {

using namespace std::chrono_literals;

using Removal = Lifecycle;

TEST_F(Removal, SaysFarewellParentFirstAndOnlyOnce) {
  Box& child = watched(a.kids.add());
  watched(watched(child.kids.add()).kids.add());
  watched(child.kids.add());
  begin();
  a.kids.remove(child);
  a.kids.remove(child);
  child.kids.clear();
  destroySimulation();
  EXPECT_EQ(story, (Story{"destroy a.kids[0]", "destroy a.kids[0].kids[0]",
                          "destroy a.kids[0].kids[0].kids[0]", "destroy a.kids[0].kids[1]"}));
}

TEST_F(Removal, InTheAgentsOwnHandlerFreesItAfterTheEvent) {
  const auto token = std::make_shared<int>();
  Population<Mortal> mortals{&a, "mortals"};
  auto& mortal = mortals.add(token);
  connect(mortal.in, watched(mortal.kids.add()).in);
  mortal.in.onReceive([&](int) {
    mortals.remove(mortal);
    EXPECT_EQ(token.use_count(), 2);
    return true;
  });
  a.send(mortal.in.address(), 1);
  begin();
  sim.step();
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_EQ(story, Story{"destroy a.mortals[0].kids[0]"});
}

TEST_F(Removal, CancelsEventsAndFreesMessagesWhichNoNewerAgentGets) {
  using Message = std::shared_ptr<int>;
  const auto token = std::make_shared<int>();
  struct Worker : Sink<Message> {
    using Sink::Sink;
    EventTimeout due{this, "due", Manual{}, [] { ADD_FAILURE() << "it was removed"; }};
  };
  InPort<Message> jobs{&a, "jobs"};
  Population<Worker> workers{&a, "workers"};
  workers.add().due.restart(8s);
  connect(jobs, workers[0].in, 6s);
  jobs.receive(token);
  a.send(workers[0].in.address(), token, 6s);
  a.later.create(5s, [&] { workers.clear(); });
  a.later.create(5500ms, [&] {
    connect(jobs, workers.add().in, 500ms);
    EXPECT_TRUE(workers[1].in.address());
  });
  sim.run();
  EXPECT_TRUE(workers[1].got.empty());
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_EQ(sim.results().drops.at("a.workers[removed].in")[DropCause::receiverGone], 2U);
}

TEST_F(Removal, CutsOffALaterBranchOfTheSameMessage) {
  for (int i = 0; i < 3; ++i) connect(a.in, watched(a.kids.add()).in);
  a.kids[0].in.onReceive([this](int) { a.kids.remove(a.kids[1]); });
  begin();
  a.in.receive(1);
  EXPECT_EQ(story, (Story{"destroy a.kids[1]", "message a.kids[2]"}));
  EXPECT_EQ(a.in.connectionCount(), 2U);
}

TEST_F(Removal, BetweenRunsLeavesNoConnectionBehind) {
  connect(a.in, a.kids.add().in);
  sim.runUntil(1s);
  a.kids.clear();
  a.in.onReceive([](int) { return true; });
  a.in.receive(1);
  EXPECT_TRUE(sim.results().drops.empty());
}

TEST_F(Removal, LetsTheAgentSendAFarewellAndRemoveOthers) {
  Box& first = a.kids.add();
  connect(first.out, watched(a.kids.add()).in);
  first.atDestroy = [&] {
    first.out.send(1);
    first.later.create(1s, says("too late"));
    a.kids.clear();
  };
  begin();
  a.kids.remove(first);
  sim.run();
  EXPECT_EQ(story, (Story{"message a.kids[1]", "destroy a.kids[1]"}));
}

TEST_F(Removal, BeforeTheStartMeansThatItNeverStarts) {
  a.later.create(1s, [this] {
    watched(a.kids.add()).later.create(0s, says("event"));
    a.kids.clear();
  });
  sim.run();
  EXPECT_EQ(story, Story{"destroy a.kids[0]"});
}

TEST_F(Removal, ARemovedAgentTakesNoConnectionOrChild) {
  Box& child = a.kids.add();
  child.atDestroy = [&] {
    EXPECT_REFUSAL(connect(a.in, child.in), "a.kids[0]", "removed");
    EXPECT_REFUSAL(child.kids.add(), "a.kids[0].kids", "removed");
    story.emplace_back("checked");
  };
  a.kids.clear();
  EXPECT_EQ(story, Story{"checked"});
}

}  // namespace
}  // namespace skerry::test::removal_test
