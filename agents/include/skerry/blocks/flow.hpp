#pragma once

#include <functional>
#include <memory>
#include <skerry/agent.hpp>
#include <skerry/wiring.hpp>
#include <vector>

// The protocol by which a full block holds back those before it. It does not depend on the type of
// the items; `Inlet` and `Outlet` add that.

namespace skerry {
class EventTimeout;
}

namespace skerry::blocks {

/// What a full block does.
enum class WhenFull : std::uint8_t {
  /// Senders wait. An item that cannot wait leaves by `overflow` if that is connected, and is an
  /// `Error` if not.
  holdBack,
  /// Nobody waits: every item leaves by `overflow`.
  turnAway,
  /// For a `Queue`, `Seize` or `Service`: it takes the item, and its last in line leaves by
  /// `evicted`.
  evict,
};

class Intake;

/// The sending side of the protocol.
class Feed {
public:
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  /// Whether every inlet that an item would reach with no delay can take one. If so, send at once
  /// or ask again. If not, this outlet stands in line, and its `onReady` runs at its turn.
  [[nodiscard]] bool canSend() {
    if (way_.hasChanged()) [[unlikely]] {
      lookAhead();
    }
    return waitingAt_ == nullptr && ask();
  }

  /// Sets what runs when it is worth asking again, in place of any earlier function.
  void onReady(std::function<void()> action) { onReady_ = std::move(action); }

  /// Makes it try again at this instant, after the current event. Call it when you have rewired
  /// the way of an outlet that is being held back.
  void retry();
  /// Runs `work`, and calls `retry` if that throws, so that the block takes up what it was doing if
  /// the model runs on.
  void retryIfFails(const auto& work) {
    try {
      work();
    } catch (...) {
      retry();
      throw;
    }
  }

protected:
  Feed(Agent& owner, const AnyPort& port, std::function<void()> action);
  virtual ~Feed();

  /// From now on, its turn begins with `sendHeld`.
  void noteHolding() { hasHeld_ = true; }
  [[nodiscard]] bool isRemoved() const { return agent_->isRemoved(); }

private:
  friend class Intake;

  /// Sends the items that the outlet itself holds.
  virtual void sendHeld() = 0;

  void lookAhead();
  inline bool ask();
  inline bool ask(Intake& target);
  bool askAll();
  void wake() {
    if (isRemoved()) return;
    if (hasHeld_) sendHeld();
    if (onReady_) onReady_();
    agent_->onChange();
  }
  inline void joinLine(Intake& intake);
  void leaveLine();

  const AnyPort* port_;
  WayWatch way_;
  Intake* waitingAt_ = nullptr;
  Intake* soleTarget_ = nullptr;
  std::vector<Intake*> targets_;
  Feed* ahead_ = nullptr;
  Feed* behind_ = nullptr;
  std::function<void()> onReady_;
  Agent* agent_;
  std::unique_ptr<EventTimeout> retry_;
  bool hasHeld_ = false;
};

/// The receiving side of the protocol.
class Intake {
public:
  Intake(const Intake&) = delete;
  Intake& operator=(const Intake&) = delete;

  /// Says that there may be room again. The senders that wait get one turn each, in the order in
  /// which they began to wait, for as long as there is room. They send inside this call.
  void notifyReady() {
    if (isAwaited()) invite();
  }
  /// Whether `notifyReady` has anything to do.
  [[nodiscard]] bool isAwaited() const { return first_ != nullptr && !inviting_; }

protected:
  Intake(Agent& owner, std::function<bool()> canTake, WhenFull whenFull, Feed* passesTo);
  ~Intake();

  /// An item has come. Returns whether there is room for it.
  bool noteArrival() {
    turn_ = nullptr;
    return hasRoom();
  }
  /// Throws unless an item that found no room may leave by `overflow`, which may be null.
  void checkWayOut(const AnyPort* overflow) const;

private:
  friend class Feed;

  [[nodiscard]] bool hasRoom() const { return !canTake_ || canTake_(); }
  bool isOpen() { return hasRoom() ? onward_ == nullptr || isOpenBeyond() : turnsAway_; }
  bool isOpenBeyond();
  void invite();
  void dismissLine();

  Feed* first_ = nullptr;
  Feed* last_ = nullptr;
  Feed* turn_ = nullptr;  // the one that may pass the line, until an item comes
  Feed* onward_;
  std::function<bool()> canTake_;
  Agent* agent_;
  bool turnsAway_;
  bool inviting_ = false;
  bool askingBeyond_ = false;
};

bool Feed::ask() {
  return soleTarget_ != nullptr ? ask(*soleTarget_) : targets_.empty() || askAll();
}

bool Feed::ask(Intake& target) {
  if ((target.first_ == nullptr || target.turn_ == this) && target.isOpen()) return true;
  joinLine(target);
  return false;
}

void Feed::joinLine(Intake& intake) {
  if (waitingAt_ != nullptr) return;  // the question came back to it round a ring
  waitingAt_ = &intake;
  ahead_ = std::exchange(intake.last_, this);
  (ahead_ != nullptr ? ahead_->behind_ : intake.first_) = this;
}

}  // namespace skerry::blocks
