#pragma once

#include <skerry/blocks/queueing.hpp>

namespace skerry::blocks {

/// Keeps items until the next block can take them.
template <class T>
class Queue final : public internal::Queueing<T> {
  static_assert(internal::hasDefaults<QueueSettings<T>>);

public:
  Queue(Agent* parent, const Name& name, QueueSettings<T> settings = {})
      : internal::Queueing<T>{parent, name, std::move(settings)} {}

  Inlet<T> in{this, "in", [this](T&& item) { take(std::move(item)); }, this->inletSettings()};
  Outlet<T> out{this, "out", [this] { advance(); }, &this->left};

private:
  [[gnu::flatten]] void take(T&& item) {
    const auto terms = this->termsFor(item);
    const bool canSend = out.canSend();
    if (this->size() != 0 || !canSend) {
      return this->join(this->items().put(std::move(item)), terms, canSend || in.isAwaited());
    }
    this->entered.add();
    this->wait.add(Time{});
    out.send(std::move(item));
  }

  [[gnu::flatten]] void advance() override {
    while (this->size() != 0 && out.canSend() && !this->isRemoved()) {
      out.send(this->items().take(this->serveFront()));
    }
    in.notifyReady();
  }

  Feed& outlet() override { return out; }
};

}  // namespace skerry::blocks
