// Declaring and connecting islands, and what crosses between them.

#include <gmock/gmock.h>
#include <spdlog/sinks/ostream_sink.h>

#include <sstream>

#include "support/isles.hpp"
#include "support/refusals.hpp"

namespace boundary_test {
namespace {

using namespace skerry;
using namespace skerry::test;
using namespace std::chrono_literals;

class Boundary : public InEveryLayout {};
INSTANTIATE_IN_EVERY_LAYOUT(Boundary);

TEST_P(Boundary, AConnectionCarriesBothWaysWithItsDelayInTheOrderSent) {
  options.ties = Ties::lifo;
  build([](Isle& w) {
    w.create(2, [](Isle& isle) {
      isle.line.onReceive([&](int n) {
        isle.note(std::to_string(n));
        if (n < 10) isle.line.send(n * 10);
      });
      if (isle.index() == 0) isle.at(1s, [&] { isle.line.send(1), isle.line.send(2); });
    });
    connect(w.isles[0].port(&Isle::line), w.isles[1].port(&Isle::line), 3s);
  }).run();
  EXPECT_EQ(storyOf(1), (Story{"4s 1", "4s 2"}));
  EXPECT_EQ(storyOf(0), (Story{"7s 10", "7s 20"}));
}

TEST_P(Boundary, AMessageClimbsOutOfNestedIslandsAndDownIntoOthers) {
  auto& sim = build([](Isle& w) {
    w.create(2, [](Isle& outer) {
      outer.create(2, [](Isle& inner) {
        inner.row[1].onReceive([&](int n) { inner.note(std::to_string(n)); });
        if (inner.path() == "w.isles[0].isles[1]") inner.atStartup = [&] { inner.row[1].send(7); };
      });
      connect(outer.row[2], outer.isles[1].port(&Isle::row, 1), 2s);
    });
    connect(w.isles[0].port(&Isle::row, 2), w.isles[1].port(&Isle::row, 2), 5s);
  });
  sim.run();
  EXPECT_EQ(journal["w.isles[1].isles[1]"], Story{"9s 7"});
  EXPECT_TRUE(sim.results().drops.empty());
  EXPECT_EQ(sim.spread().lookahead, Time{2s});
  EXPECT_EQ(sim.spread().lookaheadSource,
            "the connection between w.isles[0].row[2] and w.isles[0].isles[1].row[1]");
}

TEST_P(Boundary, TiedMessagesComeFirstByTheirSendersPlaceAndThenAsSent) {
  for (const Ties ties : {Ties::fifo, Ties::lifo, Ties::shuffled}) {
    options.ties = ties;
    options.lookahead = 1s;
    build(9, [](Isle& isle) {
      const int i = static_cast<int>(isle.index());
      if (i == 4) return isle.noteAt(10s, "own");
      // Those that are declared last send first.
      isle.at(Seconds(8 - i), [&isle, i] {
        for (const int n : {10 * i, (10 * i) + 1}) isle.send(isle.peers[4], n, Seconds(2 + i));
      });
    }).run();
  }
  Story expected;
  for (int run = 0; run < 3; ++run) {
    for (const int n : {0, 1, 10, 11, 20, 21, 30, 31, 50, 51, 60, 61, 70, 71, 80, 81}) {
      expected.push_back(fmt::format("10s {}", n));
    }
    expected.emplace_back("10s own");
  }
  EXPECT_EQ(storyOf(4), expected);
}

TEST_P(Boundary, ANestedIslandsPlaceFollowsItsParentsAndPriorityComesBeforeBoth) {
  build([](Isle& w) {
    w.later.setPriority(1);
    w.noteAt(10s, "urgent");
    w.create(2, [](Isle& outer) {
      const int n = 10 * static_cast<int>(outer.index() + 1);
      outer.atStartup = [&outer, n] { outer.send(outer.above, n, 10s); };
      outer.create(2, [n, top = outer.above](Isle& inner) {
        inner.atStartup = [&inner, n, top] {
          inner.send(top, n + 1 + static_cast<int>(inner.index()), 10s);
        };
      });
    });
  }).run();
  EXPECT_EQ(journal["w"],
            (Story{"10s urgent", "10s 10", "10s 11", "10s 12", "10s 20", "10s 21", "10s 22"}));
}

struct Caller : Agent {
  Caller(Agent* parent, const Name& name, Address<int> to, int number)
      : Agent{parent, name}, call{this, "call", Once{0s}, [=, this] { send(to, number, 10s); }} {}
  EventTimeout call;
};

struct Exchange : Sink<int> {
  Exchange(Agent* parent, const Name& name) : Sink{parent, name} {
    first.create(1, in.address(), 1);
  }
  void onDestroy() override { EXPECT_EQ(got, (std::vector{1, 2})); }

