#pragma once

#include <cstdint>
#include <skerry/time.hpp>

/// The messages that `schedulerOf(simulation)` takes. It answers each request with a `Status`, or
/// with an error that has the text of what the model threw.
namespace skerry::drive {

/// Answered when the clock is at `time` or the model has finished, or when an interrupt, another
/// `RunUntil` or a `Stop` comes first. With infinity, it waits for input whenever no event is left.
struct RunUntil {
  Time time = Time::infinity();
};
/// Pauses, and runs one event.
struct Step {};
struct Pause {};
/// Goes on towards the time of the last `RunUntil` if that is still to come, or else without end.
struct Resume {};
struct AskTime {};
/// Ends the actor, and leaves the simulation to its owner.
struct Stop {};

struct Status {
  Time now;
  std::uint64_t events = 0;
  bool running = false;
  bool finished = false;
};

}  // namespace skerry::drive
