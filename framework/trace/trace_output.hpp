#pragma once

#include <skerry/trace.hpp>

#include "excerpt.hpp"
#include "hop_trail.hpp"
#include "timeline.hpp"

namespace skerry::detail {

/// Joins the records of a whole model into steps and arrows, for the file and for the excerpt. It
/// remembers only the current event, and the messages that are on their way.
class TraceOutput {
public:
  TraceOutput(const std::string& file, const TraceOptions& options);

  void take(const TraceRecord& record);
  /// A run call is over.
  void pause();
  void close() { timeline_.close(); }

  [[nodiscard]] bool hasFailed() const { return file_.hasFailed(); }
  void throwIfFailed() const { file_.throwIfFailed(); }
  [[nodiscard]] const Excerpt& excerpt() const { return excerpt_; }
  [[nodiscard]] const std::vector<std::string>& unusedPaths() const { return unusedPaths_; }

private:
  /// A step, in both outputs.
  struct Mark {
    Excerpt::StepId step;
    Timeline::Slice slice;
  };
  struct HopNote {
    /// Of the hop or, if the filter has left that out, of the last that its message was shown at.
    std::optional<Mark> mark;
    bool isShown;
  };
  struct EventNote {
    Time time;
    std::uint32_t rank;
    Excerpt::StepId step;
  };

  void takeEvent(const TraceRecord& record);
  void takeHop(const TraceRecord& record);
  void takeEnd(const TraceRecord::Facts& end);
  void takePostOrDrop(const TraceRecord& record);
  void depart(Mark& from, Ticket ticket);
  Mark* markOf(HopNumber hop);
  std::optional<Excerpt::StepId> causeOf(const TraceRecord::Facts& facts);
  Mark show(const TraceRecord& record, const Excerpt::Origin& origin);

  TraceFile file_;
  Timeline timeline_;
  Excerpt excerpt_;
  std::vector<std::string> unusedPaths_;
  std::optional<EventNote> event_;
  HopTrail<HopNote> trail_;
  // Of the delayed messages that are under way, by the hash of their ticket. There may be millions,
  // and only the few that the excerpt shows need their step.
  boost::unordered_flat_map<std::uint64_t, Timeline::Arrow> flights_;
  boost::unordered_flat_map<Timeline::Arrow, Excerpt::StepId> departures_;
};

}  // namespace skerry::detail
