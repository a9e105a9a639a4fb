#pragma once

#include <skerry/blocks/block.hpp>
#include <skerry/ports.hpp>

namespace skerry::blocks {

/// Give one of `conditions`, `probabilities` and `choose`.
template <class T>
struct SelectOutputSettings {
  /// An item takes the exit of the first that holds. There is one more exit, for all other items.
  std::vector<PerItem<bool, T>> conditions{};
  /// One for each exit. They add up to 1.
  std::vector<double> probabilities{};
  /// The number of the item's exit, from 0 to `exits` - 1.
  PerItem<std::int64_t, T> choose{};
  std::int64_t exits = 0;
  WhenFull whenFull = WhenFull::holdBack;
};

namespace internal {

class SelectOutputBase : public Block {
protected:
  using Block::Block;

  /// Refuses settings that do not give one rule.
  [[nodiscard]] std::size_t countExits(std::size_t conditions,
                                       std::span<const double> probabilities, bool chooses,
                                       std::int64_t exits) const;
  /// Turns probabilities into their running sums, for `draw`.
  static void accumulate(std::vector<double>& probabilities);
  std::size_t draw(std::span<const double> sums);
};

}  // namespace internal

/// Sends each item by one of its `exits`, which it decides once. If the block there is full, the
/// item waits here, and this block is full meanwhile.
template <class T>
class SelectOutput final : public internal::SelectOutputBase {
  static_assert(internal::hasDefaults<SelectOutputSettings<T>>);

public:
  SelectOutput(Agent* parent, const Name& name, SelectOutputSettings<T> settings)
      : SelectOutputBase{parent, name},
        in{this,
           "in",
           [this](T&& item) {
             latest_ = &exits[decide(item)];
             entered.add();
             latest_->put(std::move(item));
           },
           {[this] { return size() == 0; }, &overflow, settings.whenFull}},
        exits{this, "exits",
              countExits(settings.conditions.size(), settings.probabilities,
                         static_cast<bool>(settings.choose), settings.exits)},
        settings_{std::move(settings)} {
    accumulate(settings_.probabilities);
    for (Outlet<T>& exit : exits) {
      exit.onReady([this] { in.notifyReady(); });
      exit.countIn(left);
    }
  }

  [[nodiscard]] std::int64_t size() const override {
    return latest_ != nullptr ? latest_->held() : 0;
  }

  Exit<T> overflow{this, "overflow", "overflowed"};
  Inlet<T> in;
  Ports<Outlet<T>> exits;

private:
  std::size_t decide(const T& item) {
    if (settings_.choose) {
      return static_cast<std::size_t>(atLeast(0, settings_.choose(item, random()), "chosen exit"));
    }
    if (!settings_.probabilities.empty()) return draw(settings_.probabilities);
    std::size_t exit = 0;
    while (exit + 1 < exits.size() && !settings_.conditions[exit](item, random())) ++exit;
    return exit;
  }

  SelectOutputSettings<T> settings_;
  Outlet<T>* latest_ = nullptr;
};

}  // namespace skerry::blocks
