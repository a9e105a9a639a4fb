#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <skerry/date.hpp>
#include <skerry/rate.hpp>
#include <skerry/time.hpp>
#include <utility>

namespace skerry {

/// How a type that is not a plain value crosses between islands: `encode` turns it into one that
/// is, and `decode` turns that back. Give the type these two members:
///
///     std::vector<int> encode() const;
///     static Route decode(std::vector<int> stops);
///
/// or, if it is not yours, specialise this template as for `Time` below. The hook is used in every
/// layout, even for a type that would need none.
template <class T>
struct Encoding {};

template <class T>
  requires requires(const T& value) {
    { T::decode(value.encode()) } -> std::same_as<T>;
  }
struct Encoding<T> {
  static auto encode(const T& value) { return value.encode(); }
  // NOLINTNEXTLINE(performance-unnecessary-value-param): another type may move from it
  static T decode(auto plain) { return T::decode(std::move(plain)); }
};

template <>
struct Encoding<Time> {
  static std::int64_t encode(Time time) { return time.nanoseconds(); }
  static Time decode(std::int64_t count) { return Time::fromNanoseconds(count); }
};

template <>
struct Encoding<Rate> {
  static double encode(Rate rate) { return rate.per<Seconds>(); }
  static Rate decode(double count) { return perSecond(count); }
};

template <>
struct Encoding<Date> {
  using Plain = std::pair<std::int32_t, std::int64_t>;

  static Plain encode(const Date& date) {
    const auto days = std::chrono::sys_days{date.calendarDay()}.time_since_epoch().count();
    return {static_cast<std::int32_t>(days), date.timeOfDay().count()};
  }
  static Date decode(Plain plain) {
    return Date{std::chrono::year{1970} / 1 / 1, std::chrono::nanoseconds{plain.second}} +
           CalendarDays{plain.first};
  }
};

template <class Rep, class Period>
struct Encoding<std::chrono::duration<Rep, Period>> {
  static Rep encode(std::chrono::duration<Rep, Period> span) { return span.count(); }
  static auto decode(Rep count) { return std::chrono::duration<Rep, Period>{count}; }
};

template <class Clock, class Duration>
struct Encoding<std::chrono::time_point<Clock, Duration>> {
  using Point = std::chrono::time_point<Clock, Duration>;

  static Duration encode(Point point) { return point.time_since_epoch(); }
  static Point decode(Duration span) { return Point{span}; }
};

}  // namespace skerry
