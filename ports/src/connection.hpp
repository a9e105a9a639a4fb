#pragma once

#include <array>
#include <optional>
#include <skerry/detail/crossings.hpp>

#include "wiring.hpp"

namespace skerry::detail {

/// Joins two ports of one island, and goes with either; or leads from one port to another island.
class Connection {
public:
  enum class Kind : std::uint8_t { connect, passThrough };

  /// One port's part in a connection.
  struct Side {
    PortBase* port;
    Direction leaving;  ///< what the port does with a message that leaves along the connection
    Direction arriving;
    bool carries;  ///< whether any could leave
  };

  Connection(Kind kind, std::optional<Time> delay, std::uint64_t version)
      : delay_{delay}, version_{version}, kind_{kind} {}

  static void make(Kind kind, const Side& a, const Side& b, std::optional<Time> delay);
  /// This island's part of a connection between islands.
  static void makeHalf(PortBase& port, const Crossings::Half& near, const Crossings::Half& far,
                       Time delay);
  /// A `passThrough` is found only from its `in` to its `out`.
  static Connection* find(Kind kind, PortBase& a, PortBase& b);
  static void removeAll(PortBase& port);
  void remove();

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::optional<Time>& delay() const { return delay_; }
  /// When a message that leaves `now` arrives, which may be infinity.
  [[nodiscard]] Time arrivalFrom(Time now) const { return later(now, delay_.value_or(Time{})); }
  /// Whether it was there at the given version of the wiring, and still is.
  [[nodiscard]] bool standsSince(std::uint64_t version) const { return version_ <= version; }
  [[nodiscard]] End& otherEnd(const End& end) { return ends_[&end == ends_.data() ? 1 : 0]; }

  /// The far port of a connection between islands.
  [[nodiscard]] const PortPlace& abroad() const { return abroad_; }

  /// The line of a delayed connection from `end` to its far port.
  static DelayLine& lineOf(End& end);

private:
  static Connection& create(const Side& near, Stop far, const MessageType* farType, Kind kind,
                            std::optional<Time> delay);
  void join(End& end, const Side& near, Stop far, const MessageType* farType);
  static void attach(End& end);
  static void detach(End& end);

  std::array<End, 2> ends_;
  std::optional<Time> delay_;
  std::uint64_t version_;
  PortPlace abroad_;
  Kind kind_;
};

}  // namespace skerry::detail
