#pragma once

#include <map>
#include <memory_resource>
#include <skerry/blocks/internal/waiting_line.hpp>
#include <tuple>

namespace skerry::blocks::internal {

class Claim;

/// The claims that wait for the units of one pool, and those that hold them.
struct Roster {
  /// By falling priority, then victims first, and then by the start of the wait.
  using Waiting = std::pmr::multimap<std::tuple<double, bool, Time>, Claim*>;

  /// The first holder for which `test` is true, in the order in which they lose their units.
  Claim* findHolder(const auto& test) const {
    for (Slot slot = byWeakness.front(); slot != WaitingLine::none;
         slot = byWeakness.behind(slot)) {
      if (test(*holders[slot])) return holders[slot];
    }
    return nullptr;
  }

  std::pmr::unsynchronized_pool_resource memory;
  /// In order of service: one from each `Seize`, and victims.
  Waiting waiting{&memory};
  std::size_t waitingToPreempt = 0;

  Shelf<Claim*> holders;
  /// The lowest priority first, and among equals the one that was served last.
  WaitingLine byWeakness{/*ranked=*/true, /*newestFirst=*/true};
  /// Those that have just lost their units, and have yet to be interrupted.
  std::vector<Claim*> victims;
};

}  // namespace skerry::blocks::internal
