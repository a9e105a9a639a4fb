#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/island_mail.hpp>
#include <skerry/detail/posted_message.hpp>

#include "parcel.hpp"
#include "recycler.hpp"

namespace skerry::detail {
namespace {

// What precedes each message in a batch.
struct Envelope {
  std::int64_t time;
  std::uint64_t sequence;
  std::uint32_t sender;
  std::uint32_t island;
  Listing to;
  std::uint32_t sizeAndArrival;  // the lowest bit is the Direction
};
constexpr std::size_t envelopeSize = offsetof(Envelope, sizeAndArrival) + sizeof(std::uint32_t);

constexpr std::size_t islandsPerStretch = 256;
constexpr std::uint32_t severalActors = IslandMap::nowhere - 1;

// How many messages ahead `unpack` asks the cache for what it will need.
constexpr std::size_t ahead = 12;

// It stays encoded until it arrives, when the port is at hand to say what type it is.
class EncodedMessage final : public PostedMessage {
public:
  static EncodedMessage* make(Recycler& memory, IslandState& island, const Envelope& envelope,
                              std::span<const std::byte> bytes) {
    auto* message = new (memory.allocate(sizeFor(bytes.size()))) EncodedMessage{island, envelope};
    std::memcpy(message->bytes().data(), bytes.data(), bytes.size());
    return message;
  }

  void fire(Scheduler& scheduler, Time time) override {
    const Disposal disposal{*this, scheduler};
    PortBase* port = receiver();
    const auto direction = static_cast<Direction>(sizeAndArrival_ & 1U);
    if (port == nullptr) return deliver(scheduler, time, port, direction, {}, sequence);
    scheduler.moveClockTo(time);  // for the error, if a hook throws
    const Parcel::Owned parcel = scheduler.runAs(*port, [&] {
      const MessageType* type = port->typeFor(direction);
      if (type == nullptr || type->decode == nullptr) ByteReader::refuse("the port takes none");
      return Parcel::decoded(bytes(), *type, scheduler.pool());
    });
    deliver(scheduler, time, port, direction, parcel->message(), sequence);
  }

  void discard(Scheduler& scheduler) noexcept override {
    scheduler.attachments().find<Recycler>()->release(this, sizeFor(bytes().size()));
  }

private:
  EncodedMessage(IslandState& where, const Envelope& envelope)
      : PostedMessage{where, envelope.sequence, envelope.to},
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

Envelope readEnvelope(ByteReader& in) {
  Envelope envelope{};
  std::memcpy(static_cast<void*>(&envelope), in.take(envelopeSize).data(), envelopeSize);
  return envelope;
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
                  MessageRef message, Time delay) {
  IslandState& from = ModelTree::islandOf(agent);
  Scheduler& scheduler = *from.scheduler;
  const IslandMap& islands = scheduler.model().islands;
  const Time at = later(scheduler.now(), delay);
  if (at == Time::infinity() || scheduler.isClosing()) return;
  auto& outbox = scheduler.attachments().get<Outbox>();
  const std::size_t number = islands.numberOf(to.island);
  const std::uint32_t actor = outbox.actorOf(number, islands);
  if (actor == IslandMap::nowhere) {
    ModelTree::refuse(sender, "it sends to an address that belongs to another simulation");
  }

  Lane& lane = outbox.laneTo(actor);
  const std::size_t start = lane.filling.size();
  lane.filling.claimAhead(4 * cacheLine, 1);
  Envelope envelope{at.nanoseconds(), from.schedulings + 2,
                    from.rank,        static_cast<std::uint32_t>(number),
                    to.listing,       0};
  try {
    lane.filling.write(&envelope, envelopeSize);
    message.type->encode(lane.filling, message.object);
    const std::size_t size = lane.filling.size() - start - envelopeSize;
    if (size > largestMessage) {
      ModelTree::refuse(sender, fmt::format("its message takes {} bytes, and one between islands "
                                            "may take {}; send it in parts",
                                            size, largestMessage));
    }
    envelope.sizeAndArrival =
        static_cast<std::uint32_t>(2 * size) | static_cast<std::uint32_t>(arrival);
  } catch (...) {
    lane.filling.cutTo(start);
    throw;
  }
  std::memcpy(&lane.filling.bytes()[start + offsetof(Envelope, sizeAndArrival)],
              &envelope.sizeAndArrival, sizeof envelope.sizeAndArrival);
  from.schedulings += 2;
  lane.earliest = std::min(lane.earliest, at);
  if (lane.count++ == 0) outbox.filled_.push_back(actor);
}

void Outbox::reclaim() {
  for (const std::uint32_t actor : collected_) laneTo(actor).filling.claimAhead(0, 5 * cacheLine);
}

inline std::uint32_t Outbox::actorOf(std::size_t island, const IslandMap& islands) {
  if (const std::size_t stretch = island / islandsPerStretch;
      stretch < actorOfStretch_.size() && actorOfStretch_[stretch] < severalActors &&
      island < islands.actors.size()) [[likely]] {
    return actorOfStretch_[stretch];
  }
  return lookUpActor(island, islands);
}

std::uint32_t Outbox::lookUpActor(std::size_t island, const IslandMap& islands) {
  if (island >= islands.actors.size()) return IslandMap::nowhere;
  if (actorOfStretch_.empty())
    actorOfStretch_.resize((islands.actors.size() / islandsPerStretch) + 1, IslandMap::nowhere);
  std::uint32_t& actor = actorOfStretch_[island / islandsPerStretch];
  if (actor == IslandMap::nowhere) [[unlikely]] {
    const auto rest = std::span{islands.actors}.subspan(island - (island % islandsPerStretch));
    const auto stretch = rest.first(std::min(rest.size(), islandsPerStretch));
    actor =
        std::ranges::count(stretch, stretch[0]) == std::ssize(stretch) ? stretch[0] : severalActors;
  }
  return actor != severalActors ? actor : islands.actors[island];
}

void Outbox::unpack(std::span<const std::byte> records, Scheduler& scheduler) {
  const IslandMap& islands = scheduler.model().islands;
  auto& outbox = scheduler.attachments().get<Outbox>();
  auto& memory = scheduler.attachments().get<Recycler>(&scheduler.pool());
  ByteReader scout{records};
  const auto scoutNext = [&] {
    if (scout.atEnd()) return;
    const Envelope envelope = readEnvelope(scout);
    const auto bytes = scout.take(envelope.sizeAndArrival >> 1U);
    prefetchLines(bytes.data(), 16 * cacheLine, 1);
    prefetchLines(islands.states.data(),
                  std::ptrdiff_t{envelope.island} * std::ptrdiff_t{sizeof(void*)}, 1);
  };
  for (std::size_t i = 0; i < ahead; ++i) scoutNext();

  for (ByteReader in{records}; !in.atEnd(); scoutNext()) {
    const Envelope envelope = readEnvelope(in);
    const auto time = Time::fromNanoseconds(envelope.time);
    if (outbox.actorOf(envelope.island, islands) != scheduler.number() || time < scheduler.now() ||
        !time.isFinite() || envelope.sender == Occurrence::local) {
      ByteReader::refuse("a message is for another place or time");
    }
    scheduler.push(time, EncodedMessage::make(memory, *islands.states[envelope.island], envelope,
                                              in.take(envelope.sizeAndArrival >> 1U)));
  }
}

}  // namespace skerry::detail
