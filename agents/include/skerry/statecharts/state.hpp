#pragma once

#include <skerry/statecharts/compact_function.hpp>
#include <skerry/statecharts/vertex.hpp>
#include <skerry/statistics.hpp>

namespace skerry::charts {

/// What a state does when it is entered and left, as in `{.entry = [this] { ... }}`.
struct StateActions {
  // NOLINTBEGIN(readability-redundant-member-init): -Wextra warns of one that a model leaves out
  CompactFunction<void()> entry{};
  CompactFunction<void()> exit{};
  // NOLINTEND(readability-redundant-member-init)
};

/// A state of a chart, which may hold others. Of those, the first declared is entered by default.
///
/// It is also a statistic: a level that is 1 while it is active, so that its mean is the share of
/// the time spent in it.
class State : public Statistic, public Vertex {
public:
  State(Region region, const Name& name, StateActions actions = {})
      : State{region, name, std::move(actions), Kind::state} {}
  ~State() override { bequeath(); }

  /// Whether the chart is in it, or in a state inside it. That includes its entry and exit actions.
  [[nodiscard]] bool isActive() const { return active_; }
  /// The total time in it, since its construction or `reset()`.
  [[nodiscard]] Time timeSpent() const { return active_ ? spent_ + now() : spent_; }

  [[nodiscard]] StatisticSummary summary() const final;
  /// Forgets the time spent so far. The chart stays where it is.
  void reset() final;

protected:
  State(Region region, const Name& name, StateActions actions, Kind kind);

private:
  friend class ChartStep;
  friend class Region;

  [[nodiscard]] Time now() const { return chart().getAgent().now(); }

  bool active_ = false;
  Time spent_;  // while it is active, less the time of its entry
  Vertex* start_ = nullptr;
  State* remembered_ = nullptr;  // while none inside it is active: the last, at any depth
  StateActions actions_;
  Time since_;
};

/// A state that has no transitions and holds no others. At the top level it ends the chart; inside
/// a state it triggers that state's `Completed` transitions.
class Final final : public State {
public:
  Final(Region region, const Name& name, StateActions actions = {})
      : State{region, name, std::move(actions), Kind::final} {}
};

}  // namespace skerry::charts
