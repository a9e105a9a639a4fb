// Plays random scripts on Skerry and on a naive, recursive model of the forwarding rules.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <set>
#include <skerry/diagram.hpp>
#include <skerry/testing/event_log.hpp>
#include <skerry/wiring.hpp>

#include "naive_player.hpp"

namespace skerry::test::random_wiring_test {
namespace {

Number toNumber(const Number& number) { return number; }
Number toNumber(int value) { return value; }
Number toNumber(const Any& any) {
  return any.is<int>() ? Number{*any.get<int>()} : *any.get<long>();
}

template <class T>
T fromNumber(const Number& number) {
  if constexpr (std::is_same_v<T, int>) {
    return std::get<int>(number);
  } else {
    return std::visit([](auto held) { return T{held}; }, number);
  }
}

// All that a message from `port` could meet with no delay.
using Ways = std::set<std::tuple<const AnyPort*, const AnyPort*, PortDirection, bool, bool>>;
void addWays(Ways& ways, const AnyPort& port, PortDirection leaving) {
  for (const PortLink& link : linksOf(port, leaving)) {
    const bool handled = !link.delay && hasHandler(*link.far, link.arriving);
    if (ways.emplace(&port, link.far, link.arriving, link.delay.has_value(), handled).second &&
        !link.delay)
      addWays(ways, *link.far, link.arriving);
  }
}

class SkerryPlayer final : public Player {
public:
  using Player::Player;

  /// The ports whose ways have changed while a `WayWatch` said that they had not.
  std::vector<int> unnoticed;

  /// With a log, messages stop at every port; without, the diagram counts along their shortcuts.
  std::string runAndDraw(bool withLog) {
    const Diagram diagram{sim_};
    const auto log = withLog ? std::make_unique<EventLog>(sim_) : nullptr;
    run();
    return diagram.picture().toJson();
  }

  void run() {
    nodes_.reserve(script().parents.size());
    for (const int parent : script().parents) nodes_.push_back(&kidsOf(parent).add());
    for (Node*& node : nodes_) node->atDestroy = [&node] { node = nullptr; };
    for (const Step& step : script().steps) {
      top_.later.create(std::chrono::seconds{top_.later.count()}, [this, &step] {
        playAndProbe(step);
        checkWatches();
      });
    }
    sim_.run();

    std::map<std::string, int> portByPath;
    for (int port = 0; port < portCount(); ++port) {
      if (isGone(port / portsEach)) continue;
      portByPath[std::visit([](auto* live) { return live->path(); }, portAt(port))] = port;
    }
    for (const auto& [path, counts] : sim_.results().drops) {
      const int port = path.find("[removed]") == std::string::npos ? portByPath.at(path) : -1;
      for (const DropCause cause : dropCauses) countDrops(port, cause, counts[cause]);
    }
  }

private:
  struct Node : Box {
    using Box::Box;
    Port<> any{this, "any"};
    Port<Number> number{this, "number"};
    Population<Node> nodes{this, "nodes"};
  };
  using SomePort = std::variant<Port<int>*, Port<>*, Port<Number>*>;

  Population<Node>& kidsOf(int agent) { return agent < 0 ? top_.nodes : nodes_[agent]->nodes; }
  SomePort portAt(int port) {
    Node& node = *nodes_[port / portsEach];
    return std::array<SomePort, portsEach>{&node.line, &node.any, &node.number}[port % portsEach];
  }

  void checkWatches() {
    for (int port = 0; port < portCount(); ++port) {
      if (isGone(port / portsEach)) continue;
      const AnyPort& from = *std::visit([](AnyPort* live) { return live; }, portAt(port));
      Ways ways;
      addWays(ways, from, PortDirection::send);
      auto& [watch, known] = watches_[port];
      if (!watch.hasChanged() && ways != known) unnoticed.push_back(port);
      watch.watch(from);
      known = std::move(ways);
    }
  }

