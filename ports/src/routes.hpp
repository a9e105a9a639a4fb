#pragma once

#include "wiring.hpp"

// Routes that are worked out when they are first used, and kept until the wiring changes near them.

namespace skerry::detail {

void resolve(End& end, Scheduler& scheduler);

/// For an end with no delay.
inline const Shortcut& shortcutOf(End& end, Scheduler& scheduler) {
  if (end.shortcut.epoch != scheduler.calls().routeEpoch) resolve(end, scheduler);
  return end.shortcut;
}

/// Gives `port` its `DirectRoute` or its way to a delayed connection, if it has one.
void findDirectRoute(PortBase& port, Scheduler& scheduler);

/// The wiring is changing at `stop`: no route that begins, ends or passes there holds any longer.
void forgetRoutesBy(Stop stop);

}  // namespace skerry::detail
