#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace {

constexpr double minute = 60;
constexpr double hour = 3600;

// The figures of one run of a sample.
class SampleRun {
public:
  explicit SampleRun(const std::string& sample, std::vector<std::string> arguments = {}) {
    arguments.emplace_back("--json");
    const auto outcome = skerry::runProgram(skerry::samplePath(sample), arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    json_ = nlohmann::json::parse(outcome.out);
  }

  double seconds() const { return json_.at("endSeconds"); }
  double count(const std::string& path) const { return figure(path, "count"); }
  double mean(const std::string& path) const { return figure(path, "mean"); }
  double min(const std::string& path) const { return figure(path, "min"); }
  double max(const std::string& path) const { return figure(path, "max"); }
  /// A level's integral over the run, in seconds.
  double area(const std::string& path) const { return mean(path) * seconds(); }
  const nlohmann::json& drops() const { return json_.at("drops"); }
  const nlohmann::json& spread() const { return json_.at("spread"); }
  /// All that must not depend on the layout.
  std::string figures() const {
    auto figures = json_;
    figures.erase("spread");
    figures.erase("wallSeconds");
    return figures.dump();
  }

private:
  double figure(const std::string& path, const char* name) const {
    return json_.at("statistics").at(path).at(name);
  }

  nlohmann::json json_;
};

// Four standard deviations of a Poisson count.
double poissonSpread(double mean) { return 4 * std::sqrt(mean); }

TEST(LawKelton, PrintsThePublishedFigures) {
  const auto outcome = skerry::runProgram(skerry::samplePath("law_kelton"), {});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out,
            "mean delay      0.430 min\n"
            "mean queue      0.418\n"
            "utilisation     0.460\n"
            "end          1027.915 min\n");
}

TEST(Cafe, HoldsAsManyGuestsAsAnMM1Queue) {
  const SampleRun run{"cafe"};
  constexpr double load = 30 / hour * 90;
  constexpr double guestsInAYear = 30 * 24 * 365;
  // The time average of an M/M/1 queue's length has this variance.
  const double variance = 2 * load * (1 + load) / std::pow(1 - load, 4) / (run.seconds() / 90);
  EXPECT_NEAR(run.mean("cafe.guests"), load / (1 - load), 4 * std::sqrt(variance));
  EXPECT_NEAR(run.count("cafe.served"), guestsInAYear, poissonSpread(guestsInAYear));
}

TEST(ClientServer, AnswersCleanQueriesAsAnMM1QueueAndDropsTheRestAtTheFilter) {
  const SampleRun run{"client_server"};
  const double blocked = run.count("network.server.site.blocked");
  const double answered = run.count("network.client.response");
  EXPECT_NEAR(blocked, 20'000, poissonSpread(20'000));
  EXPECT_EQ(answered + blocked, 100'000);
  EXPECT_EQ(run.count("network.client.unanswered"), blocked);
  EXPECT_EQ(run.drops().size(), 1U);
  EXPECT_EQ(run.drops().at("network.server.site.line").at("filter").get<double>(), blocked);

  // Eight clean queries a second meet a database that can answer twenty.
  constexpr double roundTrip = 0.040;
  const double inDatabase = run.mean("network.client.response") - roundTrip;
  EXPECT_NEAR(inDatabase, 1.0 / (20 - 8), 0.003);
  EXPECT_NEAR(run.area("network.server.site.database.load"), answered * inDatabase,
              1e-3);  // Little
}

TEST(ClientServer, IgnoresRepliesThatComeTooLate) {
  const SampleRun run{
      "client_server",
      {"--set", "network.client.queries=100", "--set", "network.client.patience=39ms"}};
  EXPECT_EQ(run.count("network.client.unanswered"), 100);
  EXPECT_EQ(run.count("network.client.response"), 0);
}

