// Plays random scripts on Skerry and on a naive, recursive model of the forwarding rules.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <set>
#include <skerry/diagram.hpp>
#include <skerry/testing/event_log.hpp>

#include "support/small_agents.hpp"

namespace skerry::test::random_wiring_test {
namespace {

// Each agent has three ports, so port `p` belongs to agent `p / 3`. Its type is `int`, `Any` or
// `Number`, by `p % 3`.
using Number = std::variant<int, long>;
constexpr int portsEach = 3;

enum class Way { send, receive };
enum class Handling { none, pass, filter, take, meddle };
enum class Act { connect, passThrough, disconnect, handle, remove, send, post };

/// Its numbers are reduced to the ports, links and choices that there are.
struct Step {
  Act act;
  int a;
  int b;
  int choice;
};

std::ostream& operator<<(std::ostream& out, const Step& step) {
  return out << fmt::format("{{Act({}), {}, {}, {}}}", static_cast<int>(step.act), step.a, step.b,
                            step.choice);
}

struct Script {
  std::vector<int> parents;    ///< of each agent; -1 for one at the top
  std::vector<Step> steps;     ///< one each second
  std::vector<Step> meddling;  ///< one in each call of a meddling handler
};

/// Reads a script, and leaves the meaning of each call to a derived class.
class Player {
public:
  explicit Player(const Script& script) : script_{script} {}
  virtual ~Player() = default;

  Story story;
  std::map<std::string, std::uint64_t> drops;

protected:
  virtual bool isGone(int agent) = 0;
  virtual Time now() = 0;
  /// Returns false if that is refused.
  virtual bool rewire(Act act, int a, int b, std::optional<Time> delay) = 0;
  virtual void setHandler(int port, Way way, Handling handling) = 0;
  virtual void remove(int agent) = 0;
  virtual void send(int port, Way way, Number number) = 0;
  virtual void post(int port, Number number, Time delay) = 0;

  [[nodiscard]] int portCount() const {
    return static_cast<int>(script_.parents.size()) * portsEach;
  }

  /// A send from every port follows each step, so that any route kept from before it is used.
  void playAndProbe(const Step& step) {
    play(step);
    for (int port = 0; port < portCount(); ++port) {
      if (!isGone(port / portsEach)) send(port, Way::send, numberFor(port, step));
    }
  }

  static Number numberFor(int port, const Step& step) {
    return port % portsEach != 0 && step.b % 4 == 0 ? Number{long{step.a}} : step.a;
  }

  void play(const Step& step) {
    int a = step.a % portCount();
    int b = step.b % portCount();
    // Most steps start from an earlier link, so that ways grow long and messages find them.
    if (!links_.empty() && step.choice % 5 != 0) {
      const auto [from, to] = links_[step.a % links_.size()];
      a = step.choice % 2 == 0 ? from : to;
      if (step.act == Act::disconnect) b = from + to - a;
    }
    if (step.act == Act::passThrough) b = a - (a % portsEach) + (b % portsEach);
    if (isGone(a / portsEach)) return;

    const Way way = step.b % 3 == 0 ? Way::receive : Way::send;
    const Time delay = std::chrono::seconds{step.choice % 3};
    switch (step.act) {
      case Act::handle:
        return setHandler(a, Way(step.b % 2), Handling(1 + (step.b / 2 % 4)));
      case Act::remove:
        return remove(a / portsEach);
      case Act::post:
        return post(a, numberFor(a, step), delay);
      case Act::send:
        return send(a, way, numberFor(a, step));
      default:
        if (isGone(b / portsEach)) return;
        const bool done = rewire(step.act, a, b, step.choice < 20 ? delay : std::optional<Time>{});
        story.push_back(fmt::format("{} {} and {}", done ? "rewired" : "refused", a, b));
        if (done && step.act != Act::disconnect) links_.emplace_back(a, b);
    }
  }

  /// The body of every handler. Returns whether the message goes on.
  bool handle(int port, Way way, Handling handling, Number& number) {
    const long value = std::visit([](auto& held) -> long { return held++; }, number);
    story.push_back(fmt::format("{}: {} {} {}{}", now(), port, way == Way::send ? "sends" : "gets",
                                value, number.index() == 0 ? "" : "L"));
    if (handling == Handling::meddle && meddled_ < script_.meddling.size()) {
      play(script_.meddling[meddled_++]);
    }
    return handling != Handling::filter || value % 2 == 0;
  }

  void countDrops(int port, DropCause cause, std::uint64_t count) {
    if (count == 0) return;
    const bool gone = port < 0 || isGone(port / portsEach);
    drops[fmt::format("{}: {}", gone ? "removed" : std::to_string(port), toString(cause))] += count;
  }

  [[nodiscard]] const Script& script() const { return script_; }

private:
  const Script& script_;
  std::vector<std::pair<int, int>> links_;
  std::size_t meddled_ = 0;
};

class NaivePlayer final : public Player {
public:
  using Player::Player;

