// Routes, their matchers and how messages are printed.

#include <fstream>
#include <map>

#include "failures.hpp"
#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::routes_test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::Not;
using testing::PrintToString;

struct Request {
  std::string name;
  int size = 0;
};

struct Worker : Agent {
  Worker(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([](const Request& request) { return request.size < 100; });
  }
  InPort<Request> in{this, "in"};
};

struct Server : Agent {
  Server(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([](const Request& request) { return !request.name.empty(); });
    connect(in, worker.in);
  }
  InPort<Request> in{this, "in"};
  Worker worker{this, "worker"};
};

TEST(Server, DropsARequestWithNoName) {
  Simulation sim;
  auto& server = sim.create<Server>("server");
  Probe client{server.in};
  Routes routes{sim};
  client.port.send({"", 1});
  EXPECT_THAT(routes.last(), StoppedAt(server.in, DropCause::filter));
}

struct Matching : testing::Test {
  Matching() { connect(probe.port, server.in); }

  Route send(const Request& request) {
    probe.port.send(request);
    return routes.last();
  }

  Simulation sim;
  Server& server = sim.create<Server>("server");
  Probe<Request>& probe = sim.create<Probe<Request>>("probe");
  Routes routes{sim};
};

TEST_F(Matching, TheManualShowsARealFailure) {
  const std::string failure = failureOf([this] {
    probe.port.send({"report", 250});
    EXPECT_THAT(routes.last(), DeliveredTo(server.worker.in));
  });
  std::stringstream page;
  page << std::ifstream{SKERRY_DOCS_DIR "/testing.md"}.rdbuf();
  EXPECT_TRUE(says(page.str(), {"```text\n" + failure + "\n```"}));
}

TEST_F(Matching, ReachedHoldsForEveryPortThatTheMessageGotInto) {
  EXPECT_THAT(send({"ok", 1}), AllOf(Reached(server.in), Reached("server.worker.in")));
  EXPECT_THAT(send({"", 1}), AllOf(Reached(server.in), Not(Reached(server.worker.in))));
  EXPECT_THAT(send({"ok", 1}), Not(Reached(probe.port)));
  EXPECT_MISMATCH(send({"", 1}), Reached(server.worker.in), "Expected: reaches server.worker.in",
                  R"(where Request{name: "", size: 1} was dropped at server.in (filter))");
  EXPECT_MISMATCH(send({"ok", 1}), Not(Reached(server.in)), "does not reach server.in");
}

TEST_F(Matching, AMessageOfAnotherTypeHasNotReachedThePort) {
  auto& any = sim.create<Probe<>>("any");
  connect(any.port, server.in);
  any.port.send(7);
  EXPECT_THAT(routes.last(), StoppedAt(server.in, DropCause::type));
  EXPECT_MISMATCH(routes.last(), Reached(server.in), "7 was dropped at server.in (type)");
}

TEST_F(Matching, StoppedAtTakesAnyEndOrOneCause) {
  EXPECT_THAT(send({"", 1}), StoppedAt(server.in));
  EXPECT_THAT(send({"ok", 1}), StoppedAt(server.worker.in));
  EXPECT_MISMATCH(send({"ok", 1}), StoppedAt(server.in), "Expected: stops at server.in",
                  "was delivered to server.worker.in");
  EXPECT_MISMATCH(send({"", 1}), StoppedAt(server.in, DropCause::type),
                  "Expected: is dropped at server.in (type)", "dropped at server.in (filter)");
}

TEST_F(Matching, AnAnswerFromAHandlerContinuesTheRoute) {
  auto& echo = sim.create<Probe<Request>>("echo");
  connect(probe.port, echo.port);
  echo.willAnswer({"pong", 2});
  EXPECT_THAT(send({"ping", 1}), AllOf(DeliveredTo(echo.port), Not(StoppedAt(echo.port)),
                                       ReachedExactly(server.worker.in, probe.port)));
  EXPECT_EQ(routes.size(), 1U);
}

TEST_F(Matching, PassedThroughWantsItsPortsInOrderOnOneBranch) {
  auto& tap = sim.create<Probe<Request>>("tap");
  connect(probe.port, tap.port);
  const Route route = send({"ok", 1});
  EXPECT_THAT(route, PassedThrough(probe.port, "server.in", server.worker.in));
  EXPECT_THAT(route, PassedThrough(probe.port, server.worker.in));
  EXPECT_MISMATCH(route, PassedThrough(server.worker.in, server.in),
                  "passes through server.worker.in, then server.in",
                  "no branch reaches server.in after server.worker.in");
  EXPECT_MISMATCH(route, PassedThrough(server.in, tap.port), "no branch reaches tap.port");
  EXPECT_REFUSAL(PassedThrough(std::vector<PortRef>{}), "at least one");
}

TEST_F(Matching, ReachedExactlyNamesWhatIsMissingAndWhatIsUnexpected) {
  EXPECT_THAT(send({"", 1}), ReachedExactly());
  auto& tap = sim.create<Probe<Request>>("tap");
  connect(probe.port, tap.port);
  EXPECT_THAT(send({"ok", 1}), ReachedExactly(tap.port, server.worker.in));
  EXPECT_MISMATCH(send({"", 1}), ReachedExactly(server.worker.in),
                  "ends in a delivery at exactly server.worker.in", "missing: server.worker.in",
                  "unexpected: tap.port");
}

