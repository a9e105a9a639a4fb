// What a message may be, and how ports filter by its type.

#include <map>
#include <skerry/testing.hpp>

#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::message_types_test {
namespace {

using namespace std::chrono_literals;
using std::shared_ptr;
using Owned = std::unique_ptr<int>;

struct MessageTypes : testing::Test {
  /// A new sink for `T`, connected to `from`.
  template <class T, class From>
  Sink<T>& sinkOf(From& from, std::optional<Time> delay = {}) {
    auto& sink = sim.create<Sink<T>>("sink" + std::to_string(sinks++));
    connect(from, sink.in, delay);
    return sink;
  }
  template <class T>
  OutPort<T>& source() {
    return sim.create<Source<T>>("source").out;
  }

  int sinks = 0;
  Simulation sim;
};

using SharedPointers = MessageTypes;
using MoveOnlyMessages = MessageTypes;

struct Vehicle {
  virtual ~Vehicle() = default;
  int wheels = 4;
};
struct Insured {
  virtual ~Insured() = default;
  int policy = 7;
};
struct Truck : Vehicle, Insured {};
struct Bike : Vehicle {};

TEST_F(MessageTypes, AnAnyReachesOnlyThePortsOfItsOwnType) {
  auto& out = source<Any>();
  auto& ints = sinkOf<int>(out);
  auto& texts = sinkOf<std::string>(out, 1s);
  auto& all = sinkOf<Any>(out);
  out.send(1);
  out.send("two");
  out.send(3.0);
  out.send(4L);
  out.send(Any{});
  sim.run();
  EXPECT_EQ(ints.got, std::vector{1});
  EXPECT_EQ(texts.got, Story{"two"});
  EXPECT_EQ(all.got.size(), 5U);
  EXPECT_EQ(ints.in.drops()[DropCause::type], 4U);
  EXPECT_EQ(texts.in.drops()[DropCause::type], 4U);
}

TEST_F(MessageTypes, AValueInAnAnyIsNeverSliced) {
  auto& out = source<Any>();
  auto& vehicles = sinkOf<Vehicle>(out);
  out.send(Bike{});
  EXPECT_EQ(vehicles.in.drops()[DropCause::type], 1U);
}

TEST_F(MessageTypes, APortFiltersWhatItSendsBeforeItsHandlerRuns) {
  auto& box = sim.create<Box>("box");
  Source<Any> child{&box, "child"};
  connect(child.out, box.out);
  std::vector<int> seen;
  box.out.onSend([&](int value) { seen.push_back(value); });
  child.out.send("text");
  child.out.send(1);
  EXPECT_EQ(seen, std::vector{1});
  EXPECT_EQ(box.out.drops()[DropCause::type], 1U);
}

TEST_F(MessageTypes, APortMayReceiveOneTypeAndSendAnother) {
  auto& client = sim.create<Probe<int, std::string>>("client");
  Probe server{client.port};
  server.answerWith([](const std::string& text) { return static_cast<int>(text.size()); });
  client.port.send("four");
  EXPECT_EQ(client.received(), std::vector{4});
}

TEST_F(MessageTypes, AHandlerOfAnyMayChangeTheType) {
  auto& box = sim.create<Box>("box");
  Port<> any{&box, "any"};
  passThrough(box.in, any);
  any.onSend([](Any& message) {
    message = std::to_string(*message.get<int>());
    return true;
  });
  auto& texts = sinkOf<std::string>(any);
  box.in.receive(12);
  EXPECT_EQ(texts.got, Story{"12"});
}

TEST_F(MessageTypes, SendWithNoArgumentSendsASignal) {
  auto& box = sim.create<Box>("box");
  Port<> any{&box, "any"};
  OutPort<Signal> plain{&box, "plain"};
  OutPort<std::variant<int, Signal>> either{&box, "either"};
  auto& signals = sinkOf<Signal>(any);
  connect(plain, signals.in);
  connect(either, signals.in);
  any.send();
  plain.send();
  either.send();
  EXPECT_EQ(signals.got.size(), 3U);
}

TEST_F(MessageTypes, AVariantPassesAsWhatItHolds) {
  using Given = std::variant<int, std::string, double>;
  using Other = std::variant<double, long, int>;
  auto& out = source<Given>();
  auto& ints = sinkOf<int>(out);
  auto& others = sinkOf<Other>(out);
  auto& all = sinkOf<Any>(out);
  for (const auto& message : {Given{1}, Given{"two"}, Given{3.5}}) out.send(message);
  EXPECT_EQ(ints.got, std::vector{1});
  EXPECT_EQ(others.got, (std::vector<Other>{1, 3.5}));
  EXPECT_EQ(others.in.drops()[DropCause::type], 1U);
  EXPECT_EQ(*all.got.at(1).get<std::string>(), "two");
}

TEST_F(SharedPointers, AreCastDownAndAcrossByWhatTheyPointTo) {
  auto& out = source<shared_ptr<Vehicle>>();
  auto& trucks = sinkOf<shared_ptr<Truck>>(out);
  auto& insured = sinkOf<shared_ptr<const Insured>>(out);
  const auto truck = std::make_shared<Truck>();
  out.send(truck);
  out.send(std::make_shared<Bike>());
  out.send(nullptr);
  EXPECT_EQ(trucks.got, std::vector{truck});
  EXPECT_EQ(insured.got, std::vector<shared_ptr<const Insured>>{truck});
  EXPECT_EQ(trucks.in.drops()[DropCause::type], 2U);
  EXPECT_EQ(truck.use_count(), 3);
}

TEST_F(SharedPointers, AreCastUpEvenIfNull) {
  auto& out = source<shared_ptr<Truck>>();
  auto& insured = sinkOf<shared_ptr<Insured>>(out);
  const auto truck = std::make_shared<Truck>();
  out.send(truck);
  out.send(nullptr);
  EXPECT_EQ(insured.got, (std::vector<shared_ptr<Insured>>{truck, nullptr}));
}

TEST_F(SharedPointers, InAnAnyAreCastButKeepTheirConst) {
  auto& out = source<Any>();
  auto& sink = sinkOf<std::variant<shared_ptr<Vehicle>, shared_ptr<Bike>>>(out);
  out.send(std::make_shared<Truck>());
  out.send(std::make_shared<Bike>());
  out.send(std::make_shared<const Bike>());
  ASSERT_EQ(sink.got.size(), 2U);
  EXPECT_EQ(sink.got[0].index(), 0U);
  EXPECT_EQ(sink.got[1].index(), 1U);
}

TEST_F(SharedPointers, AreCastUpWhenTheObjectHasThatBaseTwice) {
  struct Hybrid : Truck, Bike {};
  auto& out = source<shared_ptr<Bike>>();
  auto& vehicles = sinkOf<shared_ptr<Vehicle>>(out);
  const shared_ptr<Bike> hybrid = std::make_shared<Hybrid>();
  out.send(hybrid);
  EXPECT_EQ(vehicles.got, std::vector<shared_ptr<Vehicle>>{hybrid});
}

TEST_F(MoveOnlyMessages, TravelEveryWayToOneReceiver) {
  auto& out = source<Owned>();
  auto& box = sim.create<Box>("box");
  Port<> any{&box, "any"};
  connect(out, any, 1s);
  passThrough(any, any);
  auto& sink = sinkOf<Owned>(any);
  out.send(std::make_unique<int>(1));
  box.send(sink.in.address(), std::make_unique<int>(2), 2s);
  sim.run();
  ASSERT_EQ(sink.got.size(), 2U);
  EXPECT_EQ(*sink.got[0], 1);
  EXPECT_EQ(*sink.got[1], 2);
}

TEST_F(MoveOnlyMessages, ASecondReceiverIsRefusedBeforeEitherGetsIt) {
  auto& out = source<Owned>();
  auto& first = sinkOf<Owned>(out);
  sinkOf<Owned>(out);
  EXPECT_REFUSAL(out.send(std::make_unique<int>(1)), "source.out", "move-only", "sink0.in",
                 "sink1.in");
  EXPECT_TRUE(first.got.empty());
}

TEST_F(MoveOnlyMessages, APortOfAnotherTypeIsNoSecondReceiver) {
  auto& out = source<Any>();
  auto& ints = sinkOf<int>(out);
  auto& owners = sinkOf<Owned>(out);
  out.send(std::make_unique<int>(1));
  EXPECT_EQ(*owners.got.at(0), 1);
  EXPECT_EQ(ints.in.drops()[DropCause::type], 1U);
}

TEST_F(MoveOnlyMessages, ARemovedAgentIsNoSecondReceiver) {
  auto& box = sim.create<Box>("box");
  InPort<Owned> jobs{&box, "jobs"};
  Population<Sink<Owned>> workers{&box, "workers"};
  connect(jobs, workers.add().in);
  box.later.create(1s, [&] {
    workers.clear();
    connect(jobs, workers.add().in);
    jobs.receive(std::make_unique<int>(1));
  });
  sim.run();
  EXPECT_EQ(workers[1].got.size(), 1U);
}

TEST_F(MoveOnlyMessages, AStructIsOneIfAContainerInItHoldsOne) {
  struct Crate {
    std::string label;
    std::vector<Owned> items;
  };
  struct Pallet {
    std::optional<int> bay;
    std::map<int, Crate> crates;
  };
  auto& out = source<Pallet>();
  auto& sink = sinkOf<Pallet>(out, 1s);
  Pallet pallet;
  pallet.crates[3].items.push_back(std::make_unique<int>(5));
  out.send(std::move(pallet));
  sim.run();
  EXPECT_EQ(*sink.got.at(0).crates.at(3).items.at(0), 5);
  sinkOf<Any>(out);
  EXPECT_REFUSAL(out.send({}), "move-only", "Pallet");
}

/// Sends a message by address, with a delay, inside an `Any` and directly, and checks each arrival.
template <class T, class Check>
void expectIntactOnEveryWay(const T& message, Check isIntact) {
  Simulation sim;
  auto& box = sim.create<Box>("box");
  OutPort<T> out{&box, "typed"};
  Port<> any{&box, "any"};
  Ports<InPort<T>> ins{&box, "ins", 3};
  int intact = 0;
  for (auto& in : ins) in.onReceive([&](T& got) { intact += isIntact(got) ? 1 : 0; });
  any.onReceive([](Any&) { return true; });
  connect(out, ins[0], 1s);
  connect(out, any);
  passThrough(any, any);
  connect(any, ins[1]);
  connect(out, ins[2]);
  out.send(message);
  box.send(ins[0].address(), message);
  sim.run();
  EXPECT_EQ(intact, 4);
}

TEST(UnusualMessages, MayHaveBasesArraysBitFieldsAndReferences) {
  struct Header {
    std::string from;
  };
  struct Frame : Header {
    int grid[2][3];
    unsigned flags : 3;
    const std::string note;
    int& counter;
  };
  int counter = 0;
  expectIntactOnEveryWay(Frame{{"me"}, {{1, 2, 3}, {4, 5, 6}}, 5, "note", counter},
                         [&](Frame& got) {
                           return got.from == "me" && got.grid[1][2] == 6 && got.flags == 5 &&
                                  got.note == "note" && &got.counter == &counter;
                         });
}

TEST(UnusualMessages, MayBeLargeAndOverAligned) {
  struct alignas(64) Block {
    std::array<int, 500> cells;
  };
  Block block{};
  block.cells.back() = 9;
  expectIntactOnEveryWay(block, [](Block& got) {
    return got.cells.back() == 9 && reinterpret_cast<std::uintptr_t>(&got) % 64 == 0;
  });
}

TEST(UnusualMessages, MayHoldTheirOwnType) {
  struct Tree {
    int value;
    std::vector<Tree> branches;
  };
  expectIntactOnEveryWay(Tree{1, {{2, {}}}},
                         [](Tree& got) { return got.branches.at(0).value == 2; });
}

TEST(UnusualMessages, MayBeAListOfAny) {
  using List = std::vector<Any>;
  expectIntactOnEveryWay(List{1, 2}, [](List& got) { return got.size() == 2; });
}

TEST(AnAny, TellsWhatItHolds) {
  const Any text{"text"};
  EXPECT_TRUE(text.is<std::string>());
  EXPECT_FALSE(text.is<int>());
  EXPECT_EQ(text.get<int>(), nullptr);
  EXPECT_EQ(text.typeName(), "std::string");
  EXPECT_FALSE(Any{}.hasValue());
  EXPECT_TRUE(Any{std::make_shared<Truck>()}.is<shared_ptr<Insured>>());
}

TEST(AnAny, CopiesMovesAndFreesSmallAndLargeValues) {
  const auto token = std::make_shared<int>();
  for (Any original : {Any{token}, Any{std::array<shared_ptr<int>, 9>{token}}}) {
    const auto before = token.use_count();
    Any copy = original;
    EXPECT_EQ(token.use_count(), before + 1);
    original = std::move(copy);
    EXPECT_EQ(token.use_count(), before);
  }
  EXPECT_EQ(token.use_count(), 1);
}

TEST(AnAny, RefusesToCopyAMoveOnlyValue) {
  const Any owner{std::make_unique<int>(1)};
  EXPECT_REFUSAL(Any{owner}, "move-only", "unique_ptr");
  EXPECT_EQ(**owner.get<Owned>(), 1);
}

}  // namespace
}  // namespace skerry::test::message_types_test