  bool isGone(int agent) override { return nodes_[agent] == nullptr; }
  Time now() override { return sim_.now(); }
  void remove(int agent) override { kidsOf(script().parents[agent]).remove(*nodes_[agent]); }

  bool rewire(Act act, int a, int b, std::optional<Time> delay) override try {
    const auto change = [&](auto* from, auto* to) {
      if (act == Act::connect) connect(*from, *to, delay);
      if (act == Act::passThrough) passThrough(*from, *to);
      if (act == Act::disconnect) disconnect(*from, *to);
    };
    std::visit(change, portAt(a), portAt(b));
    return true;
  } catch (const Error&) {
    return false;
  }

  void setHandler(int port, Way way, Handling handling) override {
    const auto install = [&]<class T>(Port<T>* target) {
      const auto decide = [=, this](T& message) {
        Number number = toNumber(message);
        const bool goesOn = handle(port, way, handling, number);
        message = fromNumber<T>(number);
        return goesOn;
      };
      const auto set = [&](auto handler) {
        way == Way::send ? target->onSend(handler) : target->onReceive(handler);
      };
      handling == Handling::take ? set([decide](T& message) { decide(message); }) : set(decide);
    };
    std::visit(install, portAt(port));
  }

  void send(int port, Way way, Number number) override {
    const auto call = [&]<class T>(Port<T>* at) {
      way == Way::send ? at->send(fromNumber<T>(number)) : at->receive(fromNumber<T>(number));
    };
    std::visit(call, portAt(port));
  }

  void post(int port, Number number, Time delay) override {
    std::visit(
        [&]<class T>(Port<T>* to) { top_.send(to->address(), fromNumber<T>(number), delay); },
        portAt(port));
  }

  std::map<int, std::pair<WayWatch, Ways>> watches_;
  std::vector<Node*> nodes_;
  Simulation sim_;
  Node& top_ = sim_.create<Node>("top");
};

rc::Gen<int> below(int limit) { return rc::gen::resize(100, rc::gen::inRange(0, limit)); }

std::vector<Step> drawSteps(int most, const rc::Gen<Act>& act) {
  const auto number = below(120);
  // At full size from the first case on, and still free to shrink.
  return *rc::gen::resize(most, rc::gen::container<std::vector<Step>>(rc::gen::construct<Step>(
                                    rc::gen::resize(100, act), number, number, number)));
}

Script drawScript() {
  Script script{.parents = {-1}};
  for (int more = 2 + *below(5); more > 0; --more) {
    script.parents.push_back(*below(static_cast<int>(script.parents.size()) + 1) - 1);
  }
  const auto acts = [](std::size_t connects) {
    return rc::gen::weightedElement<Act>({{connects, Act::connect},
                                          {2, Act::passThrough},
                                          {4, Act::disconnect},
                                          {12, Act::handle},
                                          {1, Act::remove},
                                          {2, Act::send},
                                          {1, Act::post}});
  };
  script.steps = drawSteps(60, acts(20));
  script.meddling = drawSteps(30, acts(8));
  return script;
}

RC_GTEST_PROP(RandomWiring, ForwardsAndDropsAsTheNaiveModelDoes, ()) {
  const Script script = drawScript();
  NaivePlayer expected{script};
  RC_PRE(expected.run());
  SkerryPlayer actual{script};
  actual.run();
  RC_ASSERT(actual.story == expected.story);
  RC_ASSERT(actual.drops == expected.drops);
  RC_ASSERT(actual.unnoticed == std::vector<int>{});
}

RC_GTEST_PROP(RandomWiring, IsCountedAlikeAlongShortcutsAndHopByHop, ()) {
  const Script script = drawScript();
  NaivePlayer expected{script};
  RC_PRE(expected.run());
  SkerryPlayer quick{script};
  SkerryPlayer slow{script};
  RC_ASSERT(quick.runAndDraw(false) == slow.runAndDraw(true));
  RC_ASSERT(quick.story == expected.story);
}

}  // namespace
}  // namespace skerry::test::random_wiring_test
