#pragma once

// A small model inside an actor system, and ways to ask it things.

#include <gtest/gtest.h>

#include <skerry/actors.hpp>

namespace skerry::test {

using namespace std::chrono_literals;

struct Order {
  std::string dish;
  int count = 0;
};
struct Bill {
  double total = 0;
};

struct Kitchen : Agent {
  Kitchen(Agent* parent, const Name& name) : Agent{parent, name} {
    orders.onReceive([this](Order& order) { cooked.create(5min, takeReply(*this), order.count); });
    tips.onReceive([this](int cents) { tipped.emplace_back(cents, now()); });
  }

  InPort<Order> orders{this, "orders"};
  InPort<int> tips{this, "tips"};
  OutPort<Bill> bills{this, "bills"};
  DynamicEvent<PendingReply, int> cooked{this, "cooked",
                                         [this](const PendingReply& guest, int count) {
                                           guest.reply(Bill{2.5 * count});
                                           bills.send({2.5 * count});
                                         }};
  std::vector<std::pair<int, Time>> tipped;
};

struct Town : Agent {
  using Agent::Agent;
  Population<Kitchen> kitchens{this, "kitchens"};
};

inline caf::behavior multiplier(int factor) {
  return {[factor](int number) { return factor * number; },
          [factor](Bill bill) { return factor * bill.total; }};
}

struct Workers : caf::actor_system_config {
  explicit Workers(int count = 2) {
    set("scheduler.max-threads", count);
    registerMessages<Order, Bill>(*this);
  }
};

struct Actors : testing::Test {
  explicit Actors(int workers = 2) : config{workers} {}

  // The answer to a request that is made before `between`, or the text of its error.
  template <class Answer, class Handle, class Message>
  std::variant<Answer, std::string> ask(
      const Handle& receiver, Message message, const std::function<void()>& between = [] {}) {
    auto request = self->request(receiver, caf::infinite, std::move(message));
    between();
    std::variant<Answer, std::string> answer;
    request.receive([&](Answer given) { answer = std::move(given); },
                    [&](const caf::error& error) { answer = system.render(error); });
    return answer;
  }

  template <class Message>
  std::string errorFor(const caf::actor& receiver, Message message,
                       const std::function<void()>& between) {
    const auto answer = ask<Bill>(receiver, std::move(message), between);
    return answer.index() == 1 ? std::get<1>(answer) : "no error";
  }

  bool isDown(const caf::actor& actor) {
    bool down = false;
    self->receive([&](const caf::down_msg& message) { down = message.source == actor; },
                  caf::after(0s) >> [] {});
    return down;
  }

  Workers config;
  caf::actor_system system{config};
  caf::scoped_actor self{system};
  std::optional<Simulation> sim{std::in_place, Options{.limits = {.inbox = 100}}, system};
  Town& town = sim->create<Town>("town");
  Kitchen& kitchen = town.kitchens.add();
  const std::function<void()> run = [this] { sim->run(); };
};

inline bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace skerry::test
