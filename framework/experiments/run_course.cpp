#include "run_course.hpp"

#include <fmt/core.h>

#include <skerry/detail/calendar.hpp>
#include <skerry/error.hpp>

namespace skerry::detail {

Time modelTimeOf(const Until& point, std::string_view option, const Options& options) {
  if (const auto* span = std::get_if<Time>(&point)) {
    if (*span < Time{})
      throw OptionError{fmt::format("{} {} is negative", option, span->toString())};
    return *span;
  }
  const Date& date = std::get<Date>(point);
  const Time time = Calendar{options.start, options.zone}.timeOf(date);
  if (time < Time{} || !time.isFinite()) {
    throw OptionError{fmt::format("{} {} is {} the start, {}; see --start", option, date.toString(),
                                  time < Time{} ? "before" : "more than 292 years after",
                                  options.start.toString())};
  }
  return time;
}

RunCourse::RunCourse(const Options& options, const Until& warmUp, const Until& until)
    : warmUp_{modelTimeOf(warmUp, "--warm-up", options)},
      end_{modelTimeOf(until, "--until", options)} {
  if (warmingUp_ && warmUp_ >= end_) {
    throw OptionError{fmt::format(
        "the warm-up of {} leaves nothing of a run until {}; --until counts from the start",
        warmUp_.toString(), end_.toString())};
  }
}

RunEnd RunCourse::run(Simulation& simulation, const std::function<RunEnd(Time)>& runUntil) {
  if (warmingUp_) {
    if (runUntil(warmUp_) == RunEnd::interrupted) return RunEnd::interrupted;
    simulation.resetStatistics();
    warmingUp_ = false;
  }
  const RunEnd end = simulation.isFinished() ? RunEnd::finished : runUntil(end_);
  if (end != RunEnd::interrupted && warmUp_ > Time{} && simulation.now() <= warmUp_) {
    throw Error{fmt::format("the run ended within its warm-up of {}, and has measured nothing",
                            warmUp_.toString())};
  }
  return end;
}

}  // namespace skerry::detail