TEST(Epidemic, LosesNobodyAndReachesTheFinalSizeOfTheory) {
  constexpr int size = 2000;
  const SampleRun run{"epidemic", {"--set", "town.size=2000", "--set", "town.alarm=1"}};
  EXPECT_NEAR(run.mean("town.spared") + run.mean("town.cases") + run.mean("town.immune"), size,
              1e-6);
  double infectious = 0;
  for (int i = 0; i < size; ++i) {
    const auto person = "town.people[" + std::to_string(i) + "].";
    infectious += run.area(person + "infectious");
    ASSERT_NEAR(run.mean(person + "susceptible") + run.mean(person + "ill") +
                    run.mean(person + "recovered"),
                1, 1e-9);
  }
  const double spared = run.min("town.spared") / size;
  EXPECT_NEAR(infectious / (5 * 24 * hour), (1 - spared) * size, 1e-6);

  // Kermack and McKendrick's final size: s = s0 exp(-R0 (1 - s)), with R0 = 0.5 a day for 5 days.
  constexpr double r0 = 2.5;
  double s = 0;
  for (int i = 0; i < 50; ++i) s = (1 - 20.0 / size) * std::exp(-r0 * (1 - s));
  EXPECT_NEAR(spared, s, 4 * std::sqrt(s * (1 - s) / size) / (1 - r0 * s));
}

TEST(Epidemic, StopsAtALockdownWithNoContacts) {
  const SampleRun run{"epidemic",
                      {"--set", "town.size=500", "--set", "town.alarm=0.1", "--set",
                       "town.reduced=0/d", "--until", "30d"}};
  EXPECT_GT(run.mean("town.lockedDown"), 0);
  EXPECT_EQ(run.max("town.cases"), 51);
}

