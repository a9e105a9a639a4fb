#pragma once

#include <functional>
#include <skerry/parameter.hpp>
#include <skerry/random_stream.hpp>

namespace skerry::blocks {

namespace internal {
template <class Function, class Item>
concept ReadsItem = !std::is_null_pointer_v<Item> && std::invocable<Function&, const Item&>;

/// What C++ would turn into `true`, though it is no truth value: a lambda that captures nothing
/// too.
template <class T>
concept Pointing = std::is_member_pointer_v<T> ||
                   requires(T given) { requires std::is_pointer_v<decltype(+given)>; };
}  // namespace internal

/// A setting that is read once for each item. It is made from a value; from a pointer to a member
/// of the item; or from a function of nothing, of the item, of the block's `RandomStream&`, or of
/// the item and that stream.
template <class Value, class Item>
class PerItem {
public:
  PerItem() = default;

  template <class Given>
    requires(!std::same_as<Given, PerItem>)
  PerItem(Given given)
      : read_{[given = std::move(given)]([[maybe_unused]] const Item& item,
                                         [[maybe_unused]] RandomStream& random) mutable -> Value {
          if constexpr (std::invocable<Given&>) {
            return converted(given());
          } else if constexpr (std::invocable<Given&, const Item&, RandomStream&>) {
            return converted(given(item, random));
          } else if constexpr (internal::ReadsItem<Given, Item>) {
            return converted(std::invoke(given, item));
          } else if constexpr (std::invocable<Given&, RandomStream&>) {
            return converted(given(random));
          } else {
            return converted<internal::Pointing<Given>>(given);
          }
        }} {}

  template <class T>
  PerItem(const Parameter<T>&) {
    static_assert(std::is_void_v<T>,
                  "skerry: give the parameter's value, with a * before its name");
  }

  /// Whether it has been set.
  explicit operator bool() const { return static_cast<bool>(read_); }

  Value operator()(const Item& item, RandomStream& random) const { return read_(item, random); }

private:
  template <bool isPointing = false, class Result>
  static Value converted(Result&& result) {
    static_assert(
        std::is_convertible_v<Result, Value> &&
            !(std::is_integral_v<Value> && std::is_floating_point_v<std::decay_t<Result>>) &&
            !(std::is_same_v<Value, bool> && isPointing),
        "skerry: this setting has the wrong type, or is a function that takes neither the "
        "item (by const reference) nor a RandomStream&; a time needs its unit");
    return static_cast<Value>(std::forward<Result>(result));
  }

  std::function<Value(const Item&, RandomStream&)> read_;
};

/// The same where there is no item.
template <class Value>
using Drawn = PerItem<Value, std::nullptr_t>;

// Times for such settings, which each block draws from its own stream.

inline auto exponential(Time mean) {
  return [mean](RandomStream& random) { return random.exponential(mean); };
}
inline auto uniform(Time min, Time max) {
  return [min, max](RandomStream& random) { return random.uniform(min, max); };
}
inline auto triangular(Time min, Time mode, Time max) {
  return [min, mode, max](RandomStream& random) { return random.triangular(min, mode, max); };
}

}  // namespace skerry::blocks