  /// Returns false if the messages go round in a loop.
  bool run() {
    for (const Step& step : script().steps) {
      events_.emplace(std::chrono::seconds{events_.size()}, [this, &step] { playAndProbe(step); });
    }
    for (int count = 0; !events_.empty(); ++count) {
      if (count > mostEvents || fuel_ <= 0) return false;
      const auto event = events_.extract(events_.begin());
      now_ = event.key();
      fuel_ = fuelPerEvent;
      event.mapped()();
      // A removed agent keeps its connections until the event is over.
      std::erase_if(links_, [this](const Link& link) {
        return isGone(link.a / portsEach) || isGone(link.b / portsEach);
      });
    }
    for (const auto& [port, cause] : dropped_) countDrops(port, cause, 1);
    return fuel_ > 0;
  }

private:
  static constexpr int fuelPerEvent = 400;
  static constexpr int mostEvents = 1000;

  struct Link {
    int id;
    int a;
    int b;
    Act kind;
    std::optional<Time> delay;
  };

  int parentOf(int port) { return script().parents[port / portsEach]; }
  bool isChildOf(int port, int other) { return parentOf(port) == other / portsEach; }

  bool isGone(int agent) override {
    return agent >= 0 && (removed_.contains(agent) || isGone(script().parents[agent]));
  }
  Time now() override { return now_; }
  void setHandler(int port, Way way, Handling handling) override {
    handlers_[{port, way}] = handling;
  }
  void remove(int agent) override { removed_.insert(agent); }
  void post(int port, Number number, Time delay) override {
    arriveLater(port, Way::receive, number, delay);
  }

  bool rewire(Act act, int a, int b, std::optional<Time> delay) override {
    const auto find = [&](Act kind) {
      return std::ranges::find_if(links_, [&](const Link& link) {
        return link.kind == kind && ((link.a == a && link.b == b) ||
                                     (kind == Act::connect && link.a == b && link.b == a));
      });
    };
    if (act == Act::disconnect) {
      const auto found = find(find(Act::connect) != links_.end() ? Act::connect : Act::passThrough);
      if (found == links_.end()) return false;
      links_.erase(found);
      return true;
    }
    const bool near = parentOf(a) == parentOf(b) || isChildOf(a, b) || isChildOf(b, a);
    if (find(act) != links_.end() || !near || (act == Act::connect && a == b)) return false;
    links_.push_back({nextId_++, a, b, act, act == Act::connect ? delay : std::nullopt});
    return true;
  }

  void arriveLater(int port, Way way, Number number, Time delay) {
    events_.emplace(now_ + delay, [=, this] {
      isGone(port / portsEach) ? drop(port, DropCause::receiverGone) : send(port, way, number);
    });
  }

  void drop(int port, DropCause cause) { dropped_.emplace_back(port, cause); }

  void send(int port, Way way, Number number) override {
    if (--fuel_ <= 0) return;
    if (way == Way::receive && isGone(port / portsEach)) return drop(port, DropCause::receiverGone);
    if (port % portsEach == 0 && number.index() != 0) return drop(port, DropCause::type);
    const Handling handling = handlers_[{port, way}];
    if (handling != Handling::none && !handle(port, way, handling, number)) {
      return drop(port, DropCause::filter);
    }
    if (handling == Handling::take) return;
    const bool delivered = way == Way::receive && handling != Handling::none;
    if (!forward(port, way, number) && !delivered) drop(port, DropCause::noConnection);
  }

  // Returns whether there was a link to take.
  bool forward(int port, Way way, Number number) {
    bool connected = false;
    for (const Link& link : std::vector{links_}) {
      if (link.a != port && (link.b != port || link.kind == Act::passThrough)) continue;
      const int far = link.a + link.b - port;
      const bool through = link.kind == Act::passThrough;
      const bool internal = through || isChildOf(far, port);
      if (internal != (way == Way::receive)) continue;
      connected = true;
      if (std::ranges::count(links_, link.id, &Link::id) == 0) continue;
      const Way next = through || isChildOf(port, far) ? Way::send : Way::receive;
      link.delay ? arriveLater(far, next, number, *link.delay) : send(far, next, number);
    }
    return connected;
  }

  Time now_;
  int fuel_ = fuelPerEvent;
  int nextId_ = 0;
  std::multimap<Time, std::function<void()>> events_;
  std::vector<Link> links_;
  std::map<std::pair<int, Way>, Handling> handlers_;
  std::set<int> removed_;
  std::vector<std::pair<int, DropCause>> dropped_;
};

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

class SkerryPlayer final : public Player {
public:
  using Player::Player;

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
      top_.later.create(std::chrono::seconds{top_.later.count()},
                        [this, &step] { playAndProbe(step); });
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
