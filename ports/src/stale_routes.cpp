// How a change of the wiring reaches what has been worked out from it.

#include <skerry/wiring.hpp>

#include "connection.hpp"
#include "routes.hpp"

namespace skerry::detail {
namespace {

// Goes back along the ways to `stop`. Returns false if that takes more than `steps`.
bool forgetBackFrom(Stop stop, int& steps) {
  Wiring& wiring = *Wiring::of(*stop.port);
  ++wiring.changes;
  if (stop.direction == Direction::send) wiring.epoch = wiring.delayed.epoch = wiring.searched = 0;
  // What comes in by a connection goes on in the other direction than what leaves by it.
  const auto back = stop.direction == Direction::send ? Direction::receive : Direction::send;
  for (End* first : {Wiring::firstEnd(*stop.port, back), wiring.ends[Wiring::mute]}) {
    for (End* end = first; end != nullptr; end = end->next) {
      if (--steps < 0) return false;
      End& before = end->connection->otherEnd(*end);
      if (end->connection->delay() || before.list == Wiring::mute ||
          before.far.direction != stop.direction) {
        continue;
      }
      before.shortcut.epoch = 0;
      if (!forgetBackFrom({before.port, static_cast<Direction>(before.list)}, steps)) return false;
    }
  }
  return true;
}

}  // namespace

void forgetRoutesBy(Stop stop) {
  // Past this, it is cheaper to work every route out again when it is next used. It also ends the
  // walk round a ring.
  constexpr int mostSteps = 64;
  Scheduler& scheduler = *ModelTree::islandOfPart(*stop.port).scheduler;
  int steps = mostSteps;
  if (!scheduler.isRunning() || !forgetBackFrom(stop, steps))
    return scheduler.calls().forgetRoutes();
  ++scheduler.calls().wiringVersion;
}

}  // namespace skerry::detail

void skerry::WayWatch::watch(const AnyPort& port) {
  using namespace detail;
  *this = {};
  Scheduler& scheduler = *ModelTree::islandOfPart(port).scheduler;
  if (!scheduler.isRunning()) return;  // its island may yet move to another scheduler
  const Wiring* wiring = Wiring::of(port);
  epoch_ = wiring != nullptr ? &scheduler.calls().routeEpoch : &scheduler.calls().wiringVersion;
  if (wiring != nullptr) changes_ = &wiring->changes;
  seen_ = *epoch_ + *changes_;
}
