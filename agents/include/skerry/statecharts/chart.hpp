#pragma once

#include <skerry/agent.hpp>
#include <skerry/event_originator.hpp>
#include <skerry/wiring.hpp>
#include <vector>

namespace skerry::charts {

class State;
class Vertex;

/// A machine of nested states. Declare it first, then its states, then its transitions, all as
/// members of one agent. It enters its first state when the agent starts.
///
/// As an `EventOriginator` it stands for its queue of messages: it is active while one waits.
class Statechart final : public EventOriginator {
public:
  Statechart(Agent* owner, const Name& name) : EventOriginator{owner, name} {}

  /// Queues a message. Each is handled in an event of its own, at the current time and in the order
  /// received. One that no transition takes is a drop.
  void receive(Any message);

  /// The innermost active state; null before the start.
  [[nodiscard]] const State* current() const { return current_; }
  /// Whether it has reached a `Final` state at its top level.
  [[nodiscard]] bool isFinished() const;

private:
  friend class ChartStep;
  friend class Region;
  friend class Transition;
  friend class Vertex;
  template <class In, class Out, std::same_as<Statechart>... More>
  friend void connect(Port<In, Out>& port, Statechart& chart, More&... more);

  void checkUnstarted() const;
  void checkCanListenTo(const AnyPort& port) const;

  void onStart() override;
  void onFire() override;
  void onStop() override;

  std::uint32_t handled_ = 0;  // how many at the front of the inbox
  State* current_ = nullptr;
  State* lastEntered_ = nullptr;  // for a final state, the one that holds it
  Vertex* start_ = nullptr;
  std::vector<Any> inbox_;
};

/// Gives all that a port receives to one or more charts of the same agent, each of which gets a
/// copy. This becomes the port's `onReceive`, and is an `Error` if it has one already.
template <class In, class Out, std::same_as<Statechart>... More>
void connect(Port<In, Out>& port, Statechart& chart, More&... more) {
  chart.checkCanListenTo(port);
  (more.checkCanListenTo(port), ...);
  port.onReceive([&chart, &more...](In& message) {
    if constexpr (sizeof...(More) == 0) {
      chart.receive(std::move(message));
    } else {
      chart.receive(message);
      (more.receive(message), ...);
    }
  });
}

}  // namespace skerry::charts
