#pragma once

#include <functional>
#include <skerry/simulation.hpp>

#include "islands/cluster.hpp"

// The two parts that a process can play in a run.

namespace skerry::detail {

/// Makes `simulation`, which has no agents yet, the first process's part of a run. It is then used
/// as any other. `cluster` must outlive it.
void lead(Simulation& simulation, Cluster& cluster);

/// Plays the part of any other process, and returns when the first one's simulation is destroyed.
/// `construct` makes the same top-level agents as the first process does. A fault in the model is
/// the first process's to report, so this throws only if a process is lost.
void serve(const Options& options, Cluster& cluster,
           const std::function<void(Simulation&)>& construct);

}  // namespace skerry::detail
