#pragma once

#include <skerry/blocks/flow.hpp>
#include <skerry/optional_port.hpp>
#include <skerry/statistics.hpp>

namespace skerry::blocks {

/// A counted way out for items that cannot wait, such as those whose time is up.
template <class T>
class Exit : public OptionalOutPort<T> {
public:
  /// The count is in the results under `counterName`.
  Exit(Agent* owner, const Name& name, const Name& counterName)
      : OptionalOutPort<T>{owner, name}, sent_{owner, counterName} {}

  void send(T item) {
    sent_.add();
    OutPort<T>::send(std::move(item));
  }

  [[nodiscard]] std::uint64_t count() const { return sent_.count(); }

private:
  Counter sent_;
};

template <class T>
struct InletSettings {
  /// Whether the block has room for one more item; with no function, it always has. When the answer
  /// may have turned to yes, the block calls `notifyReady()`.
  std::function<bool()> canTake{};
  Exit<T>* overflow = nullptr;
  WhenFull whenFull = WhenFull::holdBack;
  /// For a block that keeps nothing: the outlet by which each item leaves at once, declared before
  /// this inlet. Senders then wait for what lies beyond it. It takes that outlet's `onReady`.
  Feed* passesTo = nullptr;
};

/// An input port that outlets ask before they send.
template <class T>
class Inlet final : public InPort<T>, public Intake {
public:
  /// `take` gets each item for which there is room, as an rvalue.
  template <std::invocable<T&&> Take>
  Inlet(Agent* owner, const Name& name, Take take, InletSettings<T> settings = {})
      : InPort<T>{owner, name},
        Intake{*owner, std::move(settings.canTake), settings.whenFull, settings.passesTo},
        overflow_{settings.overflow} {
    // Two pointers fit into a `std::function`, which saves a cache miss.
    InPort<T>::onReceive([this, accept = std::move(take)](T& item) mutable {
      if (noteArrival()) [[likely]] {
        accept(std::move(item));
      } else {
        checkWayOut(overflow_);
        overflow_->send(std::move(item));
      }
    });
  }

  /// The block has its handler. To see or filter its items, use `onSend` of the port before it.
  template <class Handler>
  void onReceive(Handler) = delete;

private:
  Exit<T>* overflow_;
};

}  // namespace skerry::blocks