  Islands<Caller> first{this, "first"};
  Island<Caller> second{this, "second", in.address(), 2};
};

TEST_P(Boundary, APlaceGoesByDeclarationAndNotByTheCallOfCreate) {
  auto& sim = build([](Simulation& each) { each.create<Exchange>("exchange"); });
  sim.run();
  EXPECT_EQ(sim.eventCount(), 4U);
}

TEST_P(Boundary, AnAddressIsTheSameFromInsideAndOutsideAndOrdersByPlace) {
  build(3, [](Isle& outer) {
    const auto own = outer.in.address();
    EXPECT_EQ(own, outer.peers[outer.index()]);
    EXPECT_EQ(std::hash<Address<int>>{}(own),
              std::hash<Address<int>>{}(outer.peers[outer.index()]));
    if (outer.index() != 1) return;
    outer.create(1, [top = outer.above, uncles = outer.peers](Isle& inner) {
      const std::array inOrder{top, uncles[0], uncles[1], inner.in.address(), uncles[2]};
      EXPECT_EQ(std::ranges::adjacent_find(inOrder, std::greater_equal{}), inOrder.end());
      inner.note(testing::PrintToString(inner.in.address()).substr(0, 4));
    });
  }).run();
  EXPECT_EQ(journal["w.isles[1].isles[0]"], Story{"0s @2.1"});
}

TEST_P(Boundary, AWrongConnectionOrDeclarationIsRefusedAndChangesNothing) {
  build([](Isle& w) {
    EXPECT_REFUSAL(w.isles[0], "w.isles", "call create() first");
    EXPECT_REFUSAL(w.create(-1), "w.isles", "-1 islands");
    w.create(2, [](Isle& isle) { isle.atStartup = [&] { isle.out.send(5); }; });
    const auto out = w.isles[0].port(&Isle::out);
    const auto in = w.isles[1].port(&Isle::in);
    EXPECT_REFUSAL(connect(out, in), "w.isles[0]", "w.isles[1]", "needs a delay");
    EXPECT_REFUSAL(connect(out, in, 0s), "needs a delay");
    EXPECT_REFUSAL(connect(out, in, -1s), "negative");
    EXPECT_REFUSAL(connect(w.out, in, 1s), "no message could pass");
    connect(out, in, 1ns);
    EXPECT_REFUSAL(connect(in, out, 1s), "connected already");
    EXPECT_REFUSAL(disconnect(out, in), "cannot be undone");
    EXPECT_REFUSAL(w.isles[2], "no island 2");
    EXPECT_REFUSAL(w.isles.addresses(&Isle::in)[2], "no address 2");
    EXPECT_REFUSAL(w.isles[0].placeOn(-1), "no scheduler actor -1");
    EXPECT_REFUSAL(w.isles.create(1, Isle::PlanAt{}), "created already");
  }).run();
  EXPECT_EQ(storyOf(1), Story{"1ns 5"});
}

TEST_P(Boundary, AConnectionPastTheEndOfARowIsRefusedAtTheStart) {
  auto& sim = build([](Isle& w) {
    w.create(4);
    connect(w.line, w.isles[3].port(&Isle::row, 3), 1s);
  });
  EXPECT_REFUSAL(sim.run(), "w.isles[3].row[3]", "no such port");
}

TEST_P(Boundary, AnAddressedMessageToAnotherIslandNeedsTheLookahead) {
  build(2, [](Isle& isle) {
    isle.at(1s, [&] {
      const auto other = isle.peers[1 - isle.index()];
      EXPECT_REFUSAL(isle.send(other, 1, 10s - 1ns), isle.path(), "less than the lookahead");
      EXPECT_REFUSAL(isle.send(isle.above, 1), "less than the lookahead");
      isle.send(other, 2, 10s);
      isle.send(other, 3, Time::infinity());
      isle.send(isle.peers[isle.index()], 4);
    });
  }).run();
  EXPECT_EQ(storyOf(1), (Story{"1s 4", "11s 2"}));

  options.lookahead = {};
  auto& sim = build(1, [](Isle& isle) { isle.at(1s, [&] { isle.send(isle.above, 1, 1h); }); });
  EXPECT_REFUSAL(sim.run(), "w.isles[0]", "1s", "Options::lookahead");
}

struct Doubled {
  int value = 0;

