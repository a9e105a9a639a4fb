// Messages that arrive as events, and deliveries that fail or never end.

#include <numeric>
#include <set>
#include <skerry/testing.hpp>
#include <sstream>
#include <thread>
#include <unordered_set>

#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::delivery_test {
namespace {

using namespace std::chrono_literals;

struct Delays : testing::Test {
  explicit Delays(const Options& options = {}) : sim{options} {}

  void listen(Box& box) {
    box.in.onReceive([this, &box](int value) {
      story.push_back(fmt::format("{}={} at {}", box.path(), value, box.now()));
    });
  }

  Story story;
  Simulation sim;
  Box& a = sim.create<Box>("a");
  Box& b = sim.create<Box>("b");
};

using Addressing = Delays;
using FailingHandlers = Delays;
using Loops = Delays;

struct LowLimits : Delays {
  LowLimits() : Delays{{.limits = {.nestedSends = 10, .eventsPerInstant = 100}}} {}
};

/// No build fills the stack before this limit.
struct ModestLimit : Delays {
  ModestLimit() : Delays{{.limits = {.nestedSends = 1000}}} {}
};

void relay(Box& box) {
  box.in.onReceive([&box](int value) { box.out.send(value + 1); });
}

/// Gives `owner` a row of children, each connected to the next; the last one is left to the caller.
void makeChain(Box& owner, int length, const std::function<void(Box&)>& link) {
  owner.kids.add();
  for (int i = 0; i < length; ++i) {
    link(owner.kids[i]);
    connect(owner.kids[i].out, owner.kids.add().in);
  }
}

TEST_F(Delays, AddUpAlongTheWay) {
  auto& from = a.kids.add();
  listen(b.kids.add());
  connect(from.out, a.out, 1s);
  connect(a.out, b.in, 2s);
  connect(b.in, b.kids[0].in, 4s);
  from.out.send(1);
  sim.run();
  EXPECT_EQ(story, Story{"b.kids[0]=1 at 7s"});
  EXPECT_EQ(sim.eventCount(), 3U);
}

TEST_F(Delays, HoldInBothDirections) {
  Probe caller{b.line, 2s};
  passThrough(b.line, b.line);
  caller.port.send(1);
  sim.run();
  EXPECT_EQ(caller.times(), std::vector<Time>{4s});
}

TEST_F(Delays, ZeroStillMakesAnEvent) {
  Probe sink{a.out, 0s};
  a.out.send(1);
  EXPECT_TRUE(sink.received().empty());
  sim.run();
  EXPECT_THAT(sink, Received(1).at(0s));
}

TEST_F(Delays, NegativeIsRefusedAndInfiniteSchedulesNothing) {
  EXPECT_REFUSAL(connect(a.out, b.in, -1s), "a.out", "negative");
  EXPECT_REFUSAL(a.send(b.in.address(), 1, -1s), "a at 0s", "negative");
  connect(a.out, b.in, Time::infinity());
  a.out.send(1);
  a.send(b.in.address(), 1, Time::infinity());
  EXPECT_FALSE(sim.step());
}

TEST_F(Delays, AMessageOutlivesItsConnectionAndItsSender) {
  auto& sender = a.kids.add();
  auto& receiver = a.kids.add();
  listen(receiver);
  connect(sender.out, receiver.in, 5s);
  sender.out.send(1);
  disconnect(sender.out, receiver.in);
  connect(sender.out, receiver.in, 2s);
  sender.out.send(2);
  sender.send(receiver.in.address(), 3, 9s);
  a.kids.remove(sender);
  sim.run();
  EXPECT_EQ(story, (Story{"a.kids[1]=2 at 2s", "a.kids[1]=1 at 5s", "a.kids[1]=3 at 9s"}));
}

std::vector<int> arrivalOrder(Ties ties, bool addressed) {
  Simulation sim{{.ties = ties}};
  auto& source = sim.create<Source<int>>("source");
  auto& sink = sim.create<Sink<int>>("sink");
  connect(source.out, sink.in, 1s);
  for (int i = 0; i < 20; ++i) {
    addressed ? source.send(sink.in.address(), i, 1s) : source.out.send(i);
  }
  sim.run();
  return sink.got;
}

TEST(Arrivals, KeepTheirOrderOnAConnectionButFollowTheTieRuleToAnAddress) {
  std::vector<int> sent(20);
  std::iota(sent.begin(), sent.end(), 0);
  for (const Ties ties : {Ties::fifo, Ties::lifo, Ties::shuffled}) {
    EXPECT_EQ(arrivalOrder(ties, false), sent);
  }
  EXPECT_EQ(arrivalOrder(Ties::fifo, true), sent);
  EXPECT_EQ(arrivalOrder(Ties::lifo, true), std::vector(sent.rbegin(), sent.rend()));
  const auto shuffled = arrivalOrder(Ties::shuffled, true);
  EXPECT_NE(shuffled, sent);
  EXPECT_TRUE(std::ranges::is_permutation(shuffled, sent));
}

TEST(Arrivals, OfSeveralConnectionsAreInterleavedByTheTieRule) {
  Simulation sim{{.ties = Ties::lifo}};
  auto& sink = sim.create<Sink<int>>("sink");
  auto& a = sim.create<Box>("a");
  connect(a.out, sink.in, 1s);
  connect(a.line, sink.in, 1s);
  a.out.send(1);
  a.out.send(2);
  a.line.send(10);
  sim.run();
  EXPECT_EQ(sink.got, (std::vector{10, 1, 2}));
}

TEST_F(Addressing, IsAlwaysAnEventThatEndsInReceive) {
  listen(b.kids.add());
  b.in.onReceive([](int& value) { return ++value > 1; });
  connect(b.in, b.kids[0].in);
  a.kids.add().send(b.in.address(), 0);
  a.kids[0].send(b.in.address(), 1);
  EXPECT_EQ(story, Story{});
  sim.run();
  EXPECT_EQ(story, Story{"b.kids[0]=2 at 0s"});
  EXPECT_EQ(b.in.drops()[DropCause::filter], 1U);
}

TEST_F(Addressing, AnAddressMayTravelInAMessage) {
  InPort<Address<int>> asks{&b, "asks"};
  asks.onReceive([this](Address<int> replyTo) { b.send(replyTo, 42, 2s); });
  listen(a);
  a.send(asks.address(), a.in.address(), 1s);
  sim.run();
  EXPECT_EQ(story, Story{"a=42 at 3s"});
}

TEST_F(Addressing, AnEmptyAddressIsRefused) {
  const Address<int> nowhere;
  EXPECT_FALSE(nowhere);
  EXPECT_TRUE(a.in.address());
  EXPECT_REFUSAL(a.send(nowhere, 1), "a at 0s", "empty address");
  a.later.create(1s, [&] { a.send(nowhere, 1); });
  EXPECT_REFUSAL(sim.run(), "at 1s", "empty address");
}

TEST_F(Addressing, AStaleAddressNeverReachesANewerAgent) {
  std::vector<Address<int>> stale;
  for (int i = 0; i < 5; ++i) {
    stale.push_back(a.kids.add().in.address());
    a.kids.clear();
    sim.run();
  }
  listen(a.kids.add());
  a.send(a.kids[5].in.address(), 1);
  for (const auto& address : stale) {
    EXPECT_NE(address, a.kids[5].in.address());
    a.send(address, 2);
  }
  sim.run();
  EXPECT_EQ(story, Story{"a.kids[5]=1 at 0s"});
  EXPECT_EQ(sim.results().drops.at("a.kids[removed].in")[DropCause::receiverGone], 5U);
}

TEST_F(Addressing, PortsStayApartWhenTheIslandsSerialsWrapAround) {
  std::uint32_t& serials = detail::ModelTree::islandOf(a).serials;
  std::set<Address<int>> all{a.in.address(), a.line.address(), b.in.address()};
  for (int lap = 0; lap < 3; ++lap) {
    serials = ~std::uint32_t{} - 3;
    for (int i = 0; i < 2; ++i) {
      a.kids.clear();
      sim.run();
      listen(a.kids.add());
      EXPECT_TRUE(all.insert(a.kids.begin()->in.address()).second);
    }
  }
  for (const auto& address : all) a.send(address, 1);
  sim.run();
  EXPECT_EQ(story, Story{"a.kids[5]=1 at 0s"});
}

TEST_F(Addressing, TakesNoMoreMemoryIfOldAgentsAskAfterYoungOnesHaveGone) {
  std::set<std::uint32_t> slots;
  for (int round = 0; round < 100; ++round) {
    const std::array kids{&a.kids.add(), &a.kids.add(), &a.kids.add()};
    for (Box* kid : {kids[2], kids[1], kids[0]}) {
      slots.insert(kid->in.address().place().listing.slot);
      a.kids.remove(*kid);
    }
    sim.run();
  }
  EXPECT_EQ(slots.size(), 3U);
}

std::string printed(const Address<int>& address) { return (std::ostringstream{} << address).str(); }

TEST_F(Addressing, AddressesCompareHashAndPrintByPlaceNotByFirstUse) {
  const std::array backwards{b.in.address(), a.line.address(), a.in.address()};
  EXPECT_TRUE(std::ranges::is_sorted(backwards, std::greater{}));
  EXPECT_EQ(a.in.address(), backwards[2]);
  EXPECT_EQ(std::unordered_set(backwards.begin(), backwards.end()).size(), 3U);
  EXPECT_EQ(std::set({printed(backwards[0]), printed(backwards[1]), printed({})}).size(), 3U);

  Simulation twin;
  const auto same = twin.create<Box>("a").in.address();
  EXPECT_EQ(printed(same), printed(a.in.address()));
  EXPECT_EQ(std::hash<Address<int>>{}(same), std::hash<Address<int>>{}(a.in.address()));
}

TEST_F(Addressing, AddressesOfOnePlaceAreEqualWhicheverWasAskedForFirst) {
  EXPECT_TRUE(b.in.address());
  Simulation twin;
  EXPECT_EQ(twin.create<Box>("a").in.address(), a.in.address());
}

TEST_F(FailingHandlers, AreNamedWithTheOriginalNestedAndTheModelRunsOn) {
  b.in.onReceive([this](int value) {
    if (value < 0) throw std::domain_error{"negative"};
    story.emplace_back("taken");
  });
  connect(a.out, b.in);
  connect(a.line, b.in, 1s);
  EXPECT_REFUSAL(a.out.send(-1), "b.in at 0s", "negative");
  EXPECT_TRUE(failsWithNested<std::domain_error>([this] { a.out.send(-1); }));

  a.line.send(-1);
  a.send(b.in.address(), -1, 2s);
  a.later.create(3s, [this] { a.out.send(-1); });
  a.later.create(4s, [this] { a.line.send(1); });
  EXPECT_REFUSAL(sim.run(), "b.in at 1s", "negative");
  EXPECT_TRUE(failsWithNested<std::domain_error>([this] { sim.run(); }));
  EXPECT_REFUSAL(sim.run(), "b.in at 3s");
  sim.run();
  EXPECT_EQ(story, Story{"taken"});
}

TEST_F(FailingHandlers, MayThrowAnything) {
  a.out.onSend([](int value) { throw value; });  // NOLINT(misc-throw-by-value-catch-by-reference)
  EXPECT_EQ(refusalOf([this] { a.out.send(1); }).path(), "a.out");
  EXPECT_TRUE(failsWithNested<int>([this] { a.out.send(1); }));
}

TEST_F(FailingHandlers, CanBeCaughtByTheSender) {
  b.in.onReceive([](int) { throw std::domain_error{"no"}; });
  connect(a.out, b.in);
  a.later.create(1s, [this] { EXPECT_THROW(a.out.send(1), std::domain_error); });
  a.later.create(2s, [] { throw std::runtime_error{"another"}; });
  EXPECT_REFUSAL(sim.run(), "a.later at 2s", "another");
}

TEST_F(Loops, AChainOf2000SendsIsNone) {
  makeChain(a, 2000, relay);
  makeChain(b, 2000, [](Box& box) { passThrough(box.in, box.out); });
  listen(a.kids[2000]);
  listen(b.kids[2000]);
  for (int i = 0; i < 2; ++i) {
    story.clear();
    a.kids[0].out.send(1);
    b.kids[0].out.send(1);
    EXPECT_EQ(story, (Story{"a.kids[2000]=2000 at 0s", "b.kids[2000]=1 at 0s"}));
  }
}

TEST_F(Loops, AgentsThatAnswerEachOtherAreNamedAndTheModelRunsOn) {
  relay(a);
  relay(b);
  connect(a.out, b.in);
  connect(b.out, a.in);
  a.later.create(1s, [this] { a.out.send(0); });
  // Where the account of the loop begins depends on whether the stack fills before the limit.
  EXPECT_REFUSAL(sim.run(), "at 1s", "loop", "a.out -> b.in", "b.in -> b.out", "b.out -> a.in",
                 "a.in -> a.out", "delay");
  listen(a);
  a.out.send(0);
  EXPECT_EQ(story, Story{"a=1 at 1s"});
}

TEST_F(ModestLimit, NamesALoopsPortsInOrder) {
  relay(a);
  relay(b);
  connect(a.out, b.in);
  connect(b.out, a.in);
  a.later.create(1s, [this] { a.out.send(0); });
  EXPECT_REFUSAL(sim.run(), "at 1s", "loop", "a.out -> b.in -> b.out -> a.in", "delay");
}

TEST_F(Loops, AHandlerThatCallsItsOwnReceiveIsNamed) {
  a.in.onReceive([this](int value) { a.in.receive(value); });
  EXPECT_REFUSAL(a.in.receive(0), "a.in -> a.in");
}

void makeRing(Box& a, Box& b) {
  passThrough(a.in, a.out);
  passThrough(b.in, b.out);
  connect(a.out, b.in);
  connect(b.out, a.in);
}

TEST_F(Loops, OneOfPassThroughAloneIsNamed) {
  makeRing(a, b);
  EXPECT_REFUSAL(a.out.send(0), "loop", "a.in -> a.out", "b.in -> b.out");
}

TEST_F(Loops, OneAlongTheLastBranchOfAFanOutIsNamed) {
  connect(a.out, sim.create<Sink<int>>("tap").in);
  makeRing(a, b);
  EXPECT_REFUSAL(a.out.send(0), "loop", "a.in -> a.out", "b.in -> b.out");
}

TEST_F(Loops, OneAlongTheFirstBranchOfAFanOutIsNamed) {
  makeRing(a, b);
  connect(a.out, sim.create<Sink<int>>("tap").in);
  EXPECT_REFUSAL(a.out.send(0), "loop", "a.", "b.");
}

TEST_F(Loops, OneThatDoublesAtEachTurnEndsAtOnce) {
  makeRing(a, b);
  connect(a.out, a.in);
  EXPECT_REFUSAL(a.out.send(0), "loop", "a.");
}

void relayWithLargeFrame(Box& box) {
  box.in.onReceive([&box](int value) {
    std::array<volatile char, 256 * 1024> frame;
    frame.front() = 1;
    box.out.send(value + frame.front());
  });
}

TEST_F(Loops, LargeStackFramesGetAnErrorOnAnyThread) {
  relayWithLargeFrame(a);
  connect(a.out, a.in);
  const auto check = [this] { EXPECT_REFUSAL(a.out.send(0), "a.out", "stack"); };
  check();
  std::thread{check}.join();
}

TEST_F(Loops, OneThatFillsTheStackInAFewTurnsIsNamedInFull) {
  relayWithLargeFrame(a);
  relayWithLargeFrame(b);
  connect(a.out, b.in);
  connect(b.out, a.in);
  EXPECT_REFUSAL(a.out.send(0), "stack", "a.out", "b.out");
}

TEST_F(LowLimits, AllowExactlyThatManyNestedSends) {
  makeChain(a, 11, relay);
  listen(a.kids[11]);
  a.kids[1].out.send(1);
  EXPECT_REFUSAL(a.kids[0].out.send(1), "more than 10", "nestedSends");
  EXPECT_EQ(story, Story{"a.kids[11]=10 at 0s"});
}

TEST_F(LowLimits, StillNameTheWholeLoop) {
  relay(a);
  relay(b);
  connect(a.out, b.in);
  connect(b.out, a.in);
  EXPECT_REFUSAL(a.out.send(0), "a.out", "b.out");
}

TEST_F(LowLimits, StopALoopOfZeroDelays) {
  relay(a);
  relay(b);
  connect(a.out, b.in, 0s);
  connect(b.out, a.in, 0s);
  a.out.send(0);
  EXPECT_REFUSAL(sim.run(), "a.in -> b.in", "eventsPerInstant");
}

TEST_F(LowLimits, DoNotCountSendsThatFollowEachOther) {
  auto& sink = sim.create<Sink<int>>("sink");
  connect(a.out, sink.in);
  a.later.create(1s, [this] {
    for (int i = 0; i < 1000; ++i) a.out.send(i);
  });
  sim.run();
  EXPECT_EQ(sink.got.size(), 1000U);
}

}  // namespace
}  // namespace skerry::test::delivery_test
