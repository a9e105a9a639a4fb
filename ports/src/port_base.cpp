#include <skerry/detail/port_handler.hpp>
#include <skerry/detail/posted_message.hpp>

#include "connection.hpp"
#include "delay_line.hpp"
#include "journey.hpp"
#include "routes.hpp"

namespace skerry::detail {
namespace {

// Returns false unless the port leads straight to a delayed connection, which has taken the
// message.
bool sendLater(PortBase& port, Scheduler& scheduler, void* message) {
  const Wiring* wiring = Wiring::of(port);
  const CallChain& calls = scheduler.calls();
  if (wiring == nullptr || wiring->delayed.epoch != calls.routeEpoch ||
      calls.depth >= calls.quickDepth) {
    return false;
  }
  End& end = *wiring->delayed.end;
  const Time at = end.connection->arrivalFrom(scheduler.now());
  if (at == Time::infinity()) return false;
  Connection::lineOf(end).put(
      Parcel::movedFrom({port.typeFor(Direction::send), message}, scheduler.pool()),
      ModelTree::islandOfPart(port), at);
  return true;
}

}  // namespace

PortBase::~PortBase() {
  if (!ModelTree::isStopped(*this)) leaveDirectory();
  if (wiringIfAny() == nullptr) return;
  ModelTree::bequeath(*this, drops());
  Connection::removeAll(*this);
  scheduler().pool().destroy(wiringIfAny());
}

std::size_t PortBase::connectionCount() const {
  return wiringIfAny() != nullptr ? wiringIfAny()->endCount : 0;
}

DropCounts PortBase::drops() const {
  const Wiring* wiring = wiringIfAny();
  return wiring != nullptr && wiring->drops ? *wiring->drops : DropCounts{};
}

void refuseNumber(const ModelElement& sender, const std::string& number) {
  ModelTree::refuse(sender, number + " does not fit the type of the message; widen that type");
}

[[gnu::noinline]] bool Wiring::takeCounted(void* message) const {
  const CallChain& calls = scheduler->calls();
  if (!isOpen(calls) || !calls.hasAmpleRoom(message) || !scheduler->isRunning() ||
      scheduler->isConstructing()) {
    return false;
  }
  ++*tally;
  PortBase::take(*this, message);
  return true;
}

// A long chain of sends has one frame for this and `dispatch`, and none for `takeCounted`.
[[gnu::always_inline]] inline void PortBase::travel(Direction direction, void* message) {
  Scheduler& running = scheduler();
  const bool isQuick = running.calls().isQuick(message);
  if (!isQuick) [[unlikely]] {
    refuseInConstructor(*this);
    if (!running.isRunning())
      return running.runFromOutside(*this, [&] { dispatch(direction, message); });
  }
  if (direction == Direction::send) {
    if (isQuick && sendLater(*this, running, message)) return;
    findDirectRoute(*this, running);
  }
  Journey{{this, direction}, {typeFor(direction), message}, 1}.go();
}

void PortBase::dispatch(Direction direction, void* message) {
  const Wiring* wiring = wiringIfAny();
  const bool isCounted =
      wiring != nullptr && wiring->tally != nullptr && direction == Direction::send;
  if (!isCounted || !wiring->takeCounted(message)) travel(direction, message);
}

void PortBase::goOn(Direction direction, Verdict verdict, void* message) {
  elementOwner().onChange();
  if (verdict == Verdict::taken) return;
  Journey{{this, direction}, {typeFor(direction), message}, 0}.goOn(verdict);
}

void PortBase::setHandler(Direction direction, PortHandler handler) {
  if (connectionCount() != 0) forgetRoutesBy({this, direction});
  const auto index = static_cast<std::size_t>(direction);
  if (direction == Direction::receive && !(onReceive_ && scheduler().isRunning())) {
    onReceive_ = std::move(handler);
    handledType_ = typeFor(direction);
    if (wiringIfAny() != nullptr) wiringIfAny()->handlers[index] = nullptr;
    return;
  }
  if (direction == Direction::receive) handledType_ = nullptr;
  auto old =
      std::exchange(wiring().handlers[index], std::make_shared<PortHandler>(std::move(handler)));
  if (old && scheduler().isRunning()) scheduler().lifecycle().retire(std::move(old));
}

Wiring& PortBase::wiring() {
  if (wiringIfAny() == nullptr) route_ = scheduler().pool().create<Wiring>();
  return *wiringIfAny();
}

// Its connections stay until it is destroyed, so that its agent can still say goodbye.
void PortBase::elementStop() {
  leaveDirectory();
  if (connectionCount() == 0) return;
  forgetRoutesBy({this, Direction::receive});
  forgetRoutesBy({this, Direction::send});
}

void PortBase::elementReport(RunResults& results) const {
  ModelTree::report(*this, drops(), results);
}

}  // namespace skerry::detail
