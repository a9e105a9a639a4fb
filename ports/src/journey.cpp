#include "journey.hpp"

#include <fmt/core.h>

#include <skerry/any.hpp>
#include <skerry/detail/island_mail.hpp>

#include "connection.hpp"
#include "delay_line.hpp"
#include "routes.hpp"

namespace skerry::detail {
namespace {

struct HopCount {
  HopNumber last = 0;
};

// The first end from `end` on that was there at `version`, and still is.
End* standing(End* end, std::uint64_t version) {
  while (end != nullptr && !end->connection->standsSince(version)) end = end->next;
  return end;
}

PortPlace farPlaceOf(const End& end) {
  return end.far.port != nullptr ? end.far.port->place() : end.connection->abroad();
}

}  // namespace

Journey::Journey(Stop stop, MessageRef message, std::uint32_t sends, const Origin& origin)
    : scheduler_{ModelTree::islandOfPart(*stop.port).scheduler},
      calls_{&scheduler_->calls()},
      stop_{stop},
      message_{message},
      link_{stop.port, stop.port, calls_->top},
      outerDepth_{calls_->depth},
      observed_{scheduler_->isObserved()},
      origin_{origin},
      outerHop_{calls_->hop} {
  if (calls_->depth + sends > calls_->limit || !calls_->hasStackRoom()) refuseLoop();
  calls_->top = &link_;
  calls_->depth += sends;
}

Journey::~Journey() {
  calls_->top = link_.outer;
  calls_->depth = outerDepth_;
  calls_->hop = outerHop_;
}

// Filters and handles the message at the current stop. Returns whether it goes on.
bool Journey::enter() {
  PortBase& port = *stop_.port;
  AgentBase& owner = *ModelTree::ownerOf(port);
  verdict_.reset();
  if (!ModelTree::hasBegun(owner)) [[unlikely]] {
    scheduler_->lifecycle().startNow(owner);
  }
  if (observed_) [[unlikely]] {
    beginHop();
  }
  if (stop_.direction == Direction::receive && ModelTree::isStopped(port)) {
    return endHop(DropCause::receiverGone);
  }
  const PortHandler* handler = Wiring::handlerOf(port, stop_.direction);
  const MessageType* type = port.typeFor(stop_.direction);
  if (type != message_.type && (handler != nullptr || type != messageType<Any>())) {
    if (type == nullptr || !type->accepts(message_)) return endHop(DropCause::type);
    owned_ = Parcel::converted(message_, *type, scheduler_->pool());
    message_ = owned_->message();
  }
  if (handler == nullptr) return true;
  const Verdict verdict = scheduler_->runAs(port, [&] { return (*handler)(message_.object); });
  if (const Wiring* wiring = Wiring::of(port); wiring == nullptr || !wiring->isTap)
    owner.onChange();
  return survives(verdict);
}

bool Journey::survives(Verdict verdict) {
  verdict_ = verdict;
  if (verdict == Verdict::passed) return true;
  return verdict == Verdict::stopped ? endHop(DropCause::filter) : endHop({}, true);
}

// Forwards the message from the current stop. Returns true if this journey has a next stop.
bool Journey::leave() {
  End* end = Wiring::firstEnd(stop_);
  if (end == nullptr) {
    return verdict_ && stop_.direction == Direction::receive ? endHop({}, true)
                                                             : endHop(DropCause::noConnection);
  }
  endHop({});
  if (end->next != nullptr) end = isCopyable(message_) ? branchOut(end) : onlyReceiver(end);
  if (end == nullptr || (observed_ && !meetsFate(*end))) return false;
  if (end->connection->delay()) {
    delay(*end, false, {});
    return false;
  }
  const Shortcut& next = shortcutOf(*end, *scheduler_);
  stop_ = next.stop;
  link_.reached = stop_.port;
  origin_ = {hop_, std::nullopt};
  if (calls_->depth + next.sends > calls_->limit) refuseLoop();
  calls_->depth += next.sends;
  return true;
}

// Sends copies along all ends but the last, which it returns unless that has gone meanwhile.
End* Journey::branchOut(End* end) {
  const std::uint64_t version = calls_->wiringVersion;
  for (; end != nullptr && standing(end->next, version) != nullptr;
       end = standing(end->next, version)) {
    if (!observed_ || meetsFate(*end)) sendCopy(*end);
  }
  return end;
}

void Journey::sendCopy(End& end, Time extraDelay) {
  if (end.connection->delay() || extraDelay != Time{}) return delay(end, true, extraDelay);
  const Parcel::Owned copy = Parcel::copyOf(message_, scheduler_->pool());
  const Shortcut& next = shortcutOf(end, *scheduler_);
  if (next.handler != nullptr && message_.type == next.stop.port->typeFor(next.stop.direction) &&
      next.sends == 0 && calls_->depth < calls_->quickDepth) {
    return scheduler_->runAs(*next.stop.port,
                             [&] { Wiring::handle(next, copy->message().object); });
  }
  Journey{next.stop, copy->message(), next.sends, {hop_, std::nullopt}}.go();
}

// A move-only message takes the one end whose port lets it in; the others drop it.
End* Journey::onlyReceiver(End* first) {
  const auto obstacleAt = [this](const End& end) -> std::optional<DropCause> {
    if (end.far.port != nullptr && ModelTree::isStopped(*end.far.port))
      return DropCause::receiverGone;
    if (!end.farType->accepts(message_)) return DropCause::type;
    return std::nullopt;
  };
  const auto nameOf = [](const End& end) {
    return end.far.port != nullptr ? end.far.port->path() : "an island";
  };
  End* chosen = nullptr;
  for (End* end = first; end != nullptr; end = end->next) {
    if (obstacleAt(*end)) continue;
    if (chosen != nullptr) {
      ModelTree::refuse(
          *stop_.port,
          fmt::format(
              "a move-only message ({}) may have one receiver, but both {} and {} are connected; "
              "share it with a std::shared_ptr",
              innermost(message_).type->name(), nameOf(*chosen), nameOf(*end)));
    }
    chosen = end;
  }
  for (End* end = first; end != nullptr; end = end->next) {
    if (end != chosen) dropAhead(*end, *obstacleAt(*end));
  }
  return chosen;
}

// Returns whether the message, or its last copy, takes the connection in the usual way.
bool Journey::meetsFate(End& end) {
  const Passage passage{hop_, end.port, farPlaceOf(end), end.far.port, end.connection->delay()};
  Fate fate;
  for (Observer* observer : scheduler_->model().observers) {
    const Fate own = observer->fateOf(ModelTree::islandOfPart(*end.port), passage);
    fate = {fate.copies * own.copies, fate.extraDelay + own.extraDelay};
  }
  if (fate.copies == 0) {
    dropAhead(end, DropCause::fault);
    return false;
  }
  const bool copyable = isCopyable(message_);
  if (fate.copies > 1 && !copyable)
    ModelTree::refuse(*end.port, "a move-only message cannot be duplicated");
  const std::uint64_t version = calls_->wiringVersion;
  while (--fate.copies != 0 && end.connection->standsSince(version)) sendCopy(end, fate.extraDelay);
  if (!end.connection->standsSince(version)) return false;
  if (fate.extraDelay != Time{}) delay(end, copyable, fate.extraDelay);
  return fate.extraDelay == Time{};
}

// Sends the message, or a copy of it, to arrive as an event.
void Journey::delay(End& end, bool copy, Time extraDelay) {
  Pool& pool = scheduler_->pool();
  IslandState& island = ModelTree::islandOfPart(*end.port);
  const Time at = later(end.connection->arrivalFrom(scheduler_->now()), extraDelay);
  if (!at.isFinite()) return dropAhead(end, DropCause::noConnection);
  // For another island it is encoded as the far port's type, so that filter is applied here.
  const bool converts = end.far.port == nullptr && end.farType != message_.type;
  if (converts && !end.farType->accepts(message_)) return dropAhead(end, DropCause::type);
  if (observed_) {
    scheduler_->tell(
        &Observer::onDeparture, island,
        Departure{Scheduler::nextTicket(island), at, end.port, message_, hop_, 0, farPlaceOf(end)});
  }

  if (end.far.port != nullptr) {
    auto parcel = copy ? Parcel::copyOf(message_, pool) : Parcel::movedFrom(message_, pool);
    if (extraDelay == Time{}) return Connection::lineOf(end).put(std::move(parcel), island, at);
    auto* ownLine = pool.create<DelayLine>(end.far.port->place().listing, end.far.direction);
    ownLine->put(std::move(parcel), island, at);
    return ownLine->abandon(pool);
  }
  Parcel::Owned converted{nullptr, {}};
  if (converts) {
    if (copy) converted = Parcel::copyOf(message_, pool);
    converted = Parcel::converted(copy ? converted->message() : message_, *end.farType, pool);
  }
  Outbox::post(*ModelTree::ownerOf(*end.port), *end.port, end.connection->abroad(),
               end.far.direction, converted ? converted->message() : message_, at);
}

// Drops one branch without taking it: at its far port, or here if that is in another island.
void Journey::dropAhead(const End& end, DropCause cause) {
  Journey branch{end.far.port != nullptr ? end.far : stop_, message_, 0, {hop_, std::nullopt}};
  if (observed_) branch.beginHop();
  branch.endHop(cause);
}

void Journey::beginHop() {
  IslandState& island = ModelTree::islandOfPart(*stop_.port);
  hop_ = calls_->hop = ++island.attachments.get<HopCount>().last;
  const bool isNew = origin_.from == 0 && !origin_.ticket;
  scheduler_->tell(&Observer::onHop, island,
                   Hop{hop_, stop_.port, stop_.direction, message_, origin_.from, origin_.ticket,
                       isNew ? outerHop_ : 0});
}

// Always returns false, for a journey that ends here.
bool Journey::endHop(std::optional<DropCause> drop, bool delivered) {
  if (drop) Wiring::ensure(*stop_.port).countDrop(*drop);
  if (observed_) [[unlikely]] {
    scheduler_->tell(&Observer::onHopEnd, ModelTree::islandOfPart(*stop_.port),
                     HopEnd{hop_, stop_.port, verdict_, drop, delivered});
  }
  return false;
}

}  // namespace skerry::detail
