#pragma once

#include <map>
#include <skerry/trace.hpp>

#include "element_cache.hpp"
#include "record_spool.hpp"
#include "watcher.hpp"

namespace skerry::detail {

struct TraceNotes {
  /// Empty for what the filter leaves out.
  ElementCache<std::string> paths;
  /// Those of the current round.
  RecordSpool records;
};

/// Makes the records of one process, and brings those of all to the first in one order.
class TraceRecorder final : public Watcher<TraceNotes> {
public:
  /// Only the first process has an `output`.
  TraceRecorder(Engine& engine, TraceOptions filter, std::shared_ptr<TraceOutput> output);

  /// Passes on the records that wait. Every process calls it.
  void collect();

  void onEvent(const IslandState& island, Time time, const ModelElement* target) override;
  void onHop(const IslandState& island, const Hop& hop) override;
  void onHopEnd(const IslandState& island, const HopEnd& end) override;
  void onDeparture(const IslandState& island, const Departure& departure) override;
  void onReceiverGone(const IslandState& island, Ticket ticket, const std::string& path) override;
  void onDrop(const IslandState& island, const ModelElement& part, DropCause cause) override;
  void onRoundEnd() override { collect(); }
  void onRunEnd() override;

private:
  [[nodiscard]] bool isAlone() const;
  [[nodiscard]] bool isDue(const IslandState& island) const;
  [[nodiscard]] bool shows(std::string_view path) const;
  const std::string& shownPath(const IslandState& island, const ModelElement& element) const;

  void addStep(const IslandState& island, const TraceRecord::Facts& facts,
               const ModelElement& element, MessageRef message = {});
  void add(const IslandState& island, TraceRecord record);
  void pass(const TraceRecord& record);
  /// By process and scheduler actor.
  using Spools = std::map<std::pair<std::size_t, std::size_t>, RecordSpool>;
  Spools bringToFirst(std::span<RecordSpool* const> own) const;

  TraceOptions filter_;
  std::shared_ptr<TraceOutput> output_;
  bool hasStoppedRun_ = false;
  bool hasReported_ = false;
};

}  // namespace skerry::detail
