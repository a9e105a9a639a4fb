#pragma once

#include <bit>
#include <chrono>
#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <string>
#include <string_view>

namespace skerry {

using Seconds = std::chrono::duration<double>;
using Minutes = std::chrono::duration<double, std::ratio<60>>;
using Hours = std::chrono::duration<double, std::ratio<3600>>;
using Days = std::chrono::duration<double, std::ratio<86400>>;
using Weeks = std::chrono::duration<double, std::ratio<604800>>;

namespace detail {

template <class T>
concept Number = std::is_arithmetic_v<T>;

[[noreturn]] void refuseUndefinedTime();

}  // namespace detail

/// A span of model time, or an instant counted from the start: whole nanoseconds in 64 bits.
/// Conversions round to the nearest nanosecond, arithmetic saturates at infinity, and a result
/// that is not a number is an `Error`.
class Time {
public:
  constexpr Time() = default;

  template <class Rep, class Period>
  constexpr Time(std::chrono::duration<Rep, Period> span) {
    using Scale = std::ratio_divide<Period, std::nano>;
    if constexpr (std::is_integral_v<Rep> && Scale::den == 1) {
      *this = fromNanoseconds(Scale::num) * span.count();
    } else {
      const double near = static_cast<double>(span.count()) * Scale::num / Scale::den;
      *this = fitsDouble(near)
                  ? roundSmall(near)
                  : round(static_cast<long double>(span.count()) * Scale::num / Scale::den);
    }
  }

  static constexpr Time infinity() { return fromNanoseconds(end); }

  static constexpr Time fromNanoseconds(std::int64_t count) {
    Time time;
    time.count_ = count < -end ? -end : count;
    return time;
  }

  /// Reads "8h", "1.5 s", "1h30min" or "infinity". The units are ns, us, ms, s, min, h, d and w.
  static Time parse(std::string_view text);

  [[nodiscard]] constexpr std::int64_t nanoseconds() const { return count_; }
  [[nodiscard]] constexpr bool isFinite() const { return count_ != end && count_ != -end; }

  /// This time as a number of `Unit`s, as in `t.in<Minutes>()`.
  template <class Unit>
  [[nodiscard]] constexpr double in() const {
    using Scale = std::ratio_divide<typename Unit::period, std::nano>;
    return static_cast<double>(real<double>() * Scale::den / Scale::num);
  }

  /// The exact text that `parse` reads back, such as "1h30min".
  [[nodiscard]] std::string toString() const;

  friend constexpr bool operator==(Time, Time) = default;
  friend constexpr auto operator<=>(Time, Time) = default;

  friend constexpr Time operator-(Time time) { return fromNanoseconds(-time.count_); }
  friend constexpr Time operator+(Time a, Time b) {
    std::int64_t sum = 0;
    if (a.isFinite() && b.isFinite() && !__builtin_add_overflow(a.count_, b.count_, &sum)) {
      return fromNanoseconds(sum);
    }
    return round(a.real() + b.real());
  }
  friend constexpr Time operator-(Time a, Time b) { return a + -b; }

  template <detail::Number Factor>
  friend constexpr Time operator*(Time time, Factor factor) {
    if constexpr (std::is_integral_v<Factor>) {
      std::int64_t product = 0;
      if (time.isFinite() && !__builtin_mul_overflow(time.count_, +factor, &product)) {
        return fromNanoseconds(product);
      }
    } else if (const double near = time.real<double>() * static_cast<double>(factor);
               fitsDouble(near)) {
      return roundSmall(near);
    }
    return round(time.real() * static_cast<long double>(factor));
  }
  template <detail::Number Factor>
  friend constexpr Time operator*(Factor factor, Time time) {
    return time * factor;
  }
  template <detail::Number Divisor>
  friend constexpr Time operator/(Time time, Divisor divisor) {
    return round(time.real() / static_cast<long double>(divisor));
  }
  friend constexpr double operator/(Time a, Time b) { return a.real<double>() / b.real<double>(); }

  constexpr Time& operator+=(Time other) { return *this = *this + other; }
  constexpr Time& operator-=(Time other) { return *this = *this - other; }

  friend std::ostream& operator<<(std::ostream& out, Time time);

private:
  static constexpr std::int64_t end = std::numeric_limits<std::int64_t>::max();

  // Up to here a double is exact to an eighth of a nanosecond; beyond it we need a long double.
  static constexpr bool fitsDouble(double count) {
    // One comparison, since the bits of a negative number or a NaN are greater.
    return std::bit_cast<std::uint64_t>(count) < std::bit_cast<std::uint64_t>(0x1p50);
  }

  static constexpr Time roundSmall(double count) {
    Time time;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and llround is a slow call
    time.count_ = static_cast<std::int64_t>(count + 0.5);
    if (time.count_ < 0) __builtin_unreachable();  // spares callers their own test
    return time;
  }

  static constexpr Time round(long double count) {
    if (__builtin_isnan(count) != 0) detail::refuseUndefinedTime();
    const long double size = count < 0 ? -count : count;
    const std::int64_t whole = size >= end ? end : static_cast<std::int64_t>(size);
    const std::int64_t nearest = whole + (whole != end && size - whole >= 0.5L ? 1 : 0);
    return fromNanoseconds(count < 0 ? -nearest : nearest);
  }

  template <class Real = long double>
  [[nodiscard]] constexpr Real real() const {
    if (isFinite()) return static_cast<Real>(count_);
    return count_ < 0 ? -std::numeric_limits<Real>::infinity()
                      : std::numeric_limits<Real>::infinity();
  }

  std::int64_t count_ = 0;
};

namespace detail {

/// `now + delay` with no check, which holds if `endsInTime` does.
constexpr Time plainSum(Time now, Time delay) {
  return std::bit_cast<Time>(std::bit_cast<std::uint64_t>(now) +
                             std::bit_cast<std::uint64_t>(delay));
}

/// Whether `delay` is not negative, and ends at a finite time. `now` is not negative.
constexpr bool endsInTime(Time now, Time delay) {
  const std::uint64_t beyond = std::bit_cast<std::uint64_t>(plainSum(now, delay)) + 1;
  return delay >= Time{} && static_cast<std::int64_t>(beyond) >= 0;
}

/// `now + delay` where neither is negative, which is quicker to check.
constexpr Time later(Time now, Time delay) {
  if (endsInTime(now, delay)) [[likely]] {
    return plainSum(now, delay);
  }
  return Time::infinity();
}

}  // namespace detail

}  // namespace skerry