TEST_F(Matching, NothingDroppedTakesARouteAllRoutesOrTheSimulation) {
  EXPECT_THAT(send({"ok", 1}), NothingDropped());
  EXPECT_THAT(routes, NothingDropped());
  EXPECT_THAT(sim, NothingDropped());
  EXPECT_MISMATCH(send({"", 1}), NothingDropped(), "drops nothing", "server.in dropped 1 (filter)");
  send({"", 2});
  EXPECT_MISMATCH(routes, NothingDropped(), "3 routes", "server.in dropped 2 (filter)");
  EXPECT_MISMATCH(sim, NothingDropped(), "the model at 0s", "server.in dropped 2 (filter)");
  EXPECT_THAT(sim, NothingDroppedExcept(DropCause::filter));
  EXPECT_MISMATCH(sim, NothingDroppedExcept(DropCause::type), "a cause other than type", "filter");
}

TEST_F(Matching, AWrongPathSuggestsTheNearestEvenUnderNot) {
  const Route route = send({"", 1});
  EXPECT_THAT(route, Not(Reached("server.worker.in")));
  for (const auto& matcher : {Reached("server.wroker.in"), PassedThrough("server.wroker.in"),
                              ReachedExactly("server.wroker.in")}) {
    EXPECT_REFUSAL(testing::Value(route, Not(matcher)), "no port \"server.wroker.in\"",
                   "did you mean server.worker.in?");
  }
}

struct RecordingRoutes : testing::Test {
  Simulation sim;
  Box& a = sim.create<Box>("a");
  Box& b = sim.create<Box>("b");
  Routes routes{sim};
};

TEST_F(RecordingRoutes, ShowsFanOutDelaysChangesAndPortsWithNoHandler) {
  auto& kid = b.kids.add();
  connect(a.out, b.in);
  connect(b.in, kid.in);
  connect(a.out, a.line, 2s);
  kid.in.onReceive([](int& value) { return ++value != 0; });
  passThrough(kid.in, kid.out);
  a.line.onReceive([](int) {});
  a.out.send(1);
  const std::string atOnce =
      "a.out sends 1 at 0s\n"
      "  b.in receives at 0s\n"
      "    b.kids[0].in receives at 0s: handler returns true\n"
      "      b.kids[0].out sends 2 at 0s: dropped (no connection)\n";
  EXPECT_EQ(routes.last().toString(), atOnce + "  a.line is due to get it at 2s");
  EXPECT_MISMATCH(routes.last(), Reached(a.line), "1 is still on its way to a.line");
  sim.run();
  EXPECT_EQ(routes.last().toString(),
            atOnce + "  a.line receives at 2s: handler takes it, delivered");
}

TEST_F(RecordingRoutes, SeesPortsThatAnEarlierSendHasLearnedToSkip) {
  Simulation other;
  auto& box = other.create<Box>("box");
  Probe<int> inside{&box, "inside"};
  Probe outside{box.in};
  connect(box.in, inside.port);
  box.later.create(1s, [&] { outside.port.send(1); });
  box.later.create(2s, [&] { outside.port.send(2); });
  other.runUntil(1s);
  const Routes late{other};
  other.run();
  EXPECT_THAT(late.last(), PassedThrough(outside.port, box.in, inside.port));
}

TEST_F(RecordingRoutes, CannotBeginInAnEvent) {
  a.later.create(1s, [this] { const Routes late{sim}; });
  EXPECT_REFUSAL(sim.run(), "cannot begin to watch it; do it between run calls");
}

TEST_F(RecordingRoutes, KnowsAPathOnlyAsTheModelSpellsIt) {
  a.kids.add();
  const Routes recorded{sim};
  a.out.send(1);
  EXPECT_THAT(recorded.last(), Not(Reached("a.kids[0].in")));
  EXPECT_REFUSAL(recorded.last().checkPath("a.kids[00].in"), "did you mean a.kids[0].in?");
}

TEST_F(RecordingRoutes, FollowsAMessageToAnAddress) {
  a.in.onReceive([this](int value) { a.send(b.in.address(), value + 1, 1s); });
  b.send(a.in.address(), 1, 1s);
  sim.run();
  EXPECT_EQ(routes.last().toString(),
            "b sends 1 to an address at 0s\n"
            "  a.in receives at 1s: handler takes it, delivered\n"
            "    a sends 2 to an address at 1s\n"
            "      b.in receives at 2s: dropped (no connection)");
}

TEST_F(RecordingRoutes, KeepsThePathOfAPortThatIsRemoved) {
  connect(a.in, a.kids.add().in, 1s);
  a.in.receive(1);
  a.kids.clear();
  sim.run();
  EXPECT_THAT(routes.last(), AllOf(StoppedAt("a.kids[0].in", DropCause::receiverGone),
                                   Not(Reached("a.kids[0].in"))));
}

