// How islands are placed, and that this changes no result.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "command_line/report_json.hpp"
#include "command_line/report_table.hpp"
#include "islands/lookahead.hpp"
#include "islands/partition.hpp"
#include "support/program.hpp"
#include "support/random_model.hpp"
#include "support/refusals.hpp"
#include "support/small_agents.hpp"
#include "support/spread_simulation.hpp"

namespace layout_test {
namespace {

using namespace skerry;
using namespace skerry::test;
using namespace std::chrono_literals;
using detail::Edge;
using testing::HasSubstr;
using Numbers = std::vector<std::uint32_t>;
using Drive = std::function<void(Simulation&)>;

constexpr std::array tieRules{Ties::fifo, Ties::lifo, Ties::shuffled};
constexpr Time end = 20s;

void runAtOnce(Simulation& sim) { sim.runUntil(end); }

RunResults resultsOf(std::uint64_t shape, Ties ties, const Layout& layout,
                     const Drive& drive = runAtOnce) {
  const Options options{
      .ties = ties,
      .lookahead = 1s,
      .parameters = {{"model.shape", shape}, {"model.actorEach", layout.actorEach}}};
  SpreadSimulation sim{layout, options,
                       [](Simulation& each) { each.create<RandomModel>("model"); }};
  drive(*sim);
  return sim->results();
}

TEST(RandomModels, GiveTheSameResultsBitForBitInEveryLayoutUnderEachTieRule) {
  DropCounts drops;
  std::set<Time> ends;
  for (std::uint64_t shape = 1; shape <= 8; ++shape) {
    std::set<std::uint64_t> fingerprints;
    for (const Ties ties : tieRules) {
      const RunResults expected = resultsOf(shape, ties, {});
      for (const Layout& layout : std::span{layouts}.subspan(1)) {
        ASSERT_TRUE(resultsOf(shape, ties, layout) == expected)
            << "shape " << shape << ", tie rule " << static_cast<int>(ties) << ", " << layout;
      }
      fingerprints.insert(expected.fingerprint);
      ends.insert(expected.end);
      for (const auto& port : expected.drops) drops += port.second;
    }
    EXPECT_EQ(fingerprints.size(), tieRules.size()) << "shape " << shape << " has no ties";
  }
  EXPECT_GT(ends.size(), 1U) << "no model finished early";
  for (const auto cause : {DropCause::filter, DropCause::noConnection, DropCause::receiverGone}) {
    EXPECT_GT(drops[cause], 0U) << cause;
  }
}

TEST(RandomModels, GiveTheSameResultsInPiecesStepsAndInterruptedRuns) {
  for (std::uint64_t shape = 11; shape <= 13; ++shape) {
    const Ties ties = tieRules.at(shape % 3);
    const RunResults expected = resultsOf(shape, ties, {});
    std::map<Time, RunResults> afterSteps;
    const auto inPieces = [&](Simulation& sim) {
      RandomStream random{shape};
      while (sim.now() < 14s && !sim.isFinished()) {
        sim.runUntil(sim.now() + random.uniform(Time{1ms}, Time{2s}));
        for (int steps = random.uniformInt(0, 6); steps > 0; --steps) sim.step();
        const RunResults now = sim.results();
        EXPECT_TRUE(afterSteps.try_emplace(sim.now(), now).first->second == now) << sim.now();
        sim.runBefore(sim.now() + 1s);
        sim.interrupt();
        while (sim.runUntil(sim.now() + 1ms) == RunEnd::interrupted) {
        }
      }
      while (sim.runUntil(end) == RunEnd::interrupted) {
      }
    };
    for (const Layout& layout : layouts) {
      SCOPED_TRACE(fmt::format("shape {}, {}", shape, layout.name()));
      EXPECT_TRUE(resultsOf(shape, ties, layout, inPieces) == expected);
    }
  }
}

TEST(RandomModels, GiveTheOneThreadResultWithMoreProcessesThanIslands) {
  struct Pair : Agent {
    using Agent::Agent;
    Island<Cell> cell{this, "cell", Cell::Recipe{.depth = 3}};
    Cell local{this, "local", {.depth = 3}};
  };
  const auto resultsIn = [](const Layout& layout) {
    SpreadSimulation sim{
        layout, {.lookahead = 1s}, [](Simulation& each) { each.create<Pair>("p"); }};
    sim->runUntil(end);
    return sim->results();
  };
  const RunResults expected = resultsIn({});
  EXPECT_GT(expected.events, 40U);
  EXPECT_TRUE(resultsIn({.processes = 4}) == expected);
}

TEST(RandomModels, GiveTheSameFiguresInRealProcesses) {
  std::uint64_t shape = 20;
  for (const std::string ties : {"fifo", "lifo", "shuffled"}) {
    const std::string setting = fmt::format("model.shape={}", ++shape);
    const auto figuresWith = [&](const char* processes, const char* threads) {
      const auto result = runProgram(testProgramPath("random_model"),
                                     {"--json", "--ties", ties, "--set", setting, "--processes",
                                      processes, "--threads", threads});
      EXPECT_EQ(result.status, 0) << result.err;
      auto json = nlohmann::json::parse(result.out);
      EXPECT_EQ(json.at("spread").at("actors").back().at("process").get<int>() + 1,
                std::stoi(processes));
      json.erase("spread");
      json.erase("wallSeconds");
      return json.dump();
    };
    const std::string expected = figuresWith("1", "1");
    EXPECT_TRUE(figuresWith("2", "1") == expected) << ties;
    EXPECT_TRUE(figuresWith("3", "2") == expected) << ties;
  }
}

TEST(Processes, ThatConstructDifferentModelsAreRefusedByName) {
  const auto caller = std::this_thread::get_id();
  SpreadSimulation sim{{.processes = 2}, {.lookahead = 1s}, [caller](Simulation& each) {
                         each.create<RandomModel>("model");
                         if (std::this_thread::get_id() != caller) each.create<Agent>("more");
                       }};
  EXPECT_REFUSAL(sim->run(), "process 1", "another model");
}

struct Player : Agent {
  Player(Agent* parent, const Name& name) : Agent{parent, name} {
    line.onReceive([this](int ball) { line.send(ball); });
  }
  void onStartup() override {
    if (index() == 0) line.send(0);
  }
  Port<int> line{this, "line"};
};

struct Court : Agent {
  Court(Agent* parent, const Name& name, const std::vector<int>& actors) : Agent{parent, name} {
    players.create(actors.size());
    connect(players[0].port(&Player::line), players[1].port(&Player::line), 1ms);
    for (std::size_t i = 0; i < actors.size(); ++i) players[i].placeOn(actors[i]);
  }
  Islands<Player> players{this, "players"};
};

RunSpread spreadOfCourt(const Layout& layout, const std::vector<int>& actors) {
  SpreadSimulation sim{layout, {}, [&](Simulation& each) { each.create<Court>("court", actors); }};
  sim->runUntil(50ms);
  return sim->spread();
}

TEST(PlacingByHand, PutsEqualNumbersOnOneActorInTheProcessOfTheRemainder) {
  std::vector<std::pair<std::size_t, std::uint64_t>> islandsByProcess;
  for (const auto& actor : spreadOfCourt({.processes = 2}, {7, 7, 7, 0, 4, 9}).actors) {
    islandsByProcess.emplace_back(actor.process, actor.islands);
  }
  EXPECT_EQ(islandsByProcess, (decltype(islandsByProcess){{0, 2}, {0, 1}, {1, 3}, {1, 1}}));
}

struct Stadium : Box {
  Stadium(Agent* parent, const Name& name, std::size_t count) : Box{parent, name} {
    for (int i = 0; i < 50; ++i) kids.add();
    stands.create(count);
    for (std::size_t i = 0; i < count; ++i) connect(line, stands[i].port(&Box::line), 1s);
  }
  Islands<Box> stands{this, "stands"};
};

TEST(Placing, SharesAFewIslandsEvenlyAmongProcessesWhateverTheMainIslandHolds) {
  for (const auto& [processes, each] : {std::pair{2U, 1U}, {2U, 2U}, {2U, 3U}, {3U, 2U}}) {
    const std::size_t count = std::size_t{processes} * each;
    SpreadSimulation sim{{.processes = processes}, {}, [count](Simulation& one) {
                           one.create<Stadium>("stadium", count);
                         }};
    sim->start();
    for (const auto& actor : sim->spread().actors) {
      EXPECT_EQ(actor.islands, each + (actor.process == 0 ? 1 : 0)) << count << " islands";
    }
  }
}

TEST(Advice, NamesTheConnectionWhoseDelayIsTooSmall) {
  // Five actors on two threads must wait for most of the time.
  const std::string advice = spreadOfCourt({.threads = 2}, {1, 2, 3, 4}).advice;
  EXPECT_THAT(advice, HasSubstr("the lookahead of 1ms is too small"));
  EXPECT_THAT(advice, HasSubstr("between court.players[0].line and court.players[1].line"));
  EXPECT_EQ(spreadOfCourt({}, {0, 0}).advice, "");
}

TEST(Advice, IsGivenOnlyIfWindowsAreNearlyEmptyAndActorsWait) {
  const auto isGiven = [](std::uint64_t eventsEach, double waiting, std::size_t process) {
    const RunSpread::Actor actor{process, 1, eventsEach * 100, waiting};
    return !detail::adviceOn({.actors{actor, actor}, .windows = 100, .lookahead = 1ms}, 1).empty();
  };
  EXPECT_TRUE(isGiven(2, 0.9, 0));
  EXPECT_FALSE(isGiven(2, 0.1, 0));
  EXPECT_FALSE(isGiven(100, 0.9, 0));
  EXPECT_TRUE(isGiven(100, 0.9, 1));
  EXPECT_FALSE(isGiven(100'000, 0.9, 1));
}

TEST(Advice, IsPrintedWithASpreadThatOnlyAModelWithIslandsShows) {
  const detail::RunReport report{.spread{.actors{{.islands = 2}}, .advice = "wait less"}};
  EXPECT_THAT(toTable(report), HasSubstr("lookahead  none: the islands never talk\n"));
  EXPECT_THAT(toTable(report), HasSubstr("\nAdvice: wait less.\n"));
  EXPECT_THAT(toJson(report),
              HasSubstr(R"("lookaheadSeconds":null,"lookaheadSource":"","advice":"wait less")"));

  const detail::RunReport plain{.spread = Simulation{}.spread()};
  EXPECT_THAT(toTable(plain) + toJson(plain), testing::Not(HasSubstr("lookahead")));
}

TEST(Partition, KeepsNeighboursTogetherWithoutEdges) {
  EXPECT_EQ(detail::partition(Numbers(6, 1), {}, 3), (Numbers{0, 0, 1, 1, 2, 2}));
  EXPECT_EQ(detail::partition(Numbers{100, 1, 1, 1, 1}, {}, 3), (Numbers{0, 1, 1, 2, 2}));
  EXPECT_EQ(detail::partition(Numbers{1, 1}, {}, 5), (Numbers{0, 1}));
  EXPECT_EQ(detail::partition({}, {}, 2), Numbers{});
}

TEST(Partition, CutsTwoClustersAtTheOneEdgeBetweenThem) {
  std::vector<Edge> edges{{6, 13}};
  Numbers evenAndOdd;
  for (std::uint32_t a = 0; a < 20; ++a) {
    evenAndOdd.push_back(a % 2);
    for (std::uint32_t b = a + 2; b < 20; b += 2) edges.emplace_back(a, b);
  }
  EXPECT_EQ(detail::partition(Numbers(20, 1), edges, 2), evenAndOdd);
}

TEST(Partition, BalancesRandomGraphsAndPrintsNothing) {
  RandomStream random{1};
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  for (int graph = 0; graph < 300; ++graph) {
    Numbers weights(random.uniformInt(1U, 60U));
    for (auto& weight : weights) weight = random.uniformInt(1U, random.bernoulli(0.05) ? 500U : 3U);
    const auto vertex = [&] {
      return static_cast<std::uint32_t>(random.uniformInt(0U, weights.size() - 1));
    };
    std::vector<Edge> edges(random.uniformInt(0U, 100U));
    for (Edge& edge : edges) edge = {vertex(), vertex()};
    const std::uint32_t count = random.uniformInt(1U, 12U);

    const Numbers parts = detail::partition(weights, edges, count);
    EXPECT_EQ(parts.front(), 0U);
    Numbers loads(count);
    for (std::size_t i = 0; i < weights.size(); ++i) loads.at(parts.at(i)) += weights[i];
    // Filling the parts in turn is never worse than the mean plus one vertex.
    const double inTurn =
        (std::reduce(weights.begin(), weights.end(), 0.0) / count) + std::ranges::max(weights);
    EXPECT_LE(std::ranges::max(loads), inTurn * 9 / 8) << "graph " << graph;
  }
  const std::string errors = testing::internal::GetCapturedStderr();
  EXPECT_EQ(testing::internal::GetCapturedStdout() + errors, "");
}

}  // namespace
}  // namespace layout_test
