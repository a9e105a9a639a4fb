#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/island_mail.hpp>
#include <skerry/detail/posted_message.hpp>

#include "recycler.hpp"

namespace skerry::detail {
namespace {

// What precedes each message in a batch.
struct [[gnu::packed, gnu::may_alias]] Envelope {
  [[nodiscard]] std::size_t size() const { return sizeAndArrival >> 1U; }

  std::int64_t time;
  std::uint64_t sequence;
  std::uint32_t sender;
  std::uint32_t island;
  std::uint64_t to;              // a Listing
  std::uint32_t sizeAndArrival;  // the lowest bit is the Direction
};

// How many messages ahead `unpack` asks the cache for what it will need.
constexpr std::size_t ahead = 12;

// A decoded message, for as long as it is being delivered.
class Decoded {
public:
  Decoded(const MessageType& type, Pool& pool)
      : message_{&type, pool.allocate(type.size, type.alignment)}, pool_{&pool} {}
  Decoded(const Decoded&) = delete;
  Decoded& operator=(const Decoded&) = delete;
  [[gnu::always_inline]] ~Decoded() {
    if (isMade_) message_.type->destroy(message_.object);
    pool_->release(message_.object, message_.type->size, message_.type->alignment);
  }

  void read(std::span<const std::byte> bytes) {
    ByteReader in{bytes};
    message_.type->decode(message_.object, in);
    isMade_ = true;
    in.expectEnd();
  }
  [[nodiscard]] MessageRef message() const { return message_; }

private:
  MessageRef message_;
  Pool* pool_;
  bool isMade_ = false;
};

// It stays encoded until it arrives, when the port is at hand to say what type it is.
class EncodedMessage final : public PostedMessage {
public:
  [[gnu::always_inline]] static void queue(Scheduler& scheduler, Recycler& memory,
                                           IslandState& island, const Envelope& envelope,
                                           const std::byte* bytes) {
    auto* message =
        new (memory.allocate(sizeFor(envelope.size()))) EncodedMessage{island, envelope};
    scheduler.push(std::bit_cast<Time>(envelope.time), message);
    std::memcpy(message->bytes().data(), bytes, envelope.size());
  }

  void fire(Scheduler& scheduler, Time time) override {
    const Disposal disposal{*this, scheduler};
    PortBase* port = receiver();
    const auto direction = static_cast<Direction>(sizeAndArrival_ & 1U);
    if (port == nullptr) return deliver(scheduler, time, port, direction, {}, sequence);
    scheduler.moveClockTo(time);  // for the error, if a hook throws
    const MessageType* type = typeAt(*port, direction);
    if (type == nullptr || type->decode == nullptr) [[unlikely]] {
      scheduler.runAs(*port, [] { ByteReader::refuse("the port takes none"); });
    }
    Decoded decoded{*type, scheduler.pool()};
    scheduler.runAs(*port, [&] { decoded.read(bytes()); });
    if (direction == Direction::send || !deliverPlainly(scheduler, time, port, decoded.message())) {
      deliver(scheduler, time, port, direction, decoded.message(), sequence);
    }
  }