TEST_F(RecordingRoutes, ShowsWhereAHandlerThrew) {
  connect(a.out, b.in);
  b.in.onReceive([](int) { throw std::domain_error{"no"}; });
  EXPECT_THROW(a.out.send(1), Error);
  EXPECT_MISMATCH(routes.last(), DeliveredTo(b.in),
                  "b.in receives at 0s: handler has not returned");
  a.line.send(2);
  EXPECT_EQ(routes.size(), 2U);
}

TEST_F(RecordingRoutes, BeginsAtTheArrivalOfAMessageThatLeftEarlier) {
  connect(a.out, b.in, 1s);
  a.out.send(1);
  const Routes late{sim};
  EXPECT_REFUSAL(std::ignore = late.last(), "no route has been recorded");
  sim.run();
  EXPECT_EQ(late.last().toString(), "b.in receives 1 at 1s: dropped (no connection)");
  EXPECT_REFUSAL(late[1], "no route 1", "the last is 0");
}

TEST_F(RecordingRoutes, OutlivesTheSimulation) {
  a.out.send(1);
  sim = Simulation{};
  EXPECT_THAT(routes.all(), Contains(StoppedAt("a.out")));
  EXPECT_REFUSAL(testing::Value(routes.last(), Reached("b.in")), "simulation is gone");
}

TEST_F(RecordingRoutes, PrintsOnlyTheStartOfAVeryLongRoute) {
  connect(a.line, b.line, 1s);
  passThrough(a.line, a.line);
  passThrough(b.line, b.line);
  a.line.send(1);
  sim.runUntil(1000s);
  // Each arrival is received and sent on; then there are the first send and the pending arrival.
  EXPECT_EQ(routes.last().hops().size(), 2002U);
  EXPECT_THAT(routes.last().toString(), testing::EndsWith("\nand 1802 more"));
}

TEST_F(RecordingRoutes, LeavesAMoveOnlyMessageWhole) {
  auto& sink = sim.create<Sink<std::unique_ptr<int>>>("sink");
  Probe source{sink.in, 1s};
  source.port.send(std::make_unique<int>(7));
  sim.run();
  EXPECT_EQ(*sink.got.at(0), 7);
  EXPECT_EQ(routes.last().hops().back().message, "7");
}

struct Streamed {
  int value;
  friend std::ostream& operator<<(std::ostream& out, const Streamed& own) {
    if (own.value < 0) throw std::domain_error{"negative"};
    return out << "streamed " << own.value;
  }
};

struct WithPrintTo {
  int value;
};
void PrintTo(const WithPrintTo& own, std::ostream* out) { *out << "printed " << own.value; }

enum Size : std::uint8_t { large = 65 };

struct Order {
  Request request;
  std::map<std::string, double> prices;
  std::optional<Time> due;
  std::variant<bool, char> mark;
  Size size;
  const int* borrowed;
};

TEST(Printing, APlainStructShowsItsFieldsWithNoUserCode) {
  EXPECT_EQ(PrintToString(std::vector<Request>{{"a\n", 1}}),
            R"({ Request{name: "a\n", size: 1} })");
  const int number = 0;
  EXPECT_EQ(PrintToString(Order{{"x", 2}, {{"tea", 1.5}}, 90s, 'c', large, &number}),
            R"(Order{request: Request{name: "x", size: 2}, prices: {{"tea", 1.5}}, )"
            R"(due: 1min30s, mark: 'c', size: 65, borrowed: pointer})");
  EXPECT_EQ(PrintToString(Any{Signal{}}), "Signal{}");
  EXPECT_EQ(PrintToString(Any{}), "nothing");
}

TEST(Printing, AUsersOwnFunctionWinsAlsoForAField) {
  struct Both {
    Streamed one;
    WithPrintTo other;
  };
  EXPECT_EQ(PrintToString(Streamed{1}), "streamed 1");
  EXPECT_EQ(PrintToString(WithPrintTo{2}), "printed 2");
  EXPECT_EQ(PrintToString(Both{{1}, {2}}), "Both{one: streamed 1, other: printed 2}");
  EXPECT_EQ(PrintToString(Any{Streamed{-1}}), "(printing failed: negative)");
}

TEST(Printing, WhatCannotBeTakenApartShowsWhatItCan) {
  struct Bits {
    unsigned low : 3;
    unsigned high : 5;
  };
  struct Base {
    virtual ~Base() = default;
  };
  struct Derived : Base {};
  EXPECT_EQ(PrintToString(Bits{1, 2}), "Bits{1, 2}");
  EXPECT_EQ(PrintToString(Any{std::shared_ptr<Base>{std::make_shared<Derived>()}}), "Derived{...}");
}

TEST(Printing, ALongListOrACycleIsCutShort) {
  struct Link {
    std::shared_ptr<Link> next;
  };
  const auto link = std::make_shared<Link>();
  link->next = link;
  EXPECT_THAT(PrintToString(*link), testing::HasSubstr("Link{next: Link{next: ...}}"));
  link->next = nullptr;
  EXPECT_THAT(PrintToString(Any{std::vector<int>(1000)}), testing::EndsWith("0, 0, ...}"));
}

}  // namespace
}  // namespace skerry::test::routes_test
