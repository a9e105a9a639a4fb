// How agents are named, started, removed and destroyed.

#include <gtest/gtest.h>

#include <thread>

#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::lifecycle_test {
namespace {

using namespace std::chrono_literals;

struct Lifecycle : testing::Test {
  Box& watched(Box& box) {
    box.atStartup = [this, &box] { story.push_back("start " + box.path()); };
    box.atDestroy = [this, &box] { story.push_back("destroy " + box.path()); };
    box.in.onReceive([this, &box](int) { story.push_back("message " + box.path()); });
    return box;
  }
  auto says(const char* text) {
    return [this, text] { story.emplace_back(text); };
  }
  /// Starts the model, and forgets the story so far.
  void begin() {
    sim.start();
    story.clear();
  }
  void destroySimulation() { sim = Simulation{}; }

  Story story;
  Simulation sim;
  Box& a = sim.create<Box>("a");
};

using Names = Lifecycle;
using Starting = Lifecycle;
using Removal = Lifecycle;
using Failures = Lifecycle;
using Closing = Lifecycle;

/// A member that tells when its agent is freed.
struct Mortal : Box {
  Mortal(Agent* parent, const Name& name, std::shared_ptr<int> held)
      : Box{parent, name}, token{std::move(held)} {}
  std::shared_ptr<int> token;
};

TEST_F(Names, APathLeadsFromTheTopThroughMembersAndPopulations) {
  a.kids.add();
  Box& child = a.kids.add();
  const Box part{&child, "Kasse für {alle}"};
  EXPECT_EQ(part.in.path(), "a.kids[1].Kasse für {alle}.in");
  EXPECT_EQ(child.index(), 1U);
  EXPECT_EQ(part.getParent(), &child);
  EXPECT_EQ(child.getParent(), &a);
  EXPECT_EQ(a.getParent(), nullptr);
}

TEST_F(Names, ADuplicateIsRefusedWhateverItsKind) {
  EXPECT_REFUSAL(sim.create<Box>("a"), "a exists already", "lifecycle_test.cpp");
  EXPECT_REFUSAL(Counter(&a, "in"), "a.in exists already");
  EXPECT_REFUSAL(Box(&a, "kids"), "a.kids exists already");
}

TEST_F(Names, AreUniqueAmongManyAndFreeAgainOnceTheirBearerIsGone) {
  std::deque<Counter> counters;
  for (int i = 0; i < 100; ++i) counters.emplace_back(&a, "c" + std::to_string(i));
  EXPECT_REFUSAL(Counter(&a, "c0"), "a.c0 exists already");
  EXPECT_REFUSAL(Counter(&a, "c99"), "a.c99 exists already");
  counters.pop_front();
  EXPECT_EQ(Counter(&a, "c0").path(), "a.c0");
}

TEST_F(Names, OneThatWouldMakeAPathAmbiguousIsRefused) {
  for (const char* name : {"", "x.y", "x[0]", "x]", "*", "x=1", "two\nlines"}) {
    EXPECT_REFUSAL(sim.create<Box>(name), "cannot be a name");
    EXPECT_REFUSAL(InPort<int>(&a, name), "a at 0s", "cannot be a name");
  }
  EXPECT_REFUSAL(Box(nullptr, "orphan"), "orphan", "no owner");
}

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

void fail() { throw std::domain_error{"broken"}; }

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

}  // namespace
}  // namespace skerry::test::lifecycle_test