TEST(Factory, ShipsEveryOrderAndObeysLittlesLaw) {
  const SampleRun run{"factory"};
  EXPECT_EQ(run.count("factory.office.ordered"), 10'000);
  EXPECT_EQ(run.count("factory.office.leadHours"), 10'000);
  EXPECT_TRUE(run.drops().empty());
  EXPECT_NEAR(run.area("factory.office.backlog") / hour,
              10'000 * run.mean("factory.office.leadHours"), 1e-3);
  EXPECT_NEAR(run.min("factory.office.leadHours") * hour, (8 + 11 + 8) * minute, 1e-6);
}

TEST(Factory, NeitherLosesNorRepeatsInterruptedWork) {
  const SampleRun run{"factory"};
  EXPECT_NEAR(run.area("factory.saw.running"), 10'000 * 8 * minute, 1e-3);
  EXPECT_NEAR(run.area("factory.press.running"), 10'000 * 11 * minute, 1e-3);
  EXPECT_NEAR(run.area("factory.booth.running"), 10'000 * 8 * minute, 1e-3);
}

TEST(Factory, BreaksDownInProportionToRunningTime) {
  const SampleRun run{"factory"};
  const double expected = 0.2 * run.area("factory.press.running") / hour;
  const double breakdowns = run.count("factory.press.breakdowns");
  EXPECT_NEAR(breakdowns, expected, poissonSpread(expected));
  EXPECT_NEAR(run.area("factory.press.broken") / (45 * minute), breakdowns,
              poissonSpread(breakdowns));
}

TEST(Factory, RunsOnlyInShiftsAndWhenNotBroken) {
  const auto swamped = [](const std::string& failures) {
    return SampleRun{"factory",
                     {"--until", "28d", "--set", "factory.office.demand=10/h", "--set",
                      "factory.saw.failures=" + failures}};
  };
  constexpr double shifts = 20 * 16 * hour;
  EXPECT_NEAR(swamped("0/h").area("factory.saw.running"), shifts, 1e-3);

  // Some repairs run past the end of a shift, so they cost less than their whole time.
  const SampleRun run = swamped("0.5/h");
  const double lost = shifts - run.area("factory.saw.running");
  EXPECT_LE(lost, run.area("factory.saw.broken"));
  EXPECT_GT(lost, 0.8 * run.area("factory.saw.broken"));
}

TEST(Factory, KeepsItsShiftsAtLocalTimeWhenTheClocksGoForward) {
  // Berlin skipped an hour on 31 March 2024, so this is Monday at 06:30, not 05:30.
  const SampleRun run{"factory", {"--until", "14d5h30min"}};
  EXPECT_NEAR(run.area("factory.roster.onShift") / hour, 10 * 16 + 0.5, 1e-6);
}

const std::string shortSeason = "network.season=28d";

TEST(SupplyNetwork, ConservesGoodsFromThePlantToTheCustomers) {
  const SampleRun run{"supply_network", {"--set", shortSeason}};
  // What a store has not issued is its last stock, which its rule keeps between one lot and two.
  const auto receivedBy = [&](const std::string& store, double lot) {
    const double received = run.count(store + ".received");
    EXPECT_GT(received - run.count(store + ".issued"), lot) << store;
    EXPECT_LE(received - run.count(store + ".issued"), 2 * lot) << store;
    EXPECT_EQ(run.min(store + ".stock"), 0) << store;
    return received;
  };
  double atWarehouses = 0;
  double customers = 0;
  for (int r = 0; r < 4; ++r) {
    const std::string region = "network.regions[" + std::to_string(r) + "]";
    atWarehouses += receivedBy(region + ".warehouse", 600);
    double atDepots = 0;
    for (int d = 0; d < 6; ++d) {
      const std::string depot = region + ".depots[" + std::to_string(d) + "]";
      atDepots += receivedBy(depot, 40);
      customers += run.count(depot + ".issued") + run.count(depot + ".lostSales");
      EXPECT_EQ(run.min(depot + ".leadHours"), 2 * (2 + (0.5 * d)));
    }
    EXPECT_EQ(atDepots, run.count(region + ".warehouse.issued"));
  }
  EXPECT_EQ(atWarehouses, run.count("network.plant.made"));
  constexpr double expected = 4 * 6 * 3 * 28 * 24;
  EXPECT_NEAR(customers, expected, poissonSpread(expected));
  EXPECT_TRUE(run.drops().empty());
}

TEST(SupplyNetwork, GivesTheSameFiguresOnThreadsAndProcessesAndSaysHowItWasSpread) {
  const SampleRun alone{"supply_network", {"--set", shortSeason}};
  const SampleRun threads{"supply_network", {"--set", shortSeason, "--threads", "3"}};
  const SampleRun both{"supply_network",
                       {"--set", shortSeason, "--threads", "2", "--processes", "2"}};
  EXPECT_TRUE(threads.figures() == alone.figures());
  EXPECT_TRUE(both.figures() == alone.figures());

  EXPECT_EQ(alone.spread().at("actors").at(0).at("islands").get<int>(), 1 + 4 + (4 * 6));
  EXPECT_EQ(alone.spread().at("messagesBetweenActors").get<int>(), 0);
  EXPECT_EQ(threads.spread().at("actors").size(), 3U);
  EXPECT_EQ(both.spread().at("actors").at(3).at("process").get<int>(), 1);
  EXPECT_EQ(both.spread().at("lookaheadSeconds").get<double>(), 2 * hour);
  for (const char* key : {"windows", "messagesBetweenIslands"}) {
    EXPECT_EQ(both.spread().at(key).dump(), alone.spread().at(key).dump());
  }
}

TEST(SupplyNetwork, ShowsItsSpreadInTheTable) {
  const auto outcome = skerry::runProgram(skerry::samplePath("supply_network"),
                                          {"--until", "7d", "--threads", "29"});
  EXPECT_EQ(outcome.status, 0);
  for (const char* part :
       {"scheduler actor  process  islands  events  waiting\n", "and 9 more; --json lists each\n",
        "lookahead  2h, from the connection between network.regions[0].warehouse.docks[0] and "
        "network.regions[0].depots[0].supplier\n"}) {
    EXPECT_NE(outcome.out.find(part), std::string::npos) << part << outcome.out;
  }
}

}  // namespace
