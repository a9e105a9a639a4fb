#include "excerpt.hpp"

#include <algorithm>

#include "short_text.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t mostSteps = 2000;
constexpr std::size_t mostLifelines = 100;
constexpr std::size_t longestMessage = 200;

}  // namespace

Excerpt::StepId Excerpt::add(const TraceRecord& record, const Origin& origin) {
  const StepId id = total_++;
  if (id != steps_.size() || id == mostSteps) return id;
  const auto lifeline =
      static_cast<std::size_t>(std::ranges::find(lifelines_, record.agent()) - lifelines_.begin());
  if (lifeline == mostLifelines) return id;
  if (lifeline == lifelines_.size()) lifelines_.emplace_back(record.agent());

  Step step{.kind = record.facts.kind,
            .lifeline = lifeline,
            .name = std::string{record.name()},
            .time = record.facts.time,
            .text = shortened(record.text, longestMessage),
            .origin = origin,
            .message = id,
            .route = id};
  if (origin.from) {
    Step& before = steps_[*origin.from];
    step.message = before.message;
    step.route = before.route;
    if (origin.delayed) --before.underWay;
  } else if (origin.cause && steps_[*origin.cause].kind != RecordKind::event) {
    step.route = steps_[*origin.cause].route;
  }
  steps_.push_back(std::move(step));
  return id;
}

void Excerpt::noteEnd(StepId step, const TraceRecord::Facts& end) {
  if (!holds(step)) return;
  steps_[step].drop = end.drop;
  steps_[step].outcome = end.delivered ? Outcome::delivered : Outcome::forwarded;
  if (end.drop) steps_[step].outcome = Outcome::dropped;
}

void Excerpt::noteDeparture(StepId step) {
  if (holds(step)) ++steps_[step].underWay;
}

}  // namespace skerry::detail
