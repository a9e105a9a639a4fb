#pragma once

#include <optional>
#include <skerry/blocks/block.hpp>
#include <skerry/blocks/schedule.hpp>
#include <skerry/event_originator.hpp>

namespace skerry::blocks {

/// Give at most one of `rate`, `interarrival` and `schedule`. With none, items come only by
/// `inject`.
template <class T>
struct SourceSettings {
  /// Of a Poisson process.
  std::optional<Rate> rate{};
  Drawn<Time> interarrival{};
  /// The rates of a Poisson process, which is sampled exactly.
  Schedule<Rate> schedule{};
  /// With `interarrival`: how long after its start the first arrival comes, if not after one gap.
  std::optional<Time> first{};
  /// The items in an arrival; 1 unless set.
  Drawn<std::int64_t> batch{};
  /// How many items its arrivals bring in all. Injected ones do not count.
  std::int64_t limit = unlimited;
  /// Makes an item; `T{}` unless set.
  Drawn<T> make{};
  /// Whether items wait here, without limit, while the next block is full.
  bool canWait = false;
};

namespace internal {

class ScheduleFollower;

/// When a source's items come.
class SourceBase : public Block {
public:
  ~SourceBase() override;

  /// Makes and sends that many items now.
  void inject(std::int64_t count = 1);

protected:
  struct Timing {
    std::optional<Rate> rate;
    Drawn<Time> interarrival;
    Schedule<Rate> schedule;
    std::optional<Time> first;
    Drawn<std::int64_t> batch;
    std::int64_t limit;
  };

  SourceBase(Agent* parent, const Name& name, Timing timing);

private:
  class Arrivals final : public EventOriginator {
  public:
    explicit Arrivals(SourceBase* source) : EventOriginator{source, "arrivals"} {}
    void scheduleNext();

  private:
    void onStart() override;
    void onFire() override;
  };

  virtual void emit() = 0;
  void checkRate(Rate rate) const;

  Timing timing_;  // its limit counts down, and its rate follows the schedule
  Arrivals arrivals_{this};
  std::unique_ptr<ScheduleFollower> follower_;
};

}  // namespace internal

/// Makes items.
template <class T>
class Source final : public internal::SourceBase {
  static_assert(internal::hasDefaults<SourceSettings<T>>);

public:
  Source(Agent* parent, const Name& name, SourceSettings<T> settings = {})
      : SourceBase{parent,
                   name,
                   {settings.rate, std::move(settings.interarrival), std::move(settings.schedule),
                    settings.first, std::move(settings.batch), settings.limit}},
        make_{std::move(settings.make)},
        canWait_{settings.canWait} {}

  /// Sends an item of yours now.
  void injectItem(T item) {
    entered.add();
    if (canWait_) return out.put(std::move(item));
    out.send(std::move(item));
  }

  [[nodiscard]] std::int64_t size() const override { return out.held(); }

  Outlet<T> out{this, "out", {}, &left};

private:
  [[gnu::flatten]] void emit() override {
    if (make_) return injectItem(make_(nullptr, random()));
    if constexpr (std::is_default_constructible_v<T>) {
      injectItem(T());
    } else {
      refuse("its items have no default constructor; give it `.make`");
    }
  }

  Drawn<T> make_;
  bool canWait_;
};

}  // namespace skerry::blocks
