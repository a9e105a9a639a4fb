#pragma once

#include <fmt/format.h>

#include <map>
#include <ostream>
#include <variant>

#include "support/small_agents.hpp"

// Scripts that wire a tree of agents, change it and send through it.

namespace skerry::test::random_wiring_test {

// Each agent has three ports, so port `p` belongs to agent `p / 3`. Its type is `int`, `Any` or
// `Number`, by `p % 3`.
using Number = std::variant<int, long>;
inline constexpr int portsEach = 3;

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

inline std::ostream& operator<<(std::ostream& out, const Step& step) {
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

}  // namespace skerry::test::random_wiring_test
