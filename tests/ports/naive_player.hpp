#pragma once

#include <algorithm>
#include <set>

#include "wiring_script.hpp"

namespace skerry::test::random_wiring_test {

/// The forwarding rules, with plain recursion and nothing kept from one message to the next.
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

}  // namespace skerry::test::random_wiring_test
