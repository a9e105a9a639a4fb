#pragma once

#include "census_notes.hpp"
#include "watcher.hpp"

namespace skerry::detail {

/// Counts what happens in one process.
class CensusTaker final : public Watcher<CensusNotes> {
public:
  explicit CensusTaker(Engine& observed) : Watcher{observed, Interest::counts} {}

  /// The counts, and what the model is made of now. Every process calls it, between run calls, and
  /// the first gets those of all.
  [[nodiscard]] Census take() const;

  void onEvent(const IslandState& island, Time time, const ModelElement* target) override;
  void onHop(const IslandState& island, const Hop& hop) override;
  void onHopEnd(const IslandState& island, const HopEnd& end) override;
  void onDeparture(const IslandState& island, const Departure& departure) override;
  void onReceiverGone(const IslandState& island, Ticket ticket, const std::string& path) override;
  void onDrop(const IslandState& island, const ModelElement& part, DropCause cause) override;
  std::uint64_t* tallyFor(const IslandState& island, std::span<const Stop> stops) override;
  Fate fateOf(const IslandState& island, const Passage& passage) override;
};

}  // namespace skerry::detail
