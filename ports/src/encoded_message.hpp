#pragma once

#include <bit>
#include <cstring>
#include <skerry/detail/bytes.hpp>
#include <skerry/detail/posted_message.hpp>
#include <span>

#include "parcel.hpp"
#include "recycler.hpp"

namespace skerry::detail {

/// What precedes each message in a batch.
struct [[gnu::packed, gnu::may_alias]] Envelope {
  [[nodiscard]] std::size_t size() const { return sizeAndArrival >> 1U; }
  // These copy the fields first, since a reference to one may be misaligned.
  [[nodiscard]] Time dueAt() const { return std::bit_cast<Time>(std::int64_t{time}); }
  [[nodiscard]] Listing listing() const { return std::bit_cast<Listing>(std::uint64_t{to}); }

  std::int64_t time;
  std::uint64_t sequence;
  std::uint32_t sender;
  std::uint32_t island;
  std::uint64_t to;              ///< a `Listing`
  std::uint32_t sizeAndArrival;  ///< the lowest bit is the `Direction`
};

/// A message from another island. It stays encoded until it arrives, when the port is at hand to
/// say what type it is.
class EncodedMessage final : public PostedMessage {
public:
  [[gnu::always_inline]] static void queue(Scheduler& scheduler, Recycler& memory,
                                           IslandState& island, const Envelope& envelope,
                                           const std::byte* bytes) {
    auto* message =
        new (memory.allocate(sizeFor(envelope.size()))) EncodedMessage{island, envelope};
    scheduler.push(envelope.dueAt(), message);
    std::memcpy(message->bytes().data(), bytes, envelope.size());
  }

  void fire(Scheduler& scheduler, Time time) override {
    const Disposal disposal{*this, scheduler};
    PortBase* port = receiver();
    const auto direction = static_cast<Direction>(sizeAndArrival_ & 1U);
    if (port == nullptr) return deliver(scheduler, time, port, direction, {}, sequence);
    scheduler.moveClockTo(time);  // for the error, if a hook throws
    const Parcel::Owned parcel = scheduler.runAs(*port, [&] {
      const MessageType* type = typeAt(*port, direction);
      if (type == nullptr || type->decode == nullptr) ByteReader::refuse("the port takes none");
      return Parcel::decoded(bytes(), *type, scheduler.pool());
    });
    const MessageRef message = parcel->message();
    if (direction == Direction::send || !deliverPlainly(scheduler, time, port, message)) {
      deliver(scheduler, time, port, direction, message, sequence);
    }
  }

  void discard(Scheduler& scheduler) noexcept override {
    scheduler.attachments().find<Recycler>()->release(this, sizeFor(bytes().size()));
  }

private:
  EncodedMessage(IslandState& where, const Envelope& envelope)
      : PostedMessage{where, envelope.sequence, envelope.listing()},
        sizeAndArrival_{envelope.sizeAndArrival} {
    sender = envelope.sender;
  }

  // The bytes follow the last member at once.
  static std::size_t sizeFor(std::size_t bytes) {
    return sizeof(PostedMessage) + sizeof(sizeAndArrival_) + bytes;
  }
  std::span<std::byte> bytes() {
    return {reinterpret_cast<std::byte*>(this) + sizeFor(0), sizeAndArrival_ >> 1U};
  }

  std::uint32_t sizeAndArrival_;
};

}  // namespace skerry::detail
