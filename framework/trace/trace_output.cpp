#include "trace_output.hpp"

#include <skerry/detail/hash.hpp>

#include "trace_filter.hpp"

namespace skerry::detail {
namespace {

std::uint64_t hashOf(Ticket ticket) { return combineHash(mixBits(ticket.sender), ticket.sequence); }

template <class Map>
std::optional<typename Map::mapped_type> takeFrom(Map& map, std::uint64_t key) {
  const auto found = map.find(key);
  if (found == map.end()) return std::nullopt;
  const auto value = found->second;
  map.erase(found);
  return value;
}

}  // namespace

TraceOutput::TraceOutput(const std::string& file, const TraceOptions& options)
    : file_{file, options.overwrite, Timeline::ending},
      timeline_{file_, options.from},
      unusedPaths_{options.paths} {
  throwIfFailed();
}

void TraceOutput::take(const TraceRecord& record) {
  const TraceRecord::Facts& facts = record.facts;
  timeline_.moveTo(facts.time);
  if (facts.kind != RecordKind::end && facts.from == 0 && facts.during == 0) {
    trail_.backTo(0);
    timeline_.forgetSlices();
  }
  switch (facts.kind) {
    case RecordKind::event:
      return takeEvent(record);
    case RecordKind::send:
    case RecordKind::receive:
      return takeHop(record);
    case RecordKind::post:
    case RecordKind::drop:
      return takePostOrDrop(record);
    case RecordKind::end:
      return takeEnd(facts);
    case RecordKind::departure:
      if (Mark* from = markOf(facts.from); from != nullptr && facts.ticket)
        depart(*from, *facts.ticket);
      return;
  }
}

void TraceOutput::takeEvent(const TraceRecord& record) {
  event_.reset();
  if (record.isShown()) event_ = {record.facts.time, record.facts.rank, show(record, {}).step};
}

void TraceOutput::takeHop(const TraceRecord& record) {
  const TraceRecord::Facts& facts = record.facts;
  Excerpt::Origin origin{.delayed = facts.ticket.has_value()};
  std::optional<Timeline::Arrow> arrow;
  Mark* before = nullptr;
  if (facts.ticket) {
    arrow = takeFrom(flights_, hashOf(*facts.ticket));
    if (arrow) origin.from = takeFrom(departures_, *arrow);
  } else if (facts.from != 0) {
    before = markOf(facts.from);
  } else {
    origin.cause = causeOf(facts);
  }
  if (!record.isShown()) {
    return trail_.add(facts.number,
                      {before != nullptr ? std::optional{*before} : std::nullopt, false});
  }

  if (before != nullptr) {
    arrow = timeline_.beginArrow(before->slice);
    origin.from = before->step;
  }
  Mark mark = show(record, origin);
  if (arrow) timeline_.endArrow(*arrow, mark.slice);
  trail_.add(facts.number, {std::move(mark), true});
}

void TraceOutput::takeEnd(const TraceRecord::Facts& end) {
  const HopNote* hop = trail_.backTo(end.number);
  if (hop == nullptr || !hop->isShown || !hop->mark) return;
  excerpt_.noteEnd(hop->mark->step, end);
  if (end.drop) timeline_.addDrop(hop->mark->slice, *end.drop);
}

void TraceOutput::takePostOrDrop(const TraceRecord& record) {
  if (!record.isShown()) return;
  const TraceRecord::Facts& facts = record.facts;
  Mark mark = show(record, {.cause = causeOf(facts)});
  excerpt_.noteEnd(mark.step, facts);
  if (facts.ticket) depart(mark, *facts.ticket);
  if (facts.drop) timeline_.addDrop(mark.slice, *facts.drop);
}

void TraceOutput::depart(Mark& from, Ticket ticket) {
  excerpt_.noteDeparture(from.step);
  const Timeline::Arrow arrow = flights_[hashOf(ticket)] = timeline_.beginArrow(from.slice);
  if (excerpt_.holds(from.step)) departures_[arrow] = from.step;
}

TraceOutput::Mark* TraceOutput::markOf(HopNumber hop) {
  HopNote* note = trail_.backTo(hop);
  return note != nullptr && note->mark ? &*note->mark : nullptr;
}

std::optional<Excerpt::StepId> TraceOutput::causeOf(const TraceRecord::Facts& facts) {
  if (const Mark* hop = markOf(facts.during)) return hop->step;
  if (facts.during == 0 && event_ && event_->time == facts.time && event_->rank == facts.rank) {
    return event_->step;
  }
  return std::nullopt;
}

TraceOutput::Mark TraceOutput::show(const TraceRecord& record, const Excerpt::Origin& origin) {
  std::erase_if(unusedPaths_, [&](const std::string& path) { return liesIn(record.path, path); });
  const RecordKind kind = record.facts.kind;
  // Only the slice that gives the cause is of the category "drop", so that drops can be counted.
  return {
      excerpt_.add(record, origin),
      timeline_.add(record.agent(), toString(kind == RecordKind::drop ? RecordKind::receive : kind),
                    kind == RecordKind::post ? "to an address" : record.name(), record.text)};
}

void TraceOutput::pause() {
  event_.reset();
  timeline_.flush();
}

}  // namespace skerry::detail
