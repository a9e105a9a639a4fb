#pragma once

#include <skerry/detail/callback.hpp>
#include <skerry/event_originator.hpp>

namespace skerry {

/// An action with at most one pending occurrence: the base of `EventTimeout`, `EventRate` and
/// `EventCondition`. Calls made before the owner starts take effect at the start. A reset or
/// restart in the event's own action stands: nothing more is scheduled after it.
class Event : public EventOriginator {
public:
  /// Cancels the occurrence, and stops the event until the next restart.
  void reset();
  /// Cancels the occurrence and starts afresh, in the way of the event's kind.
  void restart();
  /// Cancels the occurrence and remembers the time that was left. In the event's own action it
  /// equals `reset()`.
  void suspend();
  /// Schedules the time that `suspend()` remembered, unless a reset or restart came between.
  void resume();

protected:
  Event(detail::AgentBase* owner, const Name& name, detail::Action action);

  /// Replaces the occurrence, and ends a reset or suspension.
  void restartAfter(Time delay) {
    if (!trySchedule(delay)) restartAnew(delay);
  }
  /// Whether it is neither reset, suspended nor in its own action.
  [[nodiscard]] bool isListening() const { return state_ == State::running && !firing_; }

private:
  friend class EventOriginator;

  enum class State : std::uint8_t { running, suspended, stopped };
  enum class AtStart : std::uint8_t { first, restart, asItStands };

  // Each kind says when it is due: infinity for not at all.
  virtual Time firstDelay() = 0;
  virtual Time restartDelay() = 0;
  virtual Time delayAfterFiring() = 0;
  /// Throws if `restart()` could never work.
  virtual void checkRestartable() const {}

  void onStart() final;
  void onFire() final {}  // the scheduler calls `act` instead, with no virtual call
  inline void act();
  void goOnAfterFailure();
  void restartAnew(Time delay);
  void scheduleNext();

  // It is running whenever its timer has an entry.
  State state_ : 2 = State::running;
  AtStart atStart_ : 2 = AtStart::first;
  bool firing_ = false;
  std::function<void()> action_;
  Time rest_ = Time::infinity();  // while suspended
};

}  // namespace skerry
