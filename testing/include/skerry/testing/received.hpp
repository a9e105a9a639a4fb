#pragma once

#include <gmock/gmock.h>

#include <skerry/testing/arrival_window.hpp>
#include <skerry/testing/printing.hpp>
#include <skerry/testing/probe.hpp>

namespace skerry {

namespace detail {

template <class Expected>
class ReceivedMatcher {
public:
  explicit ReceivedMatcher(Expected expected, ArrivalWindow window = {})
      : expected_(std::move(expected)), window_{window} {}

  [[nodiscard]] ReceivedMatcher at(Time time) const { return between(time, time); }
  /// Counted from the start of the model.
  [[nodiscard]] ReceivedMatcher within(Time time) const { return between({}, time); }
  /// Both are included.
  [[nodiscard]] ReceivedMatcher between(Time first, Time last) const {
    return ReceivedMatcher{expected_, {first, last}};
  }

  template <class Subject>
  operator testing::Matcher<Subject>() const {
    using Tested = std::remove_cvref_t<Subject>;
    static_assert(
        requires { &Tested::port; },
        "skerry: Received takes the Probe itself, not its port or its messages");
    using Message = typename decltype(Tested::port)::Received;
    const auto matcher = testing::MatcherCast<const Message&>(expected_);
    const std::string what = " a message" + window_.describe() + " that " +
                             testing::DescribeMatcher<const Message&>(matcher);
    return Check<Tested>{
        "has received" + what, "has not received" + what,
        [matcher, window = window_](const Tested& probe) {
          return window.search(
              probe.times(), [&](std::size_t i) { return matcher.Matches(probe.received()[i]); },
              [&](std::size_t i) { return testing::PrintToString<Message>(probe.received()[i]); });
        }};
  }

private:
  Expected expected_;
  ArrivalWindow window_;
};

}  // namespace detail

/// Matches a `Probe` that has received a message which equals or matches `expected`. Add
/// `.at(time)`, `.within(time)` or `.between(first, last)` to say when.
template <class Expected>
// NOLINTNEXTLINE(readability-identifier-naming): matchers are named like GoogleMock's
detail::ReceivedMatcher<Expected> Received(Expected expected) {
  return detail::ReceivedMatcher<Expected>{std::move(expected)};
}

/// Matches an `Any` whose value is a `T` that equals or matches `expected`.
template <class T>
// NOLINTNEXTLINE(readability-identifier-naming): matchers are named like GoogleMock's
detail::Check<Any> Holds(const testing::Matcher<const T&>& expected) {
  const std::string what = "a value of type " + detail::nameOf(typeid(T)) + " that " +
                           testing::DescribeMatcher<const T&>(expected);
  return {"holds " + what, "does not hold " + what, [expected](const Any& any) {
            const T* value = any.get<T>();
            return detail::Finding{value != nullptr && expected.Matches(*value),
                                   "whose type is " + any.typeName()};
          }};
}

}  // namespace skerry
