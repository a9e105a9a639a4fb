#pragma once

#include <skerry/blocks/block.hpp>

namespace skerry::blocks {

/// Takes every item, and destroys it.
template <class T>
class Sink final : public Block {
public:
  /// `action` sees each item first, and may move from it.
  Sink(Agent* parent, const Name& name, std::function<void(T&)> action = {})
      : Block{parent, name}, action_{std::move(action)} {
    in.onReceive([this](T& item) {
      entered.add();
      left.add();
      if (action_) action_(item);
    });
  }

  InPort<T> in{this, "in"};

private:
  std::function<void(T&)> action_;
};

}  // namespace skerry::blocks
