#pragma once

#include <skerry/read_set.hpp>
#include <skerry/statecharts/pseudostates.hpp>
#include <skerry/statecharts/state.hpp>
#include <skerry/statecharts/triggers.hpp>
#include <variant>

namespace skerry::charts {

/// A way from a state to another, which belongs to the agent of their chart. Taking it runs the
/// exit actions from the innermost state outwards, then its own action, then the entry actions
/// inwards. It always leaves `from` and enters `to`, even if one is, or holds, the other.
///
/// `isActive()` and `getRest()` tell whether and when its timeout or rate is due.
class Transition final : public EventOriginator {
  template <class T>
  using ActionAfter = TransitionAction<typename T::Message>;

public:
  template <Trigger T>
  Transition(const Name& name, State& from, Vertex& to, T trigger, ActionAfter<T> action = {})
      : Transition{name, {&from, &to}, std::move(trigger), {}, std::move(action.call)} {}
  template <Trigger T>
  Transition(const Name& name, State& from, Vertex& to, T trigger, If guard,
             ActionAfter<T> action = {})
      : Transition{name,
                   {&from, &to},
                   std::move(trigger),
                   std::move(guard.holds),
                   std::move(action.call)} {}

  /// An internal transition, which leaves no state and restarts no other transition. Its timeout or
  /// rate repeats; its condition triggers it again only after having been false.
  template <Trigger T>
  Transition(const Name& name, State& within, T trigger, ActionAfter<T> action = {})
      : Transition{name, {&within, nullptr}, std::move(trigger), {}, std::move(action.call)} {}
  template <Trigger T>
  Transition(const Name& name, State& within, T trigger, If guard, ActionAfter<T> action = {})
      : Transition{name,
                   {&within, nullptr},
                   std::move(trigger),
                   std::move(guard.holds),
                   std::move(action.call)} {}

  /// A way out of a branch.
  Transition(const Name& name, Branch& from, Vertex& to, If guard, TransitionAction<> action = {})
      : Transition{name, {&from, &to}, {}, std::move(guard.holds), std::move(action.call)} {}
  Transition(const Name& name, Branch& from, Vertex& to, Otherwise /*mark*/,
             TransitionAction<> action = {})
      : Transition{name, {&from, &to}, {}, {}, std::move(action.call)} {}

private:
  friend class ChartStep;

  using AnyTrigger = std::variant<std::monostate, After, AtRate, When, Completed, MessageTrigger>;
  struct Ends {
    Vertex* source;
    Vertex* target;  // null if it is internal
  };

  Transition(const Name& name, Ends ends, AnyTrigger trigger, CompactFunction<bool()> guard,
             CompactFunction<void(Any*)> action);
  void checkEnds() const;

  /// Its state has been entered.
  void arm();
  void disarm();
  /// Begins a wait, if its trigger is a timeout or a rate.
  void wait();
  /// It was triggered, and its state has not been left.
  void waitAgain();
  void noteCompletion();

  [[nodiscard]] bool isConditional() const { return std::holds_alternative<When>(trigger_); }
  /// Whether to try it before the chart comes to rest.
  [[nodiscard]] bool isImmediate() const { return ready_ || isConditional(); }
  /// Whether its guard holds, and its condition if it has one.
  bool isEnabled();
  bool guardHolds() { return !guard_ || guard_(); }
  bool takes(Any& message);
  Rate currentRate(AtRate& trigger);

  void onFire() override;
  void onOwnerChange() override;

  bool armed_ = false;
  bool ready_ = false;  // it is due within the current step
  bool spent_ = false;  // its condition has held ever since it was last taken
  Ends ends_;
  Transition* next_ = nullptr;  // with the same source
  AnyTrigger trigger_;
  CompactFunction<bool()> guard_;
  CompactFunction<void(Any*)> action_;
  ReadSet read_;
  RandomStream random_;
};

}  // namespace skerry::charts
