#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/island_mail.hpp>

#include "encoded_message.hpp"

namespace skerry::detail {
namespace {

// How many messages ahead `unpack` asks the cache for what it will need.
constexpr std::size_t ahead = 12;

Recycler& recyclerOf(Scheduler& scheduler) {
  return scheduler.attachments().get<Recycler>(&scheduler.pool());
}

const Envelope& readEnvelope(ByteReader& in) {
  return *reinterpret_cast<const Envelope*>(in.take(sizeof(Envelope)).data());
}

[[noreturn]] void refuseSize(const ModelElement& sender) {
  ModelTree::refuse(
      sender,
      fmt::format(
          "its message is too large: one between islands may take {} bytes; send it in parts",
          Outbox::largestMessage));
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
  try {
    out.writeAtMost(sizeof(Envelope) + largestMessage, [&] {
      out.skip(sizeof(Envelope));
      message.type->encode(out, message.object);
    });
  } catch (const ByteWriter::Overflow&) {
    out.cutTo(start);
    refuseSize(sender);
  } catch (...) {
    out.cutTo(start);
    throw;
  }
  const std::size_t size = out.size() - start - sizeof(Envelope);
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
