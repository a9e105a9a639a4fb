#pragma once

#include <skerry/blocks/block.hpp>
#include <skerry/blocks/internal/waiting_line.hpp>
#include <skerry/dynamic_event.hpp>

// What `Queue` and `Seize` have in common.

namespace skerry::blocks {

/// Which goes first among items of equal priority: the oldest, or the newest.
enum class Discipline : std::uint8_t { fifo, lifo };

template <class T>
struct QueueSettings {
  Discipline discipline = Discipline::fifo;
  /// Higher goes first.
  PerItem<double, T> priority{};
  /// With `WhenFull::evict` it may be 0, so that nobody waits.
  std::int64_t capacity = unlimited;
  WhenFull whenFull = WhenFull::holdBack;
  /// How long an item waits before it leaves by `timeout`. If it can go on at that very instant, it
  /// does.
  PerItem<Time, T> timeout{};
};

namespace internal {

class QueueBase : public Block {
public:
  [[nodiscard]] std::int64_t size() const final { return line_.size(); }

  Headcount length{this, "length"};
  /// Of the items that have left by `out`.
  Tally wait{this, "wait"};

protected:
  struct Terms {
    double priority = 0;
    Time patience = Time::infinity();
  };
  enum class Expulsion : std::uint8_t { timeout, eviction };

  QueueBase(Agent* parent, const Name& name, Discipline discipline, bool ranked,
            std::int64_t capacity, WhenFull whenFull);

  /// Empty if it always has room.
  std::function<bool()> roomTest();
  void check(const Terms& terms) const;
  /// Puts an item in line, lets the line advance, and evicts if it is still too long. The length is
  /// noted only then, so that an item which never had to wait does not count for the maximum.
  void join(Slot slot, const Terms& terms, bool mayAdvance = true) {
    entered.add();
    line_.add(slot, now(), terms.priority);
    if (terms.patience != Time::infinity()) setDeadline(slot, terms.patience);
    if (mayAdvance) advance();
    if (line_.size() > capacity_) evict();
    length.set(line_.size());
  }
  /// Takes the first out of line, to be served.
  Slot serveFront() {
    const Slot slot = line_.front();
    wait.add(Time::fromNanoseconds(now().nanoseconds() - remove(slot).nanoseconds()));
    return slot;
  }
  [[nodiscard]] const WaitingLine& line() const { return line_; }

private:
  /// The line has changed, or the way out is free: sends what can go, and invites senders.
  virtual void advance() = 0;
  /// The one whose turn calls `advance`.
  virtual Feed& outlet() = 0;
  /// Sends an item that is no longer in line.
  virtual void expel(Slot slot, Expulsion cause) = 0;
  virtual void prefetchItem(Slot slot) const = 0;

  // It holds its own handle, so that a timeout in a long line touches less memory.
  struct Deadline;
  using Patience = DynamicEvent<Deadline>;
  struct Deadline {
    void prefetchForEvent() const { queue->expectTimeout(slot); }

    QueueBase* queue;
    Slot slot;
    Patience::Handle handle;
  };

  void setDeadline(Slot slot, Time patience);
  void clearDeadline(Slot slot);
  void expectTimeout(Slot slot);
  void timeOut(Slot slot);
  void evict();
  Time remove(Slot slot) {
    if (!deadlines_.empty()) clearDeadline(slot);
    return leaveLine(slot);
  }
  Time leaveLine(Slot slot) {
    const Time since = line_.remove(slot);
    if (line_.size() < length.value()) length.set(line_.size());
    return since;
  }

  WaitingLine line_;
  std::int64_t capacity_;
  bool evicts_;
  Patience patience_;
  std::vector<Deadline*> deadlines_;
};

template <class T>
class Queueing : public QueueBase {
public:
  /// Shows each item to `visit`, which must not send, in order of service.
  void forEach(const auto& visit) const {
    for (Slot slot = line().front(); slot != WaitingLine::none; slot = line().behind(slot)) {
      visit(items_[slot]);
    }
  }

  Exit<T> timeout{this, "timeout", "timedOut"};
  Exit<T> evicted{this, "evicted", "evictions"};
  Exit<T> overflow{this, "overflow", "overflowed"};

protected:
  Queueing(Agent* parent, const Name& name, QueueSettings<T> settings)
      : QueueBase{parent,
                  name,
                  settings.discipline,
                  static_cast<bool>(settings.priority),
                  settings.capacity,
                  settings.whenFull},
        settings_{std::move(settings)} {}

  InletSettings<T> inletSettings() {
    return {roomTest(), &overflow,
            settings_.whenFull == WhenFull::evict ? WhenFull::holdBack : settings_.whenFull};
  }

  Terms termsFor(const T& item) {
    Terms terms;
    if (!settings_.priority && !settings_.timeout) return terms;
    if (settings_.priority) terms.priority = settings_.priority(item, random());
    if (settings_.timeout) terms.patience = settings_.timeout(item, random());
    check(terms);
    return terms;
  }

  Shelf<T>& items() { return items_; }

  void expel(Slot slot, Expulsion cause) override {
    (cause == Expulsion::timeout ? timeout : evicted).send(items_.take(slot));
  }

private:
  void prefetchItem(Slot slot) const final { items_.prefetch(slot); }

  QueueSettings<T> settings_;
  Shelf<T> items_;
};

}  // namespace internal
}  // namespace skerry::blocks
