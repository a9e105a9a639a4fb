// What crosses between islands and processes.

#include <caf/binary_deserializer.hpp>
#include <caf/binary_serializer.hpp>
#include <skerry/detail/island_mail.hpp>

#include "islands/post_office.hpp"
#include "network/batches.hpp"
#include "network/wire_format.hpp"
#include "simulation/engine.hpp"
#include "targets.hpp"

namespace skerry::fuzz {
namespace {

using namespace detail;

struct Tree {
  std::vector<Tree> branches;
};

struct Mixed {
  std::variant<bool, Time, Rate, Date, Address<int>> choice;
  std::optional<std::string> text;
  std::map<int, std::vector<bool>> table;
  std::array<std::pair<char, double>, 2> pairs;
  Tree tree;
  Any any;
};

Seeds mixedSeeds() {
  Seeds seeds{encoded(Mixed{true, "text", {{1, {true, false}}}, {}, {{{}, {{{}}}}}, 7})};
  seeds.push_back(encoded(Mixed{.choice = Time{Seconds{1}}, .any = Mixed{}}));
  seeds.push_back(encoded(Mixed{.choice = perSecond(2), .any = "text"}));
  seeds.push_back(encoded(Mixed{.choice = Date{"2024-01-31 08:00"}, .any = Date{}}));
  seeds.push_back(encoded(Mixed{.choice = Address<int>{}, .any = Time{}}));
  return seeds;
}

// What was read can be written, and is then read unchanged.
void checkCodec(Input input) {
  const auto value = decodeAll<Mixed>(bytesOf(input));
  withoutError([&] {
    const std::string bytes = encoded(value);
    require(bytes.size() <= input.size() && encoded(decodeAll<Mixed>(bytesOf(bytes))) == bytes);
  });
}

struct Post : Agent {
  Post(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([](const Mixed&) {});
  }
  InPort<Mixed> in{this, "in"};
  Ports<InPort<int>> row{this, "row", 2};
};

struct Coast : Agent {
  using Agent::Agent;
  Post post{this, "post"};
  Island<Post> isle{this, "isle"};
};

struct Archipelago {
  Archipelago() { sim.start(); }
  Scheduler& scheduler() { return Engine::of(sim).scheduler(); }

  Simulation sim{{.lookahead = Seconds{1}}};
  Coast& coast = sim.create<Coast>("coast");
  Address<Mixed> near = coast.post.in.address();
  Address<Mixed> far = coast.isle.port(&Post::in).address();
  Address<int> inRow = coast.isle.port(&Post::row, 1).address();
};

struct BatchHead {
  std::int64_t time;
  std::uint64_t sequence;
  std::uint32_t sender;
  std::uint32_t island;
  Listing to;
  std::uint32_t twiceTheSize;
};

std::string batchSeed() {
  const Archipelago model;
  std::string batch;
  const auto add = [&](const PortPlace& to, const std::string& message) {
    const auto size = static_cast<std::uint32_t>(message.size());
    const auto receive = static_cast<std::uint32_t>(Direction::receive);
    batch += encoded(BatchHead{batch.empty() ? 1 : 2, batch.size(), 1 - to.island.outer,
                               to.island.outer, to.listing, (2 * size) + receive});
    batch += message;
  };
  add(model.near.place(), mixedSeeds()[0]);
  add(model.far.place(), mixedSeeds()[1]);
  add(model.inRow.place(), encoded(5));
  return batch;
}

// Every message of a batch becomes one event.
void checkBatch(Input input) {
  Archipelago model;
  Outbox::unpack(bytesOf(input), model.scheduler());
  std::uint64_t messages = 0;
  for (ByteReader in{bytesOf(input)}; !in.atEnd(); ++messages) {
    const auto head = withoutError([&] { return decode<BatchHead>(in); });
    in.take(head.twiceTheSize / 2);
  }
  model.sim.run();
  require(model.sim.eventCount() == messages);
}

struct OtherProcess : Cluster {
  explicit OtherProcess(std::span<const std::byte> bytes) : says{bytes.begin(), bytes.end()} {}

  std::size_t rank() const override { return 0; }
  std::size_t size() const override { return 2; }
  std::size_t sizeOnThisHost() const override { return 2; }
  std::string nameOf(std::size_t) const override { return "the other"; }
  std::vector<Bytes> exchange(std::vector<Bytes>) override { return {{}, says}; }

  Bytes says;
};

// What another process sends at the end of a window.
void checkExchange(Input input) {
  OtherProcess other{bytesOf(input)};
  PostOffice office{Ranks{other}, {0, 1, 2}};
  RoundReport report;
  office.exchange(report);
  Archipelago model;
  office.takeIn(0, model.scheduler());
}

Seeds exchangeSeeds() {
  const std::string end = encoded(IslandMap::nowhere);
  return {encoded(std::pair{0U, batchSeed()}) + end + encoded(RoundReport{}),
          end + encoded(RoundReport{.failure = IslandFailure{"it failed"}})};
}

std::string onTheWire(Message message) {
  std::vector<char> bytes;
  Packet packet{std::move(message)};
  require(!caf::binary_serializer{nullptr, bytes}(packet));
  return {bytes.begin(), bytes.end()};
}

// Packets up to the first that is malformed, whose pieces are put together.
void checkPackets(Input input) {
  caf::binary_deserializer in{nullptr, input.data(), input.size()};
  BatchAssembler batches;
  for (Packet packet; !in(packet) && !std::holds_alternative<Malformed>(packet.message);) {
    if (auto* piece = std::get_if<Piece>(&packet.message)) {
      const Piece whole = *piece;
      batches.put(std::move(*piece));
      require(batches.take() == whole.received && whole.received.size() == whole.batchSize);
    } else {
      require(onTheWire(packet.message).size() <= input.size());
    }
  }
}

Seeds packetSeeds() {
  const Member member{1, 4711, "alpha", "", 7000};
  return {onTheWire(Hello{member, {{"--seed", "1"}}}) + onTheWire(Roster{{member, member}}),
          onTheWire(Piece{5, bytesOf("batch")}) + onTheWire(Heartbeat{}),
          onTheWire(StopRequest{2}) + onTheWire(Farewell{"it failed"})};
}

}  // namespace

std::vector<Target> messageTargets() {
  return {{"codec", checkCodec, mixedSeeds},
          {"batch", checkBatch, [] { return Seeds{batchSeed()}; }},
          {"exchange", checkExchange, exchangeSeeds},
          {"packets", checkPackets, packetSeeds}};
}

}  // namespace skerry::fuzz
