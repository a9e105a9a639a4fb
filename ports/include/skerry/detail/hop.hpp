#pragma once

#include <optional>
#include <skerry/detail/observer.hpp>
#include <skerry/detail/port_base.hpp>

// What an `Observer` is told about messages. The references hold only during the call.

namespace skerry::detail {

/// A port, and what it does with a message that comes to it.
struct Stop {
  PortBase* port = nullptr;
  Direction direction = Direction::receive;
};

/// Counts the observed hops of one island from 1; 0 is none.
using HopNumber = std::uint64_t;

struct Hop {
  HopNumber number;
  const PortBase* port;
  Direction direction;
  MessageRef message;
  /// The hop that forwarded it with no delay.
  HopNumber from;
  /// Set if it has arrived as an event.
  std::optional<Ticket> ticket;
  /// If it is a new message: the hop whose handler sent it.
  HopNumber during;
};

struct HopEnd {
  HopNumber number;
  const PortBase* port;
  /// Nothing if no handler ran.
  std::optional<Verdict> verdict;
  /// Set if it was dropped here.
  std::optional<DropCause> drop;
  /// If it is neither delivered nor dropped, it goes on.
  bool delivered;
};

struct Departure {
  Ticket ticket;
  Time arrival;
  /// A port, or the agent that sent it to an address.
  const ModelElement* sender;
  MessageRef message;
  /// The hop that forwarded it; 0 if it was sent to an address.
  HopNumber from;
  /// If it was sent to an address: the hop whose handler did that.
  HopNumber during;
  PortPlace to;
};

/// A message that is about to take a connection.
struct Passage {
  HopNumber from;
  const PortBase* near;
  PortPlace far;
  /// Null if it is in another island.
  const PortBase* farPort;
  std::optional<Time> delay;
};

}  // namespace skerry::detail
