#pragma once

#include <limits>
#include <skerry/blocks/headcount.hpp>
#include <skerry/blocks/inlet.hpp>
#include <skerry/blocks/outlet.hpp>
#include <skerry/blocks/per_item.hpp>
#include <skerry/connect.hpp>

namespace skerry::blocks {

namespace internal {
/// A block asserts this of its settings. GCC 12 crashes if it first meets their defaults in the
/// initialiser of a member.
template <class Settings>
inline constexpr bool hasDefaults = requires { Settings{}; };

// The ends of a chain may be ports.
auto& outOf(auto& link) {
  if constexpr (requires { link.out; }) {
    return link.out;
  } else {
    return link;
  }
}
auto& inOf(auto& link) {
  if constexpr (requires { link.in; }) {
    return link.in;
  } else {
    return link;
  }
}
}  // namespace internal

/// A capacity or limit that is never reached.
inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// The base of the library's blocks. One of your own may use it, or be any other agent.
class Block : public Agent {
public:
  using Agent::Agent;

  /// How many items are inside.
  [[nodiscard]] virtual std::int64_t size() const { return 0; }

  /// The items that it has taken or made. Those that overflowed never entered.
  Counter entered{this, "entered"};
  /// Those that have left the usual way. Each `Exit` counts its own.
  Counter left{this, "left"};

protected:
  /// Throws an `Error` with this block's path and the model time.
  [[noreturn]] void refuse(std::string_view problem) const;
  /// Returns `value`, and refuses one below `least`. `what` is its name, as in "capacity".
  std::int64_t atLeast(std::int64_t least, std::int64_t value, std::string_view what) const {
    if (value < least) refuseBelow(least, value, what);
    return value;
  }
  Time notNegative(Time span, std::string_view what) const {
    if (span < Time{}) refuseNegative(span, what);
    return span;
  }

private:
  [[noreturn]] void refuseBelow(std::int64_t least, std::int64_t value,
                                std::string_view what) const;
  [[noreturn]] void refuseNegative(Time span, std::string_view what) const;
};

/// Connects each agent's `out` to the next one's `in`. The first and the last may be ports.
template <class First, class Second, class... Rest>
void chain(First& first, Second& second, Rest&... rest) {
  connect(internal::outOf(first), internal::inOf(second));
  if constexpr (sizeof...(rest) != 0) chain(second, rest...);
}

}  // namespace skerry::blocks
