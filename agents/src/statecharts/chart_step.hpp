#pragma once

#include <exception>
#include <skerry/statecharts/transition.hpp>
#include <vector>

namespace skerry::charts {

/// One run to completion: a transition, and all that follow it with no delay.
///
/// An exception from an action does not cut it short, which would leave the chart between states.
/// The first one is thrown when the chart has come to rest.
class ChartStep {
public:
  explicit ChartStep(Statechart& chart) : chart_{&chart} {}

  void start();
  /// The transition's event is due.
  void fire(Transition& transition);
  void handle(Any& message);

private:
  template <class Work>
  void complete(Work first);
  template <class Work>
  void attempt(Work work);

  /// The first that passes of the active states' transitions, from the innermost state outwards.
  template <class Test>
  Transition* findInnermost(Test test) const;
  [[nodiscard]] Transition& firstAmongEquals(Transition& due) const;
  bool tryImmediate();
  bool tryToTake(Transition& transition);
  void take(Transition& transition, Any* message);
  Vertex* cross(Transition& transition, Any* message);

  void arriveAt(Vertex* vertex);
  Vertex* passThrough(Vertex& vertex);
  static Vertex* recall(const History& history);
  static Transition& wayOutOf(const Vertex& branch);

  void enterDownTo(State* state);
  void enter(State& state);
  void leave(State& state);

  void countHopFrom(const Vertex& vertex);

  Statechart* chart_;
  std::exception_ptr failure_;
  std::uint32_t hops_ = 0;
  std::vector<const Vertex*> lastHops_;  // kept only beyond the limit
};

}  // namespace skerry::charts
