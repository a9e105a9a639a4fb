#pragma once

#include <skerry/blocks/block.hpp>

namespace skerry::blocks {

template <class T, class Copy>
struct SplitSettings {
  /// How many new items each one gives.
  PerItem<std::int64_t, T> copies = 1;
  /// Makes one from the original; a copy of it unless set.
  PerItem<Copy, T> make{};
  WhenFull whenFull = WhenFull::holdBack;
};

/// Sends each item on by `out`, and then new ones by `copies`. It is full until all have left.
/// `entered` counts the originals, and `left` all.
template <class T, class Copy = T>
class Split final : public Block {
  static_assert(internal::hasDefaults<SplitSettings<T, Copy>>);

public:
  Split(Agent* parent, const Name& name, SplitSettings<T, Copy> settings = {})
      : Block{parent, name},
        in{this,
           "in",
           [this](T&& item) { take(std::move(item)); },
           {[this] { return size() == 0; }, &overflow, settings.whenFull}},
        settings_{std::move(settings)} {
    if (settings_.make) return;
    if constexpr (std::is_convertible_v<const T&, Copy>) {
      settings_.make = [](const T& item) -> Copy { return item; };
    } else {
      refuse("its items cannot be copied; give it `.make`");
    }
  }

  [[nodiscard]] std::int64_t size() const override { return out.held() + copies.held(); }

  Exit<T> overflow{this, "overflow", "overflowed"};
  Inlet<T> in;
  Outlet<T> out{this, "out", [this] { in.notifyReady(); }, &left};
  Outlet<Copy> copies{this, "copies", [this] { in.notifyReady(); }, &left};

private:
  void take(T&& item) {
    auto count = atLeast(0, settings_.copies(item, random()), "number of copies");
    entered.add();
    copies.retryIfFails([&] {
      for (; count > 0; --count) copies.hold(settings_.make(item, random()));
      out.put(std::move(item));
    });
    copies.sendHeld();
    in.notifyReady();
  }

  SplitSettings<T, Copy> settings_;
};

}  // namespace skerry::blocks
