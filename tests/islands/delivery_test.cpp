// When and in what order messages between islands arrive.

#include <gtest/gtest.h>

#include "support/isles.hpp"
#include "support/refusals.hpp"

namespace skerry::test::delivery_test {
namespace {

using namespace std::chrono_literals;

class Delivery : public InEveryLayout {};
INSTANTIATE_IN_EVERY_LAYOUT(Delivery);

TEST_P(Delivery, AConnectionCarriesBothWaysWithItsDelayInTheOrderSent) {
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

// A batch has no padding, so Clang's UBSan sees here if a reference is bound to a field of an
// envelope. GCC binds it to a copy.
TEST_P(Delivery, MessagesOfOddLengthsFollowEachOther) {
  build([](Isle& w) {
    w.create(2, [](Isle& isle) {
      isle.any.onReceive([&](const Any& message) { isle.note(*message.get<std::string>()); });
      if (isle.index() != 0) return;
      isle.at(0s, [&] {
        for (const char* text : {"a", "bb", "ccc", "d"}) isle.any.send(text);
      });
    });
    connect(w.isles[0].port(&Isle::any), w.isles[1].port(&Isle::any), 1s);
  }).run();
  EXPECT_EQ(storyOf(1), (Story{"1s a", "1s bb", "1s ccc", "1s d"}));
}

TEST_P(Delivery, AMessageClimbsOutOfNestedIslandsAndDownIntoOthers) {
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

TEST_P(Delivery, TiedMessagesComeFirstByTheirSendersPlaceAndThenAsSent) {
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

TEST_P(Delivery, ANestedIslandsPlaceFollowsItsParentsAndPriorityComesBeforeBoth) {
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

TEST_P(Delivery, APlaceGoesByDeclarationAndNotByTheCallOfCreate) {
  auto& sim = build([](Simulation& each) { each.create<Exchange>("exchange"); });
  sim.run();
  EXPECT_EQ(sim.eventCount(), 4U);
}

TEST_P(Delivery, AnAddressIsTheSameFromInsideAndOutsideAndOrdersByPlace) {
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

TEST_P(Delivery, AnAddressedMessageToAnotherIslandNeedsTheLookahead) {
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

TEST_P(Delivery, AMessageToARemovedEndIsACountedDropAndNeverReachesANewerAgent) {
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

}  // namespace
}  // namespace skerry::test::delivery_test
