#include <filesystem>
#include <fstream>
#include <skerry/detail/codec.hpp>

#include "door.hpp"
#include "outside/record_file.hpp"
#include "outside/records.hpp"
#include "support/program.hpp"
#include "support/refusals.hpp"

namespace skerry::test {
namespace {

struct Harbour : Agent {
  Harbour(Agent* parent, const Name& name) : Agent{parent, name} { doors.create(3); }
  Islands<Door> doors{this, "doors"};
};

struct Recordings : testing::Test {
  ~Recordings() override { std::filesystem::remove(file); }

  // Some inputs come between run calls, and some in the middle of an instant.
  std::pair<Lines, std::uint64_t> record(const Options& options = {}) {
    Simulation sim{options};
    auto& door = sim.create<Door>("door");
    const Injector<int> injector{door.in};
    const InputRecorder recorder{sim, file};
    for (int i = 0; i < 5; ++i) {
      inject(injector, 101 + i);
      inject(injector, i);
      sim.step();
      inject(injector, 201 + i);
      sim.runUntil(10s * (i + 1));
    }
    return {door.lines, sim.fingerprint()};
  }

  std::pair<Lines, std::uint64_t> replay(const Options& options = {}) {
    Simulation sim{options};
    const auto& door = sim.create<Door>("door");
    InputReplay recording{sim, file};
    recording.run();
    cutShort = recording.wasCutShort();
    return {door.lines, sim.fingerprint()};
  }

  [[nodiscard]] std::string contents() const {
    std::ostringstream bytes;
    bytes << std::ifstream{file, std::ios::binary}.rdbuf();
    return bytes.str();
  }
  void store(const std::string& bytes) const { std::ofstream{file, std::ios::binary} << bytes; }

