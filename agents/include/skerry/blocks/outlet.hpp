#pragma once

#include <skerry/blocks/flow.hpp>
#include <skerry/blocks/internal/storage.hpp>
#include <skerry/statistics.hpp>

namespace skerry::blocks {

/// An output port that can ask the inlets ahead whether they have room, and wait for them.
template <class T>
class Outlet final : public OutPort<T>, public Feed {
public:
  /// `owner` is an agent. `action` is its `onReady`, which runs after it has sent what it could of
  /// the items that it holds.
  Outlet(auto* owner, const Name& name, std::function<void()> action = {}, Counter* sent = nullptr)
      : OutPort<T>{owner, name},
        Feed{*static_cast<Agent*>(owner), *this, std::move(action)},
        sent_{sent} {}

  /// Sends without asking. If the block ahead is full, the item cannot wait.
  void send(T item) {
    if (sent_ != nullptr) sent_->add();
    retryIfFails([&] { this->sendInPlace(item); });
  }

  /// Sends the item if it can, and else holds it until its turn.
  void put(T item) {
    if (held_.size() == 0 && canSend()) return send(std::move(item));
    hold(std::move(item));
  }

  /// `put` in two steps, for items that must all be in place before the first one leaves.
  [[gnu::noinline]] void hold(T item) {
    noteHolding();
    held_.push(std::move(item));
  }
  void sendHeld() override {
    while (held_.size() != 0 && !isRemoved() && canSend()) send(held_.pop());
  }

  /// How many items it holds.
  [[nodiscard]] std::int64_t held() const { return static_cast<std::int64_t>(held_.size()); }
  void forEachHeld(const auto& visit) const { held_.forEach(visit); }

  /// Adds each item that it sends to `counter`.
  void countIn(Counter& counter) { sent_ = &counter; }

private:
  Counter* sent_;
  internal::Fifo<T> held_;
};

}  // namespace skerry::blocks
