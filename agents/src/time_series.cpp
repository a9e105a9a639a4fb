#include <algorithm>
#include <skerry/error.hpp>
#include <skerry/time_series.hpp>

namespace skerry {

TimeSeries::TimeSeries(Agent* owner, const Name& name, const TimeSeriesSettings& settings)
    : Statistic{owner, name},
      agent_{owner},
      value_{settings.initial},
      resolution_{settings.resolution},
      mostPoints_{static_cast<std::size_t>(settings.mostPoints)} {
  checkFinite(value_);
  if (resolution_ <= Time{} || !resolution_.isFinite() || settings.mostPoints < 2) {
    throw Error{path(), owner->now(),
                "it needs a finite resolution of 1ns or more, and at least 2 points"};
  }
  reset();
}

void TimeSeries::Course::halve() {
  std::vector<StatisticSummary> merged((intervals.size() + 1) / 2,
                                       StatisticSummary{StatisticSummary::Kind::level});
  for (std::size_t i = 0; i < intervals.size(); ++i) merged[i / 2].merge(intervals[i]);
  intervals = std::move(merged);
  width = width * 2;
}

void TimeSeries::Course::extend(double value, Time until, std::size_t mostIntervals) {
  while (until - start > width * mostIntervals) halve();
  while (end < until) {
    if (end == start + (width * intervals.size()))
      intervals.emplace_back(StatisticSummary::Kind::level);
    const Time next = std::min(until, start + (width * intervals.size()));
    intervals.back().weigh(value, static_cast<double>((next - end).nanoseconds()));
    end = next;
  }
}

void TimeSeries::set(double value) {
  checkFinite(value);
  past_.extend(value_, agent_->now(), mostPoints_);
  value_ = value;
}

TimeSeries::Course TimeSeries::untilNow() const {
  Course course = past_;
  course.extend(value_, agent_->now(), mostPoints_);
  return course;
}

std::vector<SeriesPoint> TimeSeries::points() const {
  const StatisticSummary all = summary();
  return {all.series().begin(), all.series().end()};
}

StatisticSummary TimeSeries::summary() const {
  const Course course = untilNow();
  StatisticSummary all{StatisticSummary::Kind::level};
  std::vector<SeriesPoint> series;
  for (const StatisticSummary& interval : course.intervals) {
    series.push_back({course.start + (course.width * series.size()), interval.mean(),
                      interval.min(), interval.max()});
    all.merge(interval);
  }
  all.weigh(value_, 0);
  return all.with({.series = std::move(series)});
}

void TimeSeries::reset() {
  const Time now = agent_->now();
  past_ = {.start = now, .end = now, .width = resolution_};
}

}  // namespace skerry
