#pragma once

#include <skerry/detail/callback.hpp>
#include <skerry/detail/dynamic_event_base.hpp>
#include <tuple>
#include <vector>

namespace skerry {

/// An action with any number of pending occurrences, each of which has its own arguments, fires
/// once and is gone.
///
/// In a large model, an argument that has `void prefetchForEvent() const` may have it called a few
/// events ahead, to ask the cache for what the action will touch. It must change no result.
template <class... Args>
class DynamicEvent final : public detail::DynamicEventBase {
  static_assert((std::is_same_v<Args, std::decay_t<Args>> && ...),
                "skerry: a DynamicEvent keeps its arguments, so their types have no const or "
                "reference; use a pointer to refer to something");

  struct Pending;

public:
  /// Refers to one occurrence. It may be copied, and used at any later time: once the occurrence
  /// has fired or been cancelled, it is not active and its calls do nothing.
  class Handle : public detail::OccurrenceHandle {
  public:
    Handle() = default;

    /// The arguments, or null once the occurrence is gone.
    [[nodiscard]] std::tuple<Args...>* arguments() const {
      return target() != nullptr ? &static_cast<Pending*>(target())->arguments : nullptr;
    }

  private:
    friend DynamicEvent;
    explicit Handle(detail::DynamicOccurrence* occurrence) : OccurrenceHandle{occurrence} {}
  };

  template <class Function>
  DynamicEvent(detail::AgentBase* owner, const Name& name, Function action)
      : DynamicEventBase{owner, name} {
    if constexpr (std::invocable<Function&, Args&&...>) {
      action_ = detail::copyable(std::move(action));
    } else if constexpr (std::invocable<Function&, Args&...>) {
      action_ = detail::copyable([f = std::move(action)](Args&&... args) mutable { f(args...); });
    } else {
      static_assert(std::invocable<Function&, Args&&...>,
                    "skerry: the action of a DynamicEvent must take the event's argument types");
    }
    if (!action_) refuse("its action is empty; give it a function");
  }

  ~DynamicEvent() override { reset(); }

  /// Schedules an occurrence `delay` from now. An infinite delay schedules nothing.
  Handle create(Time delay, Args... args) {
    const Time at = dueAfter(delay);
    if (at == Time::infinity()) return {};
    auto* occurrence = pool().template create<Pending>(*this, std::move(args)...);
    adopt(*occurrence, at);
    return Handle{occurrence};
  }

  /// The pending occurrences in order of creation, suspended ones included.
  [[nodiscard]] std::vector<Handle> pending() const {
    std::vector<Handle> handles;
    handles.reserve(count());
    forEachOccurrence([&](detail::DynamicOccurrence& one) { handles.push_back(Handle{&one}); });
    return handles;
  }

private:
  struct Pending final : detail::DynamicOccurrence {
    explicit Pending(DynamicEvent& event, Args&&... args)
        : DynamicOccurrence{event}, arguments{std::move(args)...} {}

    void end(DynamicEventBase& base, bool fire) override {
      auto& event = static_cast<DynamicEvent&>(base);
      auto taken = std::move(arguments);
      event.pool().destroy(this);
      if (fire) std::apply(event.action_, std::move(taken));
    }

    void prefetchArguments() const override {
      [[maybe_unused]] const auto prefetch = [](const auto& argument) {
        if constexpr (requires { argument.prefetchForEvent(); }) argument.prefetchForEvent();
      };
      std::apply([&](const Args&... all) { (prefetch(all), ...); }, arguments);
    }

    std::tuple<Args...> arguments;
  };

  std::function<void(Args&&...)> action_;
};

}  // namespace skerry
