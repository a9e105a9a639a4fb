#pragma once

#include <optional>
#include <skerry/blocks/block.hpp>
#include <skerry/blocks/lease.hpp>
#include <skerry/dynamic_event.hpp>

namespace skerry::blocks {

template <class T>
struct DelaySettings {
  PerItem<Time, T> time{};
  /// How many items it holds at once, those that are done and held back included.
  std::int64_t capacity = unlimited;
  WhenFull whenFull = WhenFull::holdBack;
};

namespace internal {

/// The clocks of a `Delay`.
class DelayBase : public Block, protected Workplace {
public:
  /// The number of items inside.
  Headcount occupancy{this, "occupancy"};
  /// The mean occupancy as a share of the capacity. It is in the results if that is limited.
  [[nodiscard]] double utilisation() const;

protected:
  DelayBase(Agent* parent, const Name& name, bool hasTime, std::int64_t capacity);

  [[nodiscard]] std::int64_t capacity() const { return capacity_; }
  [[nodiscard]] std::int64_t running() const { return running_; }

  void start(Slot slot, Time time) {
    entered.add();
    ++running_;
    capacity_ == 1 ? soleClock_.start(slot, time) : startOneOfMany(slot, time);
  }
  void startInterruptible(Slot slot, Time time);

private:
  class Utilisation final : public Statistic {
  public:
    explicit Utilisation(DelayBase* delay) : Statistic{delay, "utilisation"}, delay_{delay} {}
    ~Utilisation() override { bequeath(); }

    [[nodiscard]] StatisticSummary summary() const override;
    void reset() override { delay_->occupancy.reset(); }

  private:
    DelayBase* delay_;
  };

  // For one item at a time, this costs less than a dynamic event.
  class SoleClock final : public EventOriginator {
  public:
    explicit SoleClock(DelayBase* delay) : EventOriginator{delay, "clock"} {}

    void start(Slot slot, Time time) {
      slot_ = slot;
      schedule(time);
    }

  private:
    void onFire() override { getAgent<DelayBase>().end(slot_, false); }

    Slot slot_ = 0;
  };

  struct Work {
    DynamicEvent<Slot>::Handle end;
    Time time;
    Time rest;
    int interruptions = 0;
    bool ejected = false;
  };

  void startOneOfMany(Slot slot, Time time);
  virtual void finishItem(Slot slot, bool ejected) = 0;
  void end(Slot slot, bool ejected) {
    --running_;
    finishItem(slot, ejected);
  }

  [[nodiscard]] bool canInterrupt(Slot slot) const final;
  void interrupt(Slot slot, WhenPreempted rule) final;
  void carryOn(Slot slot) final;

  std::int64_t capacity_;
  std::int64_t running_ = 0;
  SoleClock soleClock_{this};
  DynamicEvent<Slot> done_;
  std::vector<Work> work_;  // only for items that hold units
  std::optional<Utilisation> utilisation_;
};

template <class T>
struct PreemptionExit {
  explicit PreemptionExit(Agent* /*owner*/) {}
};

template <class T>
struct PreemptionExit<Holding<T>> {
  explicit PreemptionExit(Agent* owner) : preempted{owner, "preempted", "ejected"} {}

  Exit<Holding<T>> preempted;
};

}  // namespace internal

/// Keeps each item for a time. If items hold units it has the exit `preempted`, for those that are
/// ejected.
template <class T>
class Delay final : public internal::DelayBase, public internal::PreemptionExit<T> {
  static_assert(internal::hasDefaults<DelaySettings<T>>);

public:
  Delay(Agent* parent, const Name& name, DelaySettings<T> settings)
      : DelayBase{parent, name, static_cast<bool>(settings.time), settings.capacity},
        internal::PreemptionExit<T>{this},
        in{this,
           "in",
           [this](T&& item) { take(std::move(item)); },
           {[this] { return size() < capacity(); }, &overflow, settings.whenFull}},
        time_{std::move(settings.time)} {}

  [[nodiscard]] std::int64_t size() const override { return running() + out.held(); }
  /// Shows each item inside to `visit`, which must not send.
  void forEach(const auto& visit) const {
    out.forEachHeld(visit);
    items_.forEach(visit);
  }

  Exit<T> overflow{this, "overflow", "overflowed"};
  Inlet<T> in;
  Outlet<T> out{this, "out", [this] { refill(); }, &left};

private:
  [[gnu::flatten]] void take(T&& item) {
    const Time time = notNegative(time_(item, random()), "time");
    const internal::Slot slot = items_.put(std::move(item));
    if constexpr (isHolding<T>) {
      startInterruptible(slot, time);
      items_[slot].lease.beginWork(*this, slot);
    } else {
      start(slot, time);
    }
    occupancy.set(size());
  }

  [[gnu::flatten]] void finishItem(internal::Slot slot, [[maybe_unused]] bool ejected) override {
    if constexpr (isHolding<T>) {
      items_[slot].lease.endWork();
      if (ejected) {
        out.retryIfFails([&] { this->preempted.send(items_.take(slot)); });
        return refill();
      }
    }
    out.put(items_.take(slot));
    refill();
  }

  // An item that takes the place of another at once leaves the occupancy as it is.
  void refill() {
    out.retryIfFails([this] { in.notifyReady(); });
    occupancy.set(size());
  }

  PerItem<Time, T> time_;
  internal::Shelf<T> items_;
};

}  // namespace skerry::blocks
