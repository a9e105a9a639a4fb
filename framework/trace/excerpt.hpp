#pragma once

#include "trace_record.hpp"

namespace skerry::detail {

/// The first steps of a trace, for a sequence chart.
class Excerpt {
public:
  /// Counts all steps of the trace from 0.
  using StepId = std::size_t;

  enum class Outcome : std::uint8_t { unfinished, forwarded, delivered, dropped };

  /// What led to a step.
  struct Origin {
    /// The step that handed the same message on.
    std::optional<StepId> from;
    bool delayed = false;
    /// The event or the hop whose code made the message.
    std::optional<StepId> cause;
  };

  struct Step {
    RecordKind kind;
    std::size_t lifeline;
    std::string name;
    Time time;
    std::string text;
    Origin origin;
    StepId message;
    StepId route;
    Outcome outcome = Outcome::unfinished;
    std::optional<DropCause> drop;
    std::size_t underWay = 0;
  };

  StepId add(const TraceRecord& record, const Origin& origin);
  void noteEnd(StepId step, const TraceRecord::Facts& end);
  void noteDeparture(StepId step);

  [[nodiscard]] bool holds(StepId step) const { return step < steps_.size(); }
  [[nodiscard]] const std::vector<std::string>& lifelines() const { return lifelines_; }
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  /// With those for which it had no room.
  [[nodiscard]] std::size_t totalSteps() const { return total_; }

private:
  std::vector<std::string> lifelines_;
  std::vector<Step> steps_;
  std::size_t total_ = 0;
};

std::string toJson(const Excerpt& excerpt);

}  // namespace skerry::detail
