#include "trace_recorder.hpp"

#include <algorithm>
#include <skerry/detail/print.hpp>

#include "trace_filter.hpp"
#include "trace_output.hpp"

namespace skerry::detail {

TraceRecorder::TraceRecorder(Engine& engine, TraceOptions filter,
                             std::shared_ptr<TraceOutput> output)
    : Watcher{engine}, filter_{std::move(filter)}, output_{std::move(output)} {}

bool TraceRecorder::isAlone() const {
  return engine().actors().size() == 1 && engine().ranks().size() == 1;
}

bool TraceRecorder::isDue(const IslandState& island) const {
  const Time now = island.scheduler->now();
  return filter_.from <= now && now <= filter_.until;
}

bool TraceRecorder::shows(std::string_view path) const {
  return filter_.paths.empty() ||
         std::ranges::any_of(filter_.paths, [&](const auto& one) { return liesIn(path, one); });
}

const std::string& TraceRecorder::shownPath(const IslandState& island,
                                            const ModelElement& element) const {
  return notesOf(island).paths.get(element, [&] {
    std::string path = element.path();
    if (!shows(path)) path.clear();
    return path;
  });
}

void TraceRecorder::onEvent(const IslandState& island, Time /*time*/, const ModelElement* target) {
  if (!isDue(island)) return;
  // A message that arrives is shown by its hop.
  if (target == nullptr || dynamic_cast<const PortBase*>(target) != nullptr) return add(island, {});
  addStep(island, {}, *target);
}

void TraceRecorder::onHop(const IslandState& island, const Hop& hop) {
  if (!isDue(island)) return;
  addStep(island,
          {.kind = hop.direction == Direction::send ? RecordKind::send : RecordKind::receive,
           .number = hop.number,
           .from = hop.from,
           .during = hop.during,
           .ticket = hop.ticket},
          *hop.port, hop.message);
}

void TraceRecorder::onHopEnd(const IslandState& island, const HopEnd& end) {
  if (!isDue(island)) return;
  add(island, {{.kind = RecordKind::end,
                .delivered = end.delivered,
                .drop = end.drop,
                .number = end.number}});
}

void TraceRecorder::onDeparture(const IslandState& island, const Departure& departure) {
  if (!isDue(island)) return;
  if (departure.from != 0) {
    return add(
        island,
        {{.kind = RecordKind::departure, .from = departure.from, .ticket = departure.ticket}});
  }
  addStep(island,
          {.kind = RecordKind::post, .during = departure.during, .ticket = departure.ticket},
          *departure.sender, departure.message);
}

void TraceRecorder::onReceiverGone(const IslandState& island, Ticket ticket,
                                   const std::string& path) {
  if (!isDue(island)) return;
  constexpr HopNumber onlyHop = 1;  // of this event, so that any number will do
  add(island, {{.kind = RecordKind::receive, .number = onlyHop, .ticket = ticket},
               shows(path) ? path : std::string_view{}});
  onHopEnd(island, {onlyHop, nullptr, std::nullopt, DropCause::receiverGone, false});
}

void TraceRecorder::onDrop(const IslandState& island, const ModelElement& part, DropCause cause) {
  if (!isDue(island)) return;
  addStep(island,
          {.kind = RecordKind::drop, .drop = cause, .during = island.scheduler->calls().hop}, part);
}

void TraceRecorder::addStep(const IslandState& island, const TraceRecord::Facts& facts,
                            const ModelElement& element, MessageRef message) {
  const std::string& path = shownPath(island, element);
  const bool printed = !path.empty() && message.type != nullptr;
  add(island, {facts, path, printed ? textOf(message) : std::string{}});
}

void TraceRecorder::add(const IslandState& island, TraceRecord record) {
  record.facts.time = island.scheduler->now();
  record.facts.rank = island.rank;
  if (isAlone()) return pass(record);
  notesOf(island).records.add(record);
}

// To throw here would blame the model, or leave the other processes out of step.
void TraceRecorder::pass(const TraceRecord& record) {
  output_->take(record);
  if (output_->hasFailed() && !hasReported_ && !std::exchange(hasStoppedRun_, true)) {
    engine().interrupt();
  }
}

void TraceRecorder::collect() {
  if (isAlone()) return;
  std::vector<RecordSpool*> spools;
  forEachNotes([&](TraceNotes& notes) { spools.push_back(&notes.records); });
  Spools others = bringToFirst(spools);
  for (auto& entry : others) spools.push_back(&entry.second);
  if (output_) mergeRecords(spools, [this](const TraceRecord& record) { pass(record); });
  for (RecordSpool* spool : spools) spool->clear();
}

// A block of each spool at a time, so that no process holds more than that.
TraceRecorder::Spools TraceRecorder::bringToFirst(std::span<RecordSpool* const> own) const {
  const Ranks& ranks = engine().ranks();
  const auto toSend = own.first(output_ ? 0 : own.size());
  std::size_t blocks = 0;
  for (const RecordSpool* spool : toSend) blocks = std::max(blocks, spool->blockCount());
  Spools others;
  for (auto turns = std::ranges::max(ranks.share(blocks)); turns != 0; --turns) {
    std::vector<Cluster::Bytes> mine;
    for (RecordSpool* spool : toSend) {
      const RecordSpool::Block block = spool->takeBlock();
      mine.emplace_back(block.begin(), block.end());
    }
    const auto all = ranks.gather(std::move(mine));
    for (std::size_t rank = 1; rank < all.size(); ++rank) {
      for (std::size_t actor = 0; actor < all[rank].size(); ++actor)
        others[{rank, actor}].add(all[rank][actor]);
    }
  }
  return others;
}

void TraceRecorder::onRunEnd() {
  output_->pause();
  if (!output_->hasFailed() || std::exchange(hasReported_, true)) return;
  if (hasStoppedRun_) engine().takeInterrupt();
  output_->throwIfFailed();
}

}  // namespace skerry::detail
