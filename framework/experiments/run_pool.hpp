#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "stored_run.hpp"

namespace skerry::detail {

/// Numbered runs, and what to do with them.
struct PoolWork {
  std::uint64_t runs = 0;
  int jobs = 1;
  /// Is called on several threads at once. It gives nothing only if it was stopped.
  std::function<std::optional<StoredRun>(std::uint64_t number, const std::stop_token&)> perform;
  /// Gets the runs one at a time, in order and with no gap. Returns whether they are enough.
  std::function<bool(const StoredRun&)> deliver;
  std::stop_token stop;
};

/// What a pool leaves when it is stopped before it has delivered enough.
struct Unfinished {
  /// The first run that was not delivered.
  std::uint64_t gap = 0;
  /// Those after it that have finished.
  std::map<std::uint64_t, StoredRun> finished;
};

/// Does the work with an actor for each job, on a CAF pool of as many threads. If a function
/// throws, it stops the other runs and passes that on.
std::optional<Unfinished> runInPool(const PoolWork& work);

}  // namespace skerry::detail