  std::string file = testing::TempDir() + "skerry-recording-" + std::to_string(getpid());
  bool cutShort = false;
};

TEST_F(Recordings, RepeatTheRunWithItsOptions) {
  const auto live = record({.seed = 9, .ties = Ties::shuffled});
  EXPECT_EQ(replay(InputReplay::optionsOf(file)), live);
  EXPECT_FALSE(cutShort);
}

TEST_F(Recordings, OfIslandsReplayInAnotherLayout) {
  Simulation live{{.threads = 3}};
  auto& harbour = live.create<Harbour>("harbour");
  {
    const InputRecorder recorder{live, file};
    for (int i = 0; i < 9; ++i) {
      inject({live, harbour.doors[i % 3].port(&Door::in).address()}, 101 + i);
      live.runUntil(5s * i);
    }
  }
  EXPECT_EQ(live.inputCounts().entered, 9U);
  Simulation again;
  again.create<Harbour>("harbour");
  InputReplay{again, file}.run();
  EXPECT_EQ(again.results(), live.results());
}

TEST_F(Recordings, CutShortAnywhereReplayTheirWholeRecords) {
  const Lines live = record().first;
  const std::string whole = contents();
  std::size_t longest = 0;
  for (std::size_t size = whole.size() / 5; size < whole.size(); size += 13) {
    store(whole.substr(0, size));
    const Lines part = replay().first;
    EXPECT_TRUE(cutShort);
    ASSERT_LE(part.size(), live.size());
    EXPECT_TRUE(std::equal(part.begin(), part.end(), live.begin()));
    EXPECT_LE(std::exchange(longest, part.size()), part.size());
  }
  EXPECT_EQ(live.at(longest - 1), "205 at 40s");
}

TEST_F(Recordings, WithAnyByteDamagedAreRefused) {
  record();
  const std::string whole = contents();
  for (std::size_t at = 0; at < whole.size(); at += 3) {
    std::string damaged = whole;
    damaged[at] ^= 0x10;
    store(damaged);
    EXPECT_REFUSAL(replay(), at < 8 ? "not a recording" : at < 12 ? "format version" : "damaged");
  }
}

TEST_F(Recordings, OfAnotherModelOrSeedAreRefusedWithTheCause) {
  record({.seed = 3});
  EXPECT_REFUSAL(replay(), "the seed 3, not 1");
  Simulation other{{.seed = 3}};
  const InPort<int> extra{&other.create<Door>("door"), "extra"};
  EXPECT_REFUSAL(InputReplay(other, file), "another model");
  Simulation changed{{.seed = 3}};
  changed.create<Door>("door").tick.restart(3s);
  EXPECT_REFUSAL(InputReplay(changed, file).run(), "does not do as in the recording");
}

TEST_F(Recordings, WhoseChecksumsHoldButThatMakeNoSenseAreRefusedBriefly) {
  using namespace detail;
  record();
  std::vector<Record> whole;
  for (RecordFileReader reader{file}; const auto bytes = reader.next();) {
    whole.push_back(decodeAll<Record>(*bytes));
  }
  std::vector<Record> records = whole;
  const auto expectRefused = [&](std::string_view cause) {
    store("");
    {
      RecordFileWriter writer{file};
      for (const Record& one : std::exchange(records, whole)) {
        ByteWriter out;
        encode(out, one);
        writer.write(out.bytes());
      }
    }
    const Error refusal = refusalOf([&] { replay(); });
    EXPECT_TRUE(mentions(refusal, {cause}));
    EXPECT_LT(std::string_view{refusal.what()}.size(), 2000U);
  };
  const auto firstInput = [&]() -> RecordedInput& { return std::get<RecordedInput>(records[1]); };

  std::get<RecordedModel>(records[0]).topLevelAgents.resize(10'000, "agent");
  expectRefused("another model");
  firstInput().port = "\x1b" + std::string(10'000, 'x');
  expectRefused(R"(no port "\x1bx)");
  firstInput().type = std::string(10'000, 'x');
  expectRefused("no message type");
  firstInput().message.emplace_back();
  expectRefused("the fields of int have changed");
  firstInput().point.time = 1h;
  expectRefused("its times are out of order");
  std::swap(records[1], records.back());
  expectRefused("its records are out of order");
}

TEST_F(Recordings, AreNeverOverwritten) {
  record();
  const std::string first = contents();
  EXPECT_REFUSAL(record(), "exists already");
  EXPECT_EQ(contents(), first);
}

TEST_F(Recordings, RefuseAFullDiskAndInputThatCannotBeEncoded) {
  Simulation sim;
  InPort<std::shared_ptr<int>> in{&sim.create<Agent>("a"), "in"};
  EXPECT_REFUSAL(InputRecorder(sim, "/dev/full"), "cannot write");
  const InputRecorder recorder{sim, file};
  EXPECT_EQ(Injector<std::shared_ptr<int>>{in}.send(nullptr), InputAdmission::accepted);
  EXPECT_REFUSAL(sim.run(), "a.in", "cannot be recorded");
}

TEST_F(Recordings, OfFormatOneStillOpen) {
  std::filesystem::copy_file(std::filesystem::path{SKERRY_TESTS_DIR} / "outside/format1.recording",
                             file);
  const Lines lines = replay().first;
  EXPECT_EQ(Lines(lines.begin(), lines.begin() + 3), (Lines{"101 at 0s", "0 at 0s", "201 at 0s"}));
  EXPECT_FALSE(cutShort);
}

TEST_F(Recordings, AreMadeAndReplayedByEveryModelProgram) {
  const auto figures = [](const ProgramResult& result) {
    return result.out.substr(0, result.out.find("\"wallSeconds\""));
  };
  const auto live = runProgram(samplePath("cafe"), {"--json", "--seed", "5", "--until", "2h",
                                                    "--real-time", "1e6", "--record", file});
  ASSERT_EQ(live.status, 0) << live.err;
  EXPECT_NE(live.out.find("worstLagSeconds"), std::string::npos);
  EXPECT_EQ(figures(runProgram(samplePath("cafe"), {"--json", "--replay", file})), figures(live));
  EXPECT_EQ(runProgram(samplePath("cafe"), {"--replay", file, "--seed", "6"}).status, 2);
  EXPECT_EQ(runProgram(samplePath("cafe"), {"--real-time", "--until", "1ms"}).status, 0);

  store(contents().substr(0, contents().size() - 1));
  EXPECT_NE(runProgram(samplePath("cafe"), {"--replay", file}).err.find("cut short"),
            std::string::npos);
}

TEST_F(Recordings, CannotBeNamedInAConfigurationFile) {
  store("replay = some.recording\n");
  const auto result = runProgram(samplePath("cafe"), {"--config", file});
  EXPECT_EQ(result.status, 2);
  EXPECT_NE(result.err.find("give --replay on the command line"), std::string::npos);
}

TEST(PlantSample, ReplaysToTheFingerprintOfItsLiveRun) {
  const auto result = runProgram(samplePath("plant"), {});
  ASSERT_EQ(result.status, 0) << result.err;
  const auto figuresOf = [&](const std::string& run) {
    const auto start = result.out.find(run + ": fingerprint") + run.size();
    return result.out.substr(start, result.out.find('\n', start) - start);
  };
  EXPECT_NE(result.out.find("> outflow 3\ndone\n"), std::string::npos);
  EXPECT_NE(result.out.find("live: fingerprint"), std::string::npos);
  EXPECT_EQ(figuresOf("replay"), figuresOf("live"));
}

}  // namespace
}  // namespace skerry::test
