#include "connection.hpp"

#include <algorithm>
#include <limits>

#include "delay_line.hpp"
#include "routes.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t fewEnds = 32;

void noteChangeAt(const End& end) {
  if (end.port != nullptr && end.list != Wiring::mute)
    forgetRoutesBy({end.port, static_cast<Direction>(end.list)});
}

}  // namespace

Connection& Connection::create(const Side& near, Stop far, const MessageType* farType, Kind kind,
                               std::optional<Time> delay) {
  Scheduler& scheduler = near.port->scheduler();
  auto& connection =
      *scheduler.pool().create<Connection>(kind, delay, ++scheduler.calls().wiringVersion);
  connection.join(connection.ends_[0], near, far, farType);
  return connection;
}

void Connection::join(End& end, const Side& near, Stop far, const MessageType* farType) {
  end.port = near.port;
  end.far = far;
  end.farType = farType;
  end.connection = this;
  end.list = near.carries ? static_cast<std::uint8_t>(near.leaving) : Wiring::mute;
  attach(end);
}

void Connection::make(Kind kind, const Side& a, const Side& b, std::optional<Time> delay) {
  Connection& made = create(a, {b.port, b.arriving}, b.port->typeFor(b.arriving), kind, delay);
  made.join(made.ends_[1], b, {a.port, a.arriving}, a.port->typeFor(a.arriving));
  for (const End& end : made.ends_) noteChangeAt(end);
}

void Connection::makeHalf(PortBase& port, const Crossings::Half& near, const Crossings::Half& far,
                          Time delay) {
  Connection& made = create({&port, near.leaving, near.arriving, near.carries},
                            {nullptr, far.arriving}, far.arrivingType, Kind::connect, delay);
  made.abroad_ = far.place;
  noteChangeAt(made.ends_[0]);
}

Connection* Connection::find(Kind kind, PortBase& a, PortBase& b) {
  const bool fromA = a.connectionCount() <= b.connectionCount();
  Wiring* wiring = (fromA ? a : b).wiringIfAny();
  const PortBase* far = fromA ? &b : &a;
  if (wiring == nullptr) return nullptr;

  Connection* found = nullptr;
  const auto consider = [&](const End& end) {
    Connection& connection = *end.connection;
    if (end.far.port == far && connection.kind_ == kind &&
        (kind == Kind::connect || connection.ends_[0].port == &a)) {
      found = &connection;
    }
  };
  if (wiring->endCount <= fewEnds) {
    wiring->forEachEnd(consider);
    return found;
  }
  if (!wiring->index) {
    wiring->index = std::make_unique<decltype(wiring->index)::element_type>();
    wiring->forEachEnd([&](End& end) { wiring->index->emplace(end.far.port, &end); });
  }
  const auto [first, last] = wiring->index->equal_range(far);
  std::for_each(first, last, [&](const auto& entry) { consider(*entry.second); });
  return found;
}

void Connection::removeAll(PortBase& port) {
  for (End*& first : port.wiringIfAny()->ends) {
    while (first != nullptr) first->connection->remove();
  }
}

void Connection::remove() {
  Scheduler& scheduler = ends_[0].port->scheduler();
  Pool& pool = scheduler.pool();
  for (End& end : ends_) {
    if (end.port != nullptr) detach(end);
    if (end.line != nullptr) end.line->abandon(pool);
  }
  version_ = std::numeric_limits<std::uint64_t>::max();
  ++scheduler.calls().wiringVersion;
  for (const End& end : ends_) noteChangeAt(end);
  if (!scheduler.isRunning() || scheduler.lifecycle().isSweeping()) return pool.destroy(this);
  scheduler.lifecycle().retire(
      std::shared_ptr<Connection>{this, [&pool](Connection* self) { pool.destroy(self); }});
}

DelayLine& Connection::lineOf(End& end) {
  if (end.line == nullptr) {
    end.line = end.port->scheduler().pool().create<DelayLine>(end.far.port->place().listing,
                                                              end.far.direction);
  }
  return *end.line;
}

void Connection::attach(End& end) {
  Wiring& wiring = end.port->wiring();
  End*& first = wiring.ends[end.list];
  if (first == nullptr) {
    first = end.previous = &end;
  } else {
    end.previous = std::exchange(first->previous, &end);
    end.previous->next = &end;
  }
  ++wiring.endCount;
  if (wiring.index) wiring.index->emplace(end.far.port, &end);
}

void Connection::detach(End& end) {
  Wiring& wiring = *end.port->wiringIfAny();
  End*& first = wiring.ends[end.list];
  (end.next != nullptr ? end.next : first)->previous = end.previous;
  (&end == first ? first : end.previous->next) = end.next;
  --wiring.endCount;
  if (!wiring.index) return;
  const auto [from, to] = wiring.index->equal_range(end.far.port);
  wiring.index->erase(
      std::find_if(from, to, [&](const auto& entry) { return entry.second == &end; }));
}

}  // namespace skerry::detail