  [[nodiscard]] int encode() const { return value; }
  static Doubled decode(int plain) { return {2 * plain}; }
};

TEST_P(Boundary, AnyCrossesAsItsValueAndThroughItsHookOnlyBetweenIslands) {
  auto& sim = build([](Isle& w) {
    w.create(3, [](Isle& isle) {
      isle.any.onReceive([&](Any& message) {
        const auto* doubled = message.get<Doubled>();
        isle.note(doubled != nullptr ? std::to_string(doubled->value) : message.typeName());
      });
      if (isle.index() != 0) return;
      isle.atStartup = [&] {
        isle.any.send(Doubled{21});
        isle.any.send(8);
        EXPECT_REFUSAL(isle.any.send(std::make_shared<int>()), "shared_ptr", "cannot be encoded");
        isle.send(isle.any.address(), Doubled{21});
        isle.send(isle.any.address(), &isle);
      };
    });
    connect(w.isles[0].port(&Isle::any), w.isles[1].port(&Isle::any), 1s);
    connect(w.isles[0].port(&Isle::any), w.isles[2].port(&Isle::in), 1s);
  });
  sim.run();
  EXPECT_EQ(storyOf(0), (Story{"0s 21", "0s skerry::test::Isle*"}));
  EXPECT_EQ(storyOf(1), (Story{"1s 42", "1s int"}));
  EXPECT_EQ(storyOf(2), Story{"1s 8"});
  EXPECT_EQ(sim.results().drops.at("w.isles[0].any")[DropCause::type], 1U);
}

struct Brittle {
  bool leaves = false;

  [[nodiscard]] bool encode() const { return leaves ? true : throw std::logic_error{"stuck"}; }
  static Brittle decode(bool /*plain*/) { throw std::logic_error{"shattered"}; }
};

TEST_P(Boundary, AHookThatThrowsFailsTheSendOrTheArrivalAndSpoilsNoOtherMessage) {
  auto& sim = build([](Isle& w) {
    w.create(2);
    w.atStartup = [&] {
      const auto any = w.isles[1].port(&Isle::any).address();
      EXPECT_THROW(w.send(any, Brittle{}, 10s), std::logic_error);
      w.send(w.isles[1].port(&Isle::in).address(), 1, 10s);
      w.send(any, Brittle{true}, 11s);
    };
  });
  EXPECT_REFUSAL(sim.run(), "w.isles[1].any at 11s", "shattered");
  EXPECT_EQ(storyOf(1), Story{"10s 1"});
}

struct Pointing : Agent {
  Pointing(Agent* parent, const Name& name, const int* /*shared*/ = nullptr)
      : Agent{parent, name} {}
  Port<int*> line{this, "line"};
};

TEST_P(Boundary, APointerIsRefusedAsAMessageAndAsAnArgument) {
  build([](Simulation& sim) {
    auto& top = sim.create<Pointing>("top");
    static const int shared = 0;
    Islands<Pointing> others{&top, "others"};
    EXPECT_REFUSAL(others.create(1, &shared), "top.others", "int const*", "cannot be encoded");
    others.create(1);
    EXPECT_REFUSAL(connect(top.line, others[0].port(&Pointing::line), 1s), "int* cannot be");
  });
}

struct Padding {
  virtual ~Padding() = default;
  std::array<char, 100> bytes{};
};

// Its agent is neither its first base nor at the usual alignment.
struct alignas(128) Echo : Padding, Agent {
  Echo(Agent* parent, const Name& name, std::string word, std::vector<int> numbers, Doubled hooked)
      : Agent{parent, name} {
    EXPECT_EQ(std::bit_cast<std::uintptr_t>(this) % 128, 0U);
    EXPECT_EQ(getParent(), nullptr);
    line.onReceive([=, this](const std::string& text) {
      line.send(fmt::format("{} {} {} {}", text, word, numbers.size(), hooked.value));
    });
  }
  Port<std::string> line{this, "line"};
};

struct Canyon : Agent {
  Canyon(Agent* parent, const Name& name, Journal* journal) : Agent{parent, name} {
    numbers.clear();
    connect(line, echo.port(&Echo::line), 1s);
    line.onSend([=, this](const std::string& text) { journal->note(*this, text); });
  }
  void onStartup() override { line.receive("hello"); }

