#include "lookahead.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "port_at.hpp"

namespace skerry::detail {
namespace {

struct Shortest {
  Time delay = Time::infinity();
  std::array<PortPlace, 2> places{};
  std::array<std::string, 2> paths;  // each known only in the process of its port

  // Of equal delays, every layout names the same connection.
  [[nodiscard]] bool isBefore(const Shortest& other) const {
    return std::tie(delay, places) < std::tie(other.delay, other.places);
  }
};

Shortest shortestOf(const Crossings& crossings, const IslandMap& islands) {
  const auto exists = [&](const Crossings::Half& half) {
    const std::size_t number = islands.numberOf(half.place.island);
    return number != IslandMap::unknown && islands.actors[number] != IslandMap::nowhere;
  };
  Shortest shortest;
  for (const auto& [halves, delay] : crossings.all) {
    const Shortest own{delay, {halves[0].place, halves[1].place}, {}};
    if (own.isBefore(shortest) && std::ranges::all_of(halves, exists)) shortest = own;
  }
  for (std::size_t end = 0; end < 2 && shortest.delay.isFinite(); ++end) {
    if (const auto* port = portAt(islands, shortest.places[end]))
      shortest.paths[end] = port->path();
  }
  return shortest;
}

}  // namespace

std::pair<Time, std::string> agreeOnLookahead(const Crossings& crossings, const IslandMap& islands,
                                              const Ranks& ranks) {
  const auto all = ranks.share(shortestOf(crossings, islands));
  Shortest shortest = std::ranges::min(all, &Shortest::isBefore);
  if (islands.addressLookahead != Time{} && islands.addressLookahead < shortest.delay) {
    return {islands.addressLookahead, "the option lookahead"};
  }
  if (!shortest.delay.isFinite()) return {shortest.delay, {}};
  for (const Shortest& other : all) {
    for (std::size_t end = 0; end < 2 && other.places == shortest.places; ++end) {
      if (!other.paths[end].empty()) shortest.paths[end] = other.paths[end];
    }
  }
  return {shortest.delay,
          fmt::format("the connection between {} and {}", shortest.paths[0], shortest.paths[1])};
}

std::string adviceOn(const RunSpread& spread, double seconds) {
  // With fewer cheap events than these for each actor, closing a window costs as much as they do.
  constexpr double enoughForThreads = 30;
  constexpr double enoughForProcesses = 3000;
  constexpr std::uint64_t fewWindows = 20;

  if (spread.actors.size() == 1 || spread.windows < fewWindows || !spread.lookahead.isFinite())
    return {};
  double events = 0;
  double waiting = 0;
  for (const auto& actor : spread.actors) {
    events += static_cast<double>(actor.events);
    waiting += actor.waitingSeconds;
  }
  const auto actors = static_cast<double>(spread.actors.size());
  const double each = events / static_cast<double>(spread.windows) / actors;
  const double enough = spread.actors.back().process == 0 ? enoughForThreads : enoughForProcesses;
  if (each >= enough || waiting < 0.4 * seconds * actors) return {};
  return fmt::format(
      "the lookahead of {} is too small for parallel work to pay: a window holds {:.1f} events for "
      "each scheduler actor, and should hold {}. It is set by {}; lengthen that delay, or put what "
      "talks so quickly into one island",
      spread.lookahead.toString(), each, enough, spread.lookaheadSource);
}

}  // namespace skerry::detail
