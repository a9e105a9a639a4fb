#pragma once

#include <skerry/blocks/delay.hpp>
#include <skerry/blocks/release.hpp>
#include <skerry/blocks/seize.hpp>

namespace skerry::blocks {

/// See `SeizeSettings` and `DelaySettings`.
template <class T>
struct ServiceSettings {
  std::vector<Need<T>> needs{};
  PerItem<Time, T> time{};
  QueueSettings<T> queue{};
  bool preempts = false;
  WhenPreempted whenPreempted = WhenPreempted::resume;
};

/// A `Seize`, a `Delay` and a `Release` behind ports of its own. They have the statistics.
template <class T>
class Service final : public Agent {
  static_assert(internal::hasDefaults<ServiceSettings<T>>);

public:
  Service(Agent* parent, const Name& name, ServiceSettings<T> settings)
      : Agent{parent, name},
        seize{this,
              "seize",
              {std::move(settings.needs), std::move(settings.queue), settings.preempts,
               settings.whenPreempted}},
        delay{this, "delay", {.time = forHeld(std::move(settings.time))}} {
    connect(in, seize.in);
    chain(seize, delay, release);
    connect(release.out, out);
    connect(seize.timeout, timeout);
    connect(seize.evicted, evicted);
    connect(seize.overflow, overflow);
    if (settings.whenPreempted == WhenPreempted::eject || isHolding<T>) {
      connect(delay.preempted, ejection_.emplace(this, "ejection").in);
      connect(ejection_->out, preempted);
    }
  }

  /// How many items wait or are being served.
  [[nodiscard]] std::int64_t size() const { return seize.size() + delay.size(); }

  InPort<T> in{this, "in"};
  OutPort<T> out{this, "out"};
  OptionalOutPort<T> timeout{this, "timeout"};
  OptionalOutPort<T> evicted{this, "evicted"};
  OptionalOutPort<T> overflow{this, "overflow"};
  OptionalOutPort<T> preempted{this, "preempted"};

  Seize<T> seize;
  Delay<Held<T>> delay;
  Release<T> release{this, "release"};

private:
  static PerItem<Time, Held<T>> forHeld(PerItem<Time, T> time) {
    if constexpr (isHolding<T>) {
      return time;
    } else {
      if (!time) return {};
      return [read = std::move(time)](const Held<T>& held, RandomStream& stream) {
        return read(held.item, stream);
      };
    }
  }

  std::optional<Release<T>> ejection_;
};

}  // namespace skerry::blocks
