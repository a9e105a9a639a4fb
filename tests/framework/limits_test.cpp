// The limits that the manual states, where no test of the feature itself goes past them.

#include <gtest/gtest.h>

#include <deque>
#include <skerry/diagram.hpp>
#include <skerry/experiment.hpp>
#include <skerry/injector.hpp>
#include <skerry/recording.hpp>

#include "outside/record_file.hpp"
#include "support/heap.hpp"
#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t largestMessage = std::size_t{256} << 20U;

struct Archive : Agent {
  Archive(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](const std::string& text) { letters.add(text.size()); });
  }
  InPort<std::string> in{this, "in"};
  Counter letters{this, "letters"};
};

struct Registry : Box {
  using Box::Box;
  Island<Archive> archive{this, "archive"};
};

TEST(Limits, AMessageBetweenIslandsOver256MiBIsRefusedAndSpoilsNoOther) {
  Simulation sim{{.lookahead = 1s}};
  auto& a = sim.create<Registry>("a");
  const auto to = a.archive.port(&Archive::in).address();
  a.atStartup = [&] {
    a.send(to, "ab", 1s);
    const std::size_t before = heapInUse();
    // Its length takes 8 bytes.
    EXPECT_REFUSAL(a.send(to, std::string(largestMessage - 7, 'x'), 1s), "a at 0s", "too large",
                   "may take 268435456 bytes");
    EXPECT_LT(heapInUse(), before + 100'000) << "memory was taken to encode it";
    a.send(to, "cde", 1s);
  };
  sim.run();
  EXPECT_EQ(sim.results().statistics.at("a.archive.letters").count(), 5U);
}

TEST(Limits, ARecordedInputOver256MiBIsRefused) {
  const auto untouched = std::make_unique_for_overwrite<std::byte[]>(largestMessage + 1);
  detail::RecordFileWriter file{"/dev/null"};
  EXPECT_REFUSAL(file.write({untouched.get(), largestMessage + 1}), "none over 268435456");
}

TEST(Limits, ARecordingRefusesSuchAnInputAndTheRunGoesOn) {
  Simulation sim;
  auto& archive = sim.create<Archive>("archive");
  const Injector<std::string> door{archive.in};
  const InputRecorder recorder{sim, "/dev/null"};
  ASSERT_EQ(door.send(std::string(largestMessage, 'x')), InputAdmission::accepted);
  ASSERT_EQ(door.send("ab"), InputAdmission::accepted);
  EXPECT_REFUSAL(sim.run(), "none over 268435456 bytes");
  sim.run();
  EXPECT_EQ(archive.letters.count(), 2U);
}

TEST(Limits, AWriterStopsAtItsLimitWhetherOrNotItHasTheMemory) {
  detail::ByteWriter out;
  out.skip(5);
  out.writeAtMost(1000, [&] { out.skip(1000); });
  EXPECT_THROW(out.writeAtMost(1000, [&] { out.skip(1001); }), detail::ByteWriter::Overflow);
  EXPECT_EQ(out.size(), 1005U);
  out.cutTo(0);
  EXPECT_THROW(out.writeAtMost(1000, [&] { out.skip(1001); }), detail::ByteWriter::Overflow);
}

TEST(Limits, TheInboxHoldsAMillionByDefault) { EXPECT_EQ(Options{}.limits.inbox, 1'000'000U); }

TEST(Limits, APictureShowsAgents32Deep) {
  Simulation sim;
  const Diagram diagram{sim};
  std::deque<Agent> below;
  Agent* agent = &sim.create<Agent>("a");
  for (int depth = 2; depth <= 40; ++depth) agent = &below.emplace_back(agent, "a");
  const Picture picture = diagram.picture();
  EXPECT_EQ(picture.agents.size(), 32U);
  EXPECT_EQ(picture.omitted.agents, 8U);
  while (!below.empty()) below.pop_back();
}

TEST(Limits, APictureShows1500PortsAndAsManyConnections) {
  Simulation sim;
  const Diagram diagram{sim};
  auto& a = sim.create<Agent>("a");
  std::deque<Port<int>> ports;
  for (int i = 0; i < 1510; ++i) ports.emplace_back(&a, "p" + std::to_string(i));
  for (int pair = 0; pair < 40 * 40; ++pair) connect(ports[pair / 40], ports[40 + (pair % 40)]);
  const Picture picture = diagram.picture();
  EXPECT_EQ(picture.ports.size(), 1500U);
  EXPECT_EQ(picture.omitted.ports, 10U);
  EXPECT_EQ(picture.connections.size(), 1500U);
  EXPECT_EQ(picture.omitted.connections, 100U);
}

TEST(Limits, AModelHasAtMostTwoToThe30Islands) {
  Simulation sim;
  Box& a = sim.create<Box>("a");
  Islands<Box> many{&a, "many"};
  Islands<Box> more{&a, "more"};
  EXPECT_REFUSAL(many.create((1 << 30) + 1), "a.many", "from 0 to 1073741824");
  many.create(1 << 30);
  EXPECT_REFUSAL(more.create(1), "a.more", "from 0 to 1073741824");
  EXPECT_REFUSAL(many[0].placeOn(1'000'001), "from 0 to 1000000");
}

TEST(Limits, PopulationsNest4000Deep) {
  Simulation sim;
  Box* box = &sim.create<Box>("a");
  int depth = 1;
  const auto nestOnAndOn = [&] {
    for (; depth < 5000; ++depth) box = &box->kids.add();
  };
  EXPECT_REFUSAL(nestOnAndOn(), "may nest 4000 deep");
  EXPECT_EQ(depth, 4000);
}

TEST(Limits, ThreadsAndJobsGoUpTo4096) {
  EXPECT_REFUSAL(Simulation({.threads = 4097}), "threads is 4097", "from 1 to 4096");
  EXPECT_REFUSAL(runExperiment<Box>({.jobs = 4097}, "a"), "jobs is 4097", "from 1 to 4096");
}

}  // namespace
}  // namespace skerry::test
