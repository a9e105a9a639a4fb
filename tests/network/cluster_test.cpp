// The network layer, with each rank on a thread of this process.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <future>
#include <skerry/random_stream.hpp>

#include "launch/launch_options.hpp"
#include "launch/memory_file.hpp"
#include "network/credentials.hpp"
#include "network/network_cluster.hpp"
#include "support/refusals.hpp"

namespace skerry::detail::cluster_test {
namespace {

using namespace std::chrono_literals;
using Bytes = Cluster::Bytes;

// Every stretch of it differs from every other, and from those of other seeds.
Bytes batchOf(std::size_t size, std::uint64_t seed) {
  Bytes batch(size, static_cast<std::byte>(seed));
  RandomStream random{seed};
  for (std::size_t at = 0; at < size; at += 997) batch[at] = static_cast<std::byte>(random());
  return batch;
}

bool areEqual(const Bytes& a, const Bytes& b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

class Network : public testing::Test {
protected:
  Enrolment enrolmentOf(std::size_t rank, std::size_t size, std::uint16_t port) {
    return {.rank = rank,
            .size = size,
            .first = {"127.0.0.1", port},
            .credentials = credentials.path(),
            .joinWait = 60s,
            .silenceLimit = silenceLimit,
            .onRefusal = [this](const std::string& reason) { refusals.push_back(reason); },
            .whyAbsent = [](std::size_t) { return std::nullopt; },
            .onOverstay = [](const std::string&, bool) {}};
  }

  // Each cluster has joined when `play` gets it.
  void onRanks(std::size_t size, const std::function<void(NetworkCluster&)>& play) {
    const auto joinAndPlay = [&](NetworkCluster& cluster) {
      cluster.join();
      play(cluster);
      cluster.leave();
    };
    NetworkCluster first{enrolmentOf(0, size, 0)};
    std::vector<std::future<void>> others;
    for (std::size_t rank = 1; rank < size; ++rank) {
      others.push_back(std::async(std::launch::async, [&, rank, port = first.port()] {
        NetworkCluster cluster{enrolmentOf(rank, size, port)};
        joinAndPlay(cluster);
      }));
    }
    EXPECT_NO_THROW(joinAndPlay(first));
    for (auto& other : others) other.get();
  }

  // The error of a first process of two, whose peer holds the credentials and sends `messages`.
  Error failureAfter(const std::vector<Message>& messages) {
    NetworkCluster first{enrolmentOf(0, 2, 0)};
    std::atomic<bool> over = false;
    const std::jthread peer{[&, port = first.port()] {
      Links links{credentials.path(), 1, 2};
      std::vector<LinkEvent> events;
      links.dial(0, {"127.0.0.1", port});
      while (events.empty()) links.poll(Links::Wait::untilWoken, events);
      const auto link = std::get<LinkId>(std::get<Dialled>(events.front()).outcome);
      for (const Message& message : messages) links.send(link, message);
      while (!over) {
        if (!links.poll(Links::Wait::no, events)) std::this_thread::sleep_for(1ms);
      }
    }};
    Error failure = test::refusalOf([&] {
      first.join();
      first.exchange(std::vector<Bytes>(2));
    });
    over = true;
    return failure;
  }

  const MemoryFile credentials{makeCredentials()};
  Time silenceLimit = 30s;
  std::vector<std::string> refusals;
};

TEST_F(Network, EachRankGetsWhatEachOtherSentItWhateverTheSize) {
  const std::vector<std::size_t> sizes{
      0, 1, 100, largestPiece - 1, largestPiece, largestPiece + 1, 0, 3 * largestPiece, 5'000'000};
  onRanks(3, [&](NetworkCluster& cluster) {
    EXPECT_EQ(cluster.sizeOnThisHost(), 3U);
    for (std::size_t round = 0; round < sizes.size(); ++round) {
      const auto batch = [&](std::size_t from, std::size_t to) {
        const std::size_t size = from == to ? 0 : sizes[(round + from + 2 * to) % sizes.size()];
        return batchOf(size, 9 * round + 3 * from + to);
      };
      const std::size_t self = cluster.rank();
      const auto in = cluster.exchange({batch(self, 0), batch(self, 1), batch(self, 2)});
      ASSERT_EQ(in.size(), 3U);
      for (std::size_t from = 0; from < 3; ++from) {
        EXPECT_TRUE(areEqual(in[from], batch(from, self))) << from << " to " << self;
      }
    }
    EXPECT_EQ(cluster.leave(), std::nullopt);
  });
}

TEST_F(Network, AHugeBatchWaitsForABusyReceiverAndNeitherCountsAsSilent) {
  silenceLimit = 800ms;
  const Bytes huge = batchOf(100'000'000, 1);
  onRanks(2, [&](NetworkCluster& cluster) {
    std::vector<Bytes> out(2);
    if (cluster.rank() == 0) {
      out[1] = huge;
    } else {
      std::this_thread::sleep_for(1200ms);
    }
    const auto in = cluster.exchange(std::move(out));
    EXPECT_TRUE(areEqual(in[0], cluster.rank() == 1 ? huge : Bytes{}));
  });
}

TEST_F(Network, AllGiveTheReasonOfTheOneThatFailed) {
  onRanks(3, [](NetworkCluster& cluster) {
    const auto exchangeTwice = [&cluster] {
      cluster.exchange(std::vector<Bytes>(3));
      if (cluster.rank() == 2) cluster.fail("out of ink");
      cluster.exchange(std::vector<Bytes>(3));
    };
    EXPECT_REFUSAL(exchangeTwice(), "out of ink");
  });
}

TEST_F(Network, OneThatLeavesEarlyIsNamed) {
  onRanks(2, [](NetworkCluster& cluster) {
    if (cluster.rank() == 1) return;
    EXPECT_REFUSAL(cluster.exchange(std::vector<Bytes>(2)), cluster.nameOf(1), "before its end");
  });
}

TEST_F(Network, ARankOutOfRangeIsRefusedAndAPieceTooLargeEndsTheRun) {
  const Bytes bytes(largestPiece + 1);
  const Error failure = failureAfter({Hello{{.rank = 2}}, Hello{{.rank = 0}}, Hello{{.rank = 1}},
                                      Piece{.batchSize = bytes.size(), .sent = bytes}});
  EXPECT_STREQ(failure.what(), "process 1 has sent a malformed message");
  EXPECT_EQ(refusals,
            (std::vector<std::string>{"process 2 is refused: its rank is not from 1 to 1",
                                      "process 0 is refused: its rank is not from 1 to 1"}));
}

TEST(BatchAssembler, RefusesEveryLengthThatDoesNotFit) {
  const auto piece = [](std::uint64_t batchSize, std::size_t size) {
    return Piece{.batchSize = batchSize, .received = Bytes(size)};
  };
  EXPECT_REFUSAL(BatchAssembler{}.put(piece(10, 11)), "11 bytes of a batch of 10");
  EXPECT_REFUSAL(BatchAssembler{}.put(piece(10, 0)), "where 10 of 10 were due");
  EXPECT_REFUSAL(BatchAssembler{}.put(piece(UINT64_MAX, largestPiece)), "no memory");

  BatchAssembler inbox;
  inbox.put(piece(largestPiece + 5, largestPiece));
  EXPECT_REFUSAL(inbox.put(piece(largestPiece + 5, 6)), "where 5 of");
  EXPECT_REFUSAL(inbox.put(piece(5, 5)), "where 5 of");
  EXPECT_FALSE(inbox.hasBatch());
  inbox.put(piece(largestPiece + 5, 5));
  inbox.put(piece(0, 0));
  EXPECT_REFUSAL(inbox.put(piece(0, 0)), "out of turn");
  EXPECT_EQ(inbox.take().size(), largestPiece + 5);
}

TEST(Identity, TheFirstDifferenceMayBeAValueOrAnEntryThatOneLacks) {
  const auto differenceOf = [](const Identity& theirs, const Identity& ours) {
    const auto found = firstDifference(theirs, ours);
    return found ? found->what + ' ' + found->theirs + ' ' + found->ours : "none";
  };
  const Identity both{{"a", "1"}, {"b", "2"}};
  EXPECT_EQ(differenceOf(both, both), "none");
  EXPECT_EQ(differenceOf({{"a", "1"}, {"b", "3"}}, both), R"(b "3" "2")");
  EXPECT_EQ(differenceOf({{"b", "2"}}, both), R"(a absent "1")");
  EXPECT_EQ(differenceOf({{"a", "1"}}, both), R"(b absent "2")");
  EXPECT_EQ(differenceOf(both, {{"b", "2"}}), R"(a "1" absent)");
  EXPECT_EQ(differenceOf(both, {{"a", "1"}}), R"(b "2" absent)");
}

TEST(Endpoint, IsAHostAndAPort) {
  EXPECT_EQ(Endpoint::parse("alpha:7000").port, 7000);
  EXPECT_EQ(Endpoint::parse("[fd00::1]:1").host, "fd00::1");
  EXPECT_EQ(Endpoint::parse("[fd00::1]:1").toString(), "[fd00::1]:1");
  for (const char* text :
       {"alpha", ":7000", "fd00::1", "[fd00::1]", "tcp://alpha:7000", "[a[b]:1", "[a]b]:1"}) {
    EXPECT_REFUSAL(Endpoint::parse(text), "HOST:PORT");
  }
  EXPECT_REFUSAL(Endpoint::parse("alpha:65536"), "65535");
  EXPECT_TRUE(isLoopback("127.0.1.1"));
  EXPECT_FALSE(isLoopback("127.example.org"));
}

TEST(Place, NeedsOptionsThatFitTogether) {
  const Endpoint first{"alpha", 7000};
  EXPECT_REFUSAL(placeOf({.rank = 1}), "--rank needs --join");
  EXPECT_REFUSAL(placeOf({.credentials = "key"}), "--credentials needs --join");
  EXPECT_REFUSAL(placeOf({.processes = 2, .join = first, .rank = 1}), "needs --credentials");
  EXPECT_REFUSAL(placeOf({.join = first, .rank = 1, .credentials = "key"}), "needs --processes");
  EXPECT_REFUSAL(placeOf({.processes = 2, .join = first, .rank = 2, .credentials = "key"}),
                 "from 0 to 1");
}

}  // namespace
}  // namespace skerry::detail::cluster_test
