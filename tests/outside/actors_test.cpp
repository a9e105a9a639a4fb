#include <caf/deep_to_string.hpp>
#include <caf/io/middleman.hpp>

#include "kitchen.hpp"
#include "support/refusals.hpp"

namespace skerry::test {
namespace {

TEST_F(Actors, AnActorIsMadeOnlyOnFirstUse) {
  const caf::actor_id before = system.latest_actor_id();
  for (int i = 0; i < 10; ++i) town.kitchens.add();
  sim->run();
  EXPECT_EQ(system.latest_actor_id(), before);
  EXPECT_EQ(actorOf(kitchen).id(), before + 1);
  EXPECT_EQ(actorOf(kitchen).id(), before + 1);
}

TEST_F(Actors, AnAgentAnswersARequestLaterInModelTime) {
  const caf::actor actor = actorOf(kitchen);
  const auto bill = ask<Bill>(actor, Order{"soup", 4}, [this] { sim->run(); });
  EXPECT_EQ(std::get<Bill>(bill).total, 10);
  EXPECT_EQ(sim->now(), 5min);
}

TEST_F(Actors, AMessageGoesToThePortOfItsTypeAtTheModelTimeOfItsEntry) {
  sim->runUntil(7s);
  self->send(actorOf(kitchen), 50);
  caf::anon_send(actorOf(kitchen), 20);
  sim->runUntil(9s);
  EXPECT_EQ(kitchen.tipped, (std::vector<std::pair<int, Time>>{{50, 7s}, {20, 7s}}));
  EXPECT_EQ(sim->inputCounts().entered, 2U);
}

TEST_F(Actors, ARequestThatNoHandlerTakesOverGetsAnEmptyAnswer) {
  auto request = self->request(actorOf(kitchen), caf::infinite, 5);
  sim->run();
  bool answered = false;
  request.receive([&] { answered = true; }, [](const caf::error&) {});
  EXPECT_TRUE(answered);
}

TEST_F(Actors, AnAnswerThatIsNeverGivenIsAnError) {
  EXPECT_TRUE(has(errorFor(actorOf(kitchen), Order{},
                           [this] {
                             sim->runUntil(1min);
                             kitchen.cooked.reset();
                           }),
                  "never answered"));
}

TEST_F(Actors, AMessageThatNoPortTakesIsAnsweredWithAnErrorAndCounted) {
  EXPECT_TRUE(has(errorFor(actorOf(kitchen), 1.5, run), "town.kitchens[0]: it has no input port"));
  EXPECT_TRUE(has(errorFor(actorOf(kitchen), caf::make_message(1, 2), run), "one value"));
  EXPECT_EQ(sim->inputCounts().unmatched, 2U);
}

TEST_F(Actors, WhereSeveralPortsFitTheHandleOfOneChooses) {
  InPort<int> fines{&kitchen, "fines"};
  int fined = 0;
  fines.onReceive([&](int cents) { fined = cents; });
  EXPECT_TRUE(has(errorFor(actorOf(kitchen), 1, run), "actorOf(port)"));
  self->send(actorOf(fines), 30);
  sim->run();
  EXPECT_EQ(fined, 30);
  EXPECT_TRUE(kitchen.tipped.empty());
}

TEST_F(Actors, APortOfAVariantTakesWhatNoOtherDoes) {
  InPort<std::variant<int, std::string>> notes{&kitchen, "notes"};
  std::vector<std::size_t> kinds;
  notes.onReceive([&](auto& note) { kinds.push_back(note.index()); });
  self->send(actorOf(kitchen), std::string{"thanks"});
  self->send(actorOf(kitchen), 10);
  sim->run();
  EXPECT_EQ(kinds, std::vector<std::size_t>{1});
  EXPECT_EQ(kitchen.tipped.size(), 1U);
}

TEST_F(Actors, ATypedHandleCarriesTheTypesOfRequestAndReply) {
  const caf::typed_actor<caf::replies_to<Order>::with<Bill>> typed =
      typedActorOf<Bill>(kitchen.orders);
  EXPECT_EQ(std::get<Bill>(ask<Bill>(typed, Order{"tea", 2}, run)).total, 5);
}

TEST_F(Actors, AMessageThatOthersShareIsNotChangedByAHandler) {
  kitchen.orders.onReceive([](Order& order) { order.dish = "eaten"; });
  const auto shared = caf::make_message(Order{"cake", 1});
  self->send(actorOf(kitchen), shared);
  sim->run();
  EXPECT_EQ(shared.get_as<Order>(0).dish, "cake");
}

TEST_F(Actors, RemovingTheAgentSendsTheDownMessageAndFailsWhatWaits) {
  const caf::actor actor = actorOf(kitchen);
  self->monitor(actor);
  EXPECT_FALSE(isDown(actor));
  EXPECT_TRUE(has(errorFor(actor, Order{},
                           [this] {
                             town.kitchens.remove(kitchen);
                             sim->run();
                           }),
                  "is gone"));
  EXPECT_TRUE(isDown(actor));
  EXPECT_EQ(sim->inputCounts().receiverGone, 1U);
}

TEST_F(Actors, FinishingOrDestroyingTheSimulationSendsTheDownMessage) {
  const caf::actor first = actorOf(kitchen);
  self->monitor(first);
  kitchen.finish();
  sim->run();
  EXPECT_TRUE(isDown(first));

  sim.emplace(Options{}, system);
  const caf::actor second = actorOf(sim->create<Kitchen>("kitchen"));
  self->monitor(second);
  EXPECT_TRUE(has(errorFor(second, Order{}, [this] { sim.reset(); }), "is gone"));
  EXPECT_TRUE(isDown(second));
  EXPECT_TRUE(has(errorFor(second, Order{}, [] {}), "is gone"));
}

TEST_F(Actors, TheSenderIsToldWhenTheInboxIsFull) {
  for (int i = 0; i < 100; ++i) self->send(actorOf(kitchen), i);
  EXPECT_TRUE(has(errorFor(actorOf(kitchen), Order{}, [] {}), "inbox is full"));
  sim->run();
  EXPECT_EQ(kitchen.tipped.size(), 100U);
  EXPECT_EQ(sim->inputCounts().inboxFull, 1U);
}

TEST_F(Actors, WhatLeavesAPortAlsoGoesToAnActor) {
  InPort<Bill> books{&town.kitchens.add(), "books"};
  double booked = 0;
  books.onReceive([&](Bill bill) { booked = bill.total; });
  connect(kitchen.bills, books);
  forwardTo(kitchen.bills, self);
  kitchen.bills.send({7});
  double forwarded = 0;
  self->receive([&](Bill bill) { forwarded = bill.total; });
  EXPECT_EQ(forwarded, 7);
  EXPECT_EQ(booked, 7);
}

TEST_F(Actors, ForwardingLetsNoConditionLookInTheMiddleOfAnAction) {
  bool busy = false;
  int alarms = 0;
  const EventCondition alarm{&kitchen, "alarm", [&] { return busy; }, [&] { ++alarms; }};
  const EventTimeout work{&kitchen, "work", Cyclic{1s, 1s}, [&] {
                            busy = true;
                            kitchen.bills.send({1});
                            busy = false;
                          }};
  forwardTo(kitchen.bills, self);
  sim->runUntil(3s);
  EXPECT_EQ(alarms, 0);
}

TEST_F(Actors, ARequestFailsIfItsHandlerThrowsOrTheModelFinishesBeforeIt) {
  kitchen.tips.onReceive([this](int cents) { cents < 0 ? throw Error{"mean"} : kitchen.finish(); });
  EXPECT_TRUE(has(errorFor(actorOf(kitchen), -1, [this] { EXPECT_REFUSAL(sim->run(), "mean"); }),
                  "has thrown"));
  self->send(actorOf(kitchen), 1);
  EXPECT_TRUE(has(errorFor(actorOf(kitchen), Order{}, run), "is gone"));
  EXPECT_EQ(sim->inputCounts().waiting, 0U);
}

TEST_F(Actors, EachAnyFindsThePortOfWhatItHoldsAndLongLongFindsItsOwn) {
  InPort<long long> large{&kitchen, "large"};
  self->send(actorOf(kitchen), Any{1});
  self->send(actorOf(kitchen), Any{Order{"tea", 1}});
  self->send(actorOf(kitchen), 1LL);
  sim->runUntil(0s);
  EXPECT_EQ(kitchen.tipped.size(), 1U);
  EXPECT_EQ(kitchen.cooked.count(), 1U);
  EXPECT_EQ(large.drops().total(), 1U);
}

TEST_F(Actors, AnAnswerGoesOnThroughAComposedActor) {
  const caf::actor doubler = system.spawn(multiplier, 2);
  EXPECT_EQ(std::get<double>(ask<double>(doubler * actorOf(kitchen), Order{"tea", 2}, run)), 10);
}

namespace application {

struct Ticket {
  int number = 0;
};

template <class Inspector, class T>
typename Inspector::result_type inspect(Inspector& inspector, T& value) {
  return inspector(caf::meta::type_name("own"), value.number);
}

}  // namespace application

TEST(ActorMessages, AnApplicationsInspectForAllItsTypesIsPreferred) {
  EXPECT_EQ(caf::deep_to_string(application::Ticket{7}), "own(7)");
}

TEST(RemoteActors, RequestAndMonitorAnAgentWithPlainStructs) {
  struct Networked : Workers {
    Networked() { load<caf::io::middleman>(); }
  };
  Networked hostConfig;
  Networked guestConfig;
  caf::actor_system host{hostConfig};
  caf::actor_system guest{guestConfig};
  std::optional<Simulation> sim{std::in_place, Options{}, host};
  const auto port =
      host.middleman().publish(actorOf(sim->create<Kitchen>("kitchen")), 0, "127.0.0.1");
  ASSERT_TRUE(port);
  caf::anon_send(schedulerOf(*sim), drive::Resume{});

  const auto kitchen = guest.middleman().remote_actor("127.0.0.1", *port);
  ASSERT_TRUE(kitchen);
  const caf::scoped_actor self{guest};
  double total = 0;
  self->request(*kitchen, caf::infinite, Order{"stew", 2})
      .receive([&](Bill bill) { total = bill.total; }, [](const caf::error&) {});
  EXPECT_EQ(total, 5);
  self->monitor(*kitchen);
  sim.reset();
  self->receive([&](const caf::down_msg& down) { EXPECT_EQ(down.source, *kitchen); });
}

}  // namespace
}  // namespace skerry::test
