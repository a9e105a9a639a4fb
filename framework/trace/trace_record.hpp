#pragma once

#include <skerry/detail/bytes.hpp>
#include <skerry/detail/hop.hpp>
#include <string_view>

namespace skerry::detail {

enum class RecordKind : std::uint8_t {
  // These are the steps of a trace.
  event,
  send,
  receive,
  post,  ///< an agent sends to an address
  drop,  ///< by a part that is not a port

  // These tell more about a hop.
  end,
  departure,
};

/// The word for a kind of step.
std::string_view toString(RecordKind kind);

/// One call to an `Observer`, in a form that can leave its thread and its process.
struct TraceRecord {
  struct Facts {
    Time time;
    std::uint32_t rank = 0;
    RecordKind kind = RecordKind::event;
    bool delivered = false;
    std::optional<DropCause> drop;
    HopNumber number = 0;
    HopNumber from = 0;
    HopNumber during = 0;
    std::optional<Ticket> ticket;
  };

  void writeTo(ByteWriter& out) const;
  /// Its texts lie in the reader's bytes.
  static TraceRecord readFrom(ByteReader& in);

  /// A step that the filter has left out still comes, so that routes can be followed past it.
  [[nodiscard]] bool isShown() const { return !path.empty(); }
  /// The path of the agent, and what follows it.
  [[nodiscard]] std::string_view agent() const;
  [[nodiscard]] std::string_view name() const;

  Facts facts;
  std::string_view path;
  std::string_view text;
};

}  // namespace skerry::detail