  void discard(Scheduler& scheduler) noexcept override {
    scheduler.attachments().find<Recycler>()->release(this, sizeFor(bytes().size()));
  }

private:
  EncodedMessage(IslandState& where, const Envelope& envelope)
      : PostedMessage{where, envelope.sequence, std::bit_cast<Listing>(envelope.to)},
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

Recycler& recyclerOf(Scheduler& scheduler) {
  return scheduler.attachments().get<Recycler>(&scheduler.pool());
}

const Envelope& readEnvelope(ByteReader& in) {
  return *reinterpret_cast<const Envelope*>(in.take(sizeof(Envelope)).data());
}

[[noreturn]] void refuseSize(const ModelElement& sender, std::size_t size) {
  ModelTree::refuse(sender, fmt::format("its message takes {} bytes, and one between islands may "
                                        "take {}; send it in parts",
                                        size, Outbox::largestMessage));
}

}  // namespace

std::string whyNotEncodable(const std::string& typeName) {
  return fmt::format(
      "{} cannot be encoded; use a plain struct of numbers, enums, strings, addresses and ordered "
      "containers (no pointers, unordered containers, C arrays or bases), or give it encode() and "
      "decode()",
      typeName);
}

void Outbox::post(AgentBase& agent, const ModelElement& sender, PortPlace to, Direction arrival,
                  MessageRef message, Time at) {
  IslandState& from = ModelTree::islandOf(agent);
  Scheduler& scheduler = *from.scheduler;
  const IslandMap& islands = scheduler.model().islands;
  if (scheduler.isClosing()) return;
  auto& outbox = scheduler.attachments().get<Outbox>();
  const std::size_t number = islands.numberOf(to.island);
  const auto [actor, state] = islands.find(number);
  if (actor == IslandMap::nowhere) {
    ModelTree::refuse(sender, "it sends to an address that belongs to another simulation");
  }

  Lane& lane = outbox.laneTo(actor);
  ByteWriter& out = lane.filling;
  const std::size_t start = out.size();
  std::size_t size = 0;
  try {
    out.skip(sizeof(Envelope));
    message.type->encode(out, message.object);
    size = out.size() - start - sizeof(Envelope);
    if (size > largestMessage) refuseSize(sender, size);
  } catch (...) {
    out.cutTo(start);
    throw;
  }
  const auto envelope = [&, sequence = from.schedulings += 2] {
    return Envelope{at.nanoseconds(),
                    sequence,
                    from.rank,
                    static_cast<std::uint32_t>(number),
                    std::bit_cast<std::uint64_t>(to.listing),
                    static_cast<std::uint32_t>(2 * size) | static_cast<std::uint32_t>(arrival)};
  };
  std::byte* record = &out.bytes()[start];
  if (actor == scheduler.number() && state != nullptr) {
    // Its time is past this window, so it can be queued now, while it is in the cache.
    out.cutTo(start);
    EncodedMessage::queue(scheduler, recyclerOf(scheduler), *state, envelope(),
                          record + sizeof(Envelope));
  } else {
    *reinterpret_cast<Envelope*>(record) = envelope();
    out.claimAhead(4 * cacheLine, 1);
  }
  lane.earliest = std::min(lane.earliest, at);
  if (lane.count++ == 0) outbox.filled_.push_back(actor);
}

Outbox::Lane& Outbox::findLane(std::uint32_t actor) {
  if (actor >= nearActors) return far_[actor];
  near_.resize(actor + 1);
  return near_[actor];
}

void Outbox::reclaim() {
  for (const std::uint32_t actor : collected_) laneTo(actor).filling.claimAhead(0, 5 * cacheLine);
}

void Outbox::unpack(std::span<const std::byte> records, Scheduler& scheduler) {
  const IslandMap& islands = scheduler.model().islands;
  Recycler& memory = recyclerOf(scheduler);
  ByteReader scout{records};
  const auto scoutNext = [&]() __attribute__((always_inline)) {
    if (scout.atEnd()) return;
    const Envelope& envelope = readEnvelope(scout);
    prefetchLines(scout.take(envelope.size()).data(), 16 * cacheLine, 1);
    prefetchLines(islands.states.data(),
                  std::ptrdiff_t{envelope.island} * std::ptrdiff_t{sizeof(void*)}, 1);
  };
  for (std::size_t i = 0; i < ahead; ++i) scoutNext();

  for (ByteReader in{records}; !in.atEnd(); scoutNext()) {
    const Envelope& envelope = readEnvelope(in);
    if (islands.find(envelope.island).actor != scheduler.number() ||
        envelope.time < scheduler.now().nanoseconds() || envelope.time == EventQueue::never ||
        envelope.sender == Occurrence::local) {
      ByteReader::refuse("a message is for another place or time");
    }
    EncodedMessage::queue(scheduler, memory, *islands.states[envelope.island], envelope,
                          in.take(envelope.size()).data());
  }
}

}  // namespace skerry::detail
