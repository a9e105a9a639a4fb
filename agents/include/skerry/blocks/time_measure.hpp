#pragma once

#include <skerry/blocks/passage.hpp>
#include <skerry/histogram.hpp>

// The time between two points. The item carries the time of the first, so it may be copied,
// overtaken or sent to another island in between.

namespace skerry::blocks {

/// Writes the time into each item that passes.
template <class T>
class TimeMeasureStart final : public Passage<T> {
public:
  /// `stamp` is a pointer to a `Time` member of the item, or a function that gives a `Time&`.
  TimeMeasureStart(Agent* parent, const Name& name, std::function<Time&(T&)> stamp)
      : Passage<T>{parent, name, [this, stampOf = std::move(stamp)](T&& item) -> T {
                     stampOf(item) = this->now();
                     return std::move(item);
                   }} {}
};

/// Notes how long ago each item that passes was stamped.
template <class T>
class TimeMeasureEnd final : public Passage<T> {
public:
  TimeMeasureEnd(Agent* parent, const Name& name, std::function<Time(const T&)> stamp)
      : Passage<T>{parent, name, [this, stampOf = std::move(stamp)](T&& item) -> T {
                     time.add(this->now() - stampOf(item));
                     return std::move(item);
                   }} {}

  /// In seconds.
  Histogram time{this, "time"};
};

}  // namespace skerry::blocks