  std::vector<int> numbers{1, 2, 3};
  Port<std::string> line{this, "line"};
  Island<Echo> echo{this, "echo", "world", numbers, Doubled{4}};
};

TEST_P(Boundary, AnIslandGetsCopiesOfItsArgumentsThroughTheirHooks) {
  build([this](Simulation& sim) { sim.create<Canyon>("canyon", &journal); }).run();
  EXPECT_EQ(journal["canyon"], Story{"2s hello world 3 8"});
}

struct Holder : Agent {
  using Agent::Agent;
  Island<Box> box{this, "box"};
};

struct Holders : Agent {
  Holders(Agent* parent, const Name& name) : Agent{parent, name} { all.add(); }
  void onStartup() override {
    EXPECT_REFUSAL(all.add(), "before the start");
    EXPECT_REFUSAL(all.remove(all[0]), "island");
    EXPECT_EQ(all.size(), 1U);
  }
  Population<Holder> all{this, "all"};
};

TEST_P(Boundary, IslandsAndTheirConnectionsCannotChangeAfterTheStart) {
  build([](Isle& w) {
    w.create(1, [](Isle& isle) {
      isle.at(1s, [&] {
        EXPECT_REFUSAL(isle.create(1), "before the start");
        isle.note("tried");
      });
    });
  }).run();
  EXPECT_EQ(storyOf(0), Story{"1s tried"});
  EXPECT_REFUSAL(connect(world->line, world->isles[0].port(&Isle::line), 1s), "before the start");
  EXPECT_REFUSAL(world->isles[0].placeOn(1), "before the start");
  build([](Simulation& sim) { sim.create<Holders>("holders"); }).run();
}

TEST_P(Boundary, AMessageToARemovedEndIsACountedDropAndNeverReachesANewerAgent) {
  auto& sim = build([](Isle& w) {
    w.create(2, [](Isle& outer) {
      Box& kid = outer.kids.add();
      outer.create(1, [address = kid.in.address()](Isle& inner) {
        inner.atStartup = [&inner, address] {
          inner.send(address, 1, 10s);
          inner.out.send(2);
        };
        inner.at(20s, [&] { inner.out.send(3); });
      });
      connect(outer.isles[0].port(&Isle::out), kid.in, 10s);
      outer.at(5s, [&] {
        outer.kids.remove(kid);
        outer.kids.add().in.onReceive([&](int) { outer.note("newer"); });
      });
    });
  });
  sim.run();
  EXPECT_EQ(storyOf(1), Story{});
  const auto drops = sim.results().drops;
  EXPECT_EQ(drops.size(), 2U);
  EXPECT_EQ(drops.at("w.isles[1].kids[removed].in")[DropCause::receiverGone], 3U);
}

TEST_P(Boundary, AMemberThatAnIslandsConstructorRemovedIsFreedBeforeTheIslandStarts) {
  build(4, [](Isle& isle) {
    const std::shared_ptr<void> witness{nullptr, [&](void*) { isle.note("freed"); }};
    Box& kid = isle.kids.add();
    kid.atStartup = [witness] {};
    isle.kids.remove(kid);
    isle.atStartup = [&] { isle.note("started"); };
  }).run();
  for (int i = 0; i < 4; ++i) EXPECT_EQ(storyOf(i), (Story{"0s freed", "0s started"}));
}

TEST_P(Boundary, EveryProcessConstructsTheMainIslandAndOnlyOneAnyOther) {
  const auto live = [](Isle& isle) {
    isle.note("made");
    isle.atStartup = [&] { isle.note("started"); };
    isle.atDestroy = [&] { isle.note("destroyed"); };
  };
  std::mutex mutex;
  std::map<std::string, std::thread::id> makers;
  const auto liveAndSign = [&](Isle& isle) {
    live(isle);
    const std::lock_guard lock{mutex};
    makers[isle.path()] = std::this_thread::get_id();
  };
  build([&](Isle& w) {
    live(w);
    w.create(6, [&](Isle& outer) {
      liveAndSign(outer);
      outer.create(1, liveAndSign);
    });
  }).runUntil(1s);
  destroy();

  const Story life{"0s made", "0s started", "1s destroyed"};
  std::set<std::thread::id> processes;
  for (int i = 0; i < 6; ++i) {
    const auto outer = fmt::format("w.isles[{}]", i);
    EXPECT_EQ(journal[outer], life);
    EXPECT_EQ(journal[outer + ".isles[0]"], life);
    EXPECT_EQ(makers.at(outer + ".isles[0]"), makers.at(outer));
    processes.insert(makers.at(outer));
  }
  EXPECT_EQ(processes.size(), GetParam().processes);
  Story main = life;
  main.insert(main.begin(), GetParam().processes - 1, "0s made");
  EXPECT_EQ(journal["w"], main);
}

TEST_P(Boundary, SettingsReachIntoIslandsAndOnlyThoseThatNoneTookAreUnused) {
  options.parameters = {{"w.isles[*].size", 2},
                        {"w.isles[3].size", 3},
                        {"w.isles[3].isles[0].size", 4},
                        {"w.isles[9].size", 5}};
  auto& sim = build(4, [](Isle& outer) {
    outer.level.set(*outer.size);
    if (outer.index() == 3) outer.create(1, [](Isle& inner) { inner.level.set(*inner.size); });
  });
  sim.run();
  const RunResults results = sim.results();
  EXPECT_EQ(results.statistics.at("w.isles[0].level").max(), 2);
  EXPECT_EQ(results.statistics.at("w.isles[3].level").max(), 3);
  EXPECT_EQ(results.statistics.at("w.isles[3].isles[0].level").max(), 4);
  EXPECT_EQ(results.unusedParameters, Story{"w.isles[9].size"});
  Story paths;
  for (const auto& parameter : sim.parameters()) paths.push_back(parameter.path);
  EXPECT_EQ(paths, (Story{"w.isles[*].isles[*].size", "w.isles[*].size", "w.size"}));
}

TEST_P(Boundary, AnUnknownOrUnreadableSettingInAnIslandIsAnOptionError) {
  options.parameters = {{"w.isles[3].sise", 2}};
  auto& misspelt = build(4, [](Isle&) {});
  EXPECT_REFUSAL(misspelt.run(), "w.isles[3].sise", "did you mean w.isles[*].size");
  EXPECT_THROW(misspelt.run(), OptionError);

  options.parameters = {{"w.isles[3].size", "large"}};
  auto& unreadable = build(4, [](Isle&) {});
  EXPECT_REFUSAL(unreadable.run(), "cannot set w.isles[3].size");
  EXPECT_THROW(unreadable.run(), OptionError);
}

TEST_P(Boundary, EachLogLineComesOnceWithItsTimeAndPath) {
  std::ostringstream text;
  options.logSink = std::make_shared<spdlog::sinks::ostream_sink_mt>(text);
  options.logSink->set_pattern("%v");
  build([](Isle& w) {
    w.logger().info("made");
    w.create(3, [](Isle& isle) { isle.at(2s, [&] { isle.logger().info("here"); }); });
  }).run();
  destroy();
  std::multiset<std::string> lines;
  std::istringstream in{text.str()};
  for (std::string line; std::getline(in, line);) lines.insert(line);
  EXPECT_EQ(lines, (std::multiset<std::string>{"0s w: made", "2s w.isles[0]: here",
                                               "2s w.isles[1]: here", "2s w.isles[2]: here"}));
}

}  // namespace
}  // namespace boundary_test
