#include "lifecycle.hpp"

namespace skerry::test::starting_test {
namespace {

using namespace std::chrono_literals;

using Starting = Lifecycle;

TEST_F(Starting, SchedulesEventsFromTheTopAndThenStartsAgentsFromTheBottom) {
  struct Ticker : Agent {
    Ticker(Agent* parent, const Name& name, Story& told) : Agent{parent, name}, story{told} {}
    void onStartup() override { story.push_back("start " + path()); }
    Story& story;
    Population<Ticker> before{this, "before"};
    EventTimeout tick{this, "tick", Once{0s}, [this] { story.push_back("tick " + path()); }};
    Population<Ticker> after{this, "after"};
  };
  auto& top = sim.create<Ticker>("t", story);
  top.after.add(story);
  top.before.add(story);
  sim.create<Ticker>("u", story);
  EXPECT_EQ(story, Story{});
  sim.run();
  EXPECT_EQ(story, (Story{"start t.before[0]", "start t.after[0]", "start t", "start u", "tick t",
                          "tick t.before[0]", "tick t.after[0]", "tick u"}));
}

TEST_F(Starting, HappensOnceAtTheFirstSend) {
  watched(a);
  connect(a.out, watched(sim.create<Box>("b")).in);
  a.out.send(1);
  sim.run();
  EXPECT_EQ(story, (Story{"start a", "start b", "message b"}));
}

TEST_F(Starting, HappensAtTheFirstAddressedSendToo) {
  watched(a).send(a.in.address(), 1);
  EXPECT_EQ(story, Story{"start a"});
}

TEST_F(Starting, AConstructorMayNotSend) {
  const auto sends = [](Built& self) { self.out.send(1); };
  EXPECT_REFUSAL(sim.create<Built>("x", sends), "x.out", "constructor", "onStartup");
  EXPECT_REFUSAL(sim.create<Built>("x", [](Built& self) { self.in.receive(1); }), "constructor");
  EXPECT_REFUSAL(sim.create<Built>("x", [this](Built& self) { self.send(a.in.address(), 1); }),
                 "constructor");

  connect(a.out, watched(a).in);
  a.later.create(1s, [this] {
    a.out.send(1);
    sim.create<Built>("x", [this](Built&) { a.out.send(2); });
  });
  EXPECT_REFUSAL(sim.run(), "at 1s", "constructor");
  EXPECT_EQ(story, (Story{"start a", "message a"}));
}

TEST_F(Starting, CallsOnEventsInAConstructorTakeEffectAtTheStart) {
  struct Eager : Agent {
    Eager(Agent* parent, const Name& name, Story& told) : Agent{parent, name}, story{told} {
      alarm.restart(3s);
      cancelled.reset();
      dynamic.create(2s);
    }
    Story& story;
    std::function<void()> tell = [this] { story.push_back(now().toString()); };
    EventTimeout alarm{this, "alarm", Manual{}, tell};
    EventTimeout cancelled{this, "cancelled", Once{15s}, tell};
    DynamicEvent<> dynamic{this, "dynamic", tell};
  };
  sim.create<Eager>("early", story);
  a.later.create(10s, [this] { sim.create<Eager>("late", story); });
  sim.run();
  EXPECT_EQ(story, (Story{"2s", "3s", "12s", "13s"}));
}

TEST_F(Starting, AnAgentAddedInARunStartsRightAfterTheCurrentEvent) {
  a.later.create(5s, [this] {
    watched(watched(a.kids.add()).kids.add());
    story.emplace_back("added");
  });
  a.later.create(5s, says("next"));
  sim.run();
  EXPECT_EQ(story, (Story{"added", "start a.kids[0].kids[0]", "start a.kids[0]", "next"}));
}

TEST_F(Starting, TheCodeThatAddsAnAgentCanWireItFirst) {
  auto& sink = sim.create<Sink<int>>("sink");
  connect(a.out, sink.in);
  a.later.create(5s, [this] {
    Box& child = a.kids.add();
    child.atStartup = [&child] { child.out.send(7); };
    connect(child.out, a.out);
  });
  sim.step();
  EXPECT_EQ(sink.got, std::vector{7});
}

TEST_F(Starting, AMessageThatComesSoonerStartsTheNewAgentFirst) {
  a.later.create(1s, [this] {
    Box& child = watched(a.kids.add());
    child.in.onReceive([](int) { return true; });
    connect(a.in, child.in);
    connect(child.in, watched(child.kids.add()).in);
    watched(a.kids.add());
    a.in.receive(1);
  });
  sim.run();
  EXPECT_EQ(story, (Story{"start a.kids[0].kids[0]", "start a.kids[0]", "message a.kids[0].kids[0]",
                          "start a.kids[1]"}));
}

TEST_F(Starting, AnEndlessChainOfAgentsThatAddEachOtherIsAnError) {
  Simulation limited{{.limits = {.eventsPerInstant = 100}}};
  auto& top = limited.create<Box>("top");
  top.atStartup = [&top] { top.kids.add().atStartup = top.atStartup; };
  EXPECT_REFUSAL(limited.run(), "top.kids[", "stopped advancing");
}

}  // namespace
}  // namespace skerry::test::starting_test
