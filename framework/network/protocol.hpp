#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "identity.hpp"
#include "islands/cluster.hpp"

// What the processes of a run say to each other.

namespace skerry::detail {

/// A process of the run.
struct Member {
  std::uint32_t rank = 0;
  std::int32_t pid = 0;
  std::string host;
  /// Where higher ranks reach it. No address stands for the first process's.
  std::string address;
  std::uint16_t port = 0;
};

/// The first message of a process that has dialled one of lower rank.
struct Hello {
  Member member;
  Identity identity;
};

/// From the first process, once all have said hello to it.
struct Roster {
  std::vector<Member> members;
};

/// A larger batch is split.
inline constexpr std::size_t largestPiece = std::size_t{512} << 10U;

/// The next bytes of a batch.
struct Piece {
  std::uint64_t batchSize = 0;
  /// The sender lends its bytes, and the receiver owns them.
  std::span<const std::byte> sent;
  Cluster::Bytes received;
};

struct Heartbeat {};

/// Asks the first process to stop as if it had got the signal itself.
struct StopRequest {
  std::int32_t signal = 0;
};

/// The last message.
struct Farewell {
  /// Why the run has failed, or nothing.
  std::string failure;
};

/// Stands for a message that could not be decoded.
struct Malformed {};

using Message = std::variant<Malformed, Hello, Roster, Piece, Heartbeat, StopRequest, Farewell>;

}  // namespace skerry::detail
