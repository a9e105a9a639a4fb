#pragma once

#include "wiring.hpp"

// Routes that are worked out once for each epoch of the wiring.

namespace skerry::detail {

void resolve(End& end, Scheduler& scheduler);

/// For an end with no delay.
inline const Shortcut& shortcutOf(End& end, Scheduler& scheduler) {
  if (end.shortcut.epoch != scheduler.calls().wiringEpoch) resolve(end, scheduler);
  return end.shortcut;
}

/// Gives `port` its `DirectRoute` or its way to a delayed connection, if it has one.
void findDirectRoute(PortBase& port, Scheduler& scheduler);

}  // namespace skerry::detail
