// What the blocks and the statistics report, held against formulas.

#include <nlohmann/json.hpp>

#include "support/floor.hpp"
#include "support/program.hpp"
#include "support/refusals.hpp"
#include "support/spread_simulation.hpp"

namespace skerry::blocks::statistics_test {
namespace {

using namespace std::chrono_literals;

struct Meter : Agent {
  using Agent::Agent;
  Histogram sizes{this, "sizes"};
  TimeSeries stock{this, "stock", {.mostPoints = 4}};
};

class Figures : public test::Floor {
protected:
  Source<int>& poisson(double perSecond) {
    return make<Source<int>>(SourceSettings<int>{.rate = skerry::perSecond(perSecond)});
  }

  // Expects each of `figures` within its 99.9% confidence interval, from 20 batch means, and that
  // interval to be narrow enough to mean something.
  void expectMeans(const std::vector<std::pair<std::function<double()>, double>>& figures) {
    constexpr int batches = 20;
    constexpr double student = 3.883;
    std::vector<StatisticSummary> means(figures.size(),
                                        StatisticSummary{StatisticSummary::Kind::tally});
    sim.runUntil(200s);
    for (int batch = 0; batch < batches; ++batch) {
      sim.resetStatistics();
      sim.runUntil(sim.now() + 5000s);
      for (std::size_t i = 0; i < figures.size(); ++i) means[i].observe(figures[i].first());
    }
    for (std::size_t i = 0; i < figures.size(); ++i) {
      const double margin = student * means[i].deviation() / std::sqrt(batches);
      EXPECT_NEAR(means[i].mean(), figures[i].second, margin) << "figure " << i;
      EXPECT_LT(margin, 0.25 * figures[i].second) << "figure " << i;
    }
  }
};

auto meanOf(const auto& statistic) {
  return [&statistic] { return statistic.mean(); };
}

double erlangB(int servers, double load) {
  double loss = 1;
  for (int n = 1; n <= servers; ++n) loss = load * loss / (n + (load * loss));
  return loss;
}

TEST_F(Figures, MM1) {
  auto& line = queue();
  auto& server = delay({.time = exponential(1s), .capacity = 1});
  chain(poisson(0.6), line, server);
  expectMeans({{meanOf(line.wait), 0.6 / 0.4},
               {meanOf(line.length), 0.36 / 0.4},
               {[&] { return server.utilisation(); }, 0.6}});
}

TEST_F(Figures, MD1WaitsAsPollaczekAndKhinchineSay) {
  auto& line = queue();
  chain(poisson(0.6), line, delay({.time = 1s, .capacity = 1}));
  expectMeans({{meanOf(line.wait), 0.6 / (2 * 0.4)}});
}

TEST_F(Figures, MMcWaitsAsErlangCSays) {
  auto& staff = make<ResourcePool>(ResourcePoolSettings{.capacity = 3});
  auto& desk = make<Service<int>>(ServiceSettings<int>{.needs = {staff}, .time = exponential(2s)});
  chain(poisson(1), desk);
  const double erlangC = 3 * erlangB(3, 2) / (3 - (2 * (1 - erlangB(3, 2))));
  expectMeans(
      {{meanOf(desk.seize.wait), erlangC / (1.5 - 1)}, {meanOf(staff.utilisation), 2. / 3}});
}

TEST_F(Figures, MMccLosesAsErlangBSays) {
  auto& trunks = delay({.time = exponential(2s), .capacity = 3, .whenFull = WhenFull::turnAway});
  auto& desk = make<Service<int>>(
      ServiceSettings<int>{.needs = {make<ResourcePool>(ResourcePoolSettings{.capacity = 3})},
                           .time = exponential(2s),
                           .queue = {.capacity = 0, .whenFull = WhenFull::evict}});
  auto& calls = poisson(1);
  chain(calls, trunks);
  chain(calls, desk);
  const auto shareOf = [&](const Exit<int>& exit) {
    return
        [&] { return static_cast<double>(exit.count()) / static_cast<double>(calls.left.count()); };
  };
  expectMeans(
      {{shareOf(trunks.overflow), erlangB(3, 2)}, {shareOf(desk.seize.evicted), erlangB(3, 2)}});
}

TEST_F(Figures, EachExitGetsItsShareAndOneWithNoneGetsNothing) {
  const std::vector shares{0.0, 0.7, 0.0, 0.2, 0.1, 0.0};
  auto& fork = make<SelectOutput<int>>(SelectOutputSettings<int>{.probabilities = shares});
  std::vector<const test::Arrivals*> taken;
  for (auto& exit : fork.exits) taken.push_back(&drain(exit));
  constexpr int items = 10'000;
  for (int item = 0; item < items; ++item) fork.in.receive(item);
  for (std::size_t exit = 0; exit < shares.size(); ++exit) {
    const double expected = items * shares[exit];
    EXPECT_NEAR(static_cast<double>(taken[exit]->size()), expected, 4 * std::sqrt(expected));
  }
}

// Half of what leaves the first station passes the second and returns: the flows are 0.6 and 0.3.
TEST_F(Figures, AnOpenJacksonNetworkBehavesAsSeparateQueues) {
  auto& first = queue();
  auto& second = queue();
  auto& fork = make<SelectOutput<int>>(SelectOutputSettings<int>{.probabilities = {0.5, 0.5}});
  chain(poisson(0.3), first, delay({.time = exponential(1s), .capacity = 1}), fork);
  connect(fork.exits[0], second.in);
  chain(second, delay({.time = exponential(1s), .capacity = 1}), first);
  expectMeans({{meanOf(first.length), 0.36 / 0.4}, {meanOf(second.length), 0.09 / 0.7}});
}

TEST_F(Figures, AWarmUpKeepsTheItemsAndForgetsTheirPastAndReadingChangesNothing) {
  auto& line = queue({.timeout = [](int leaves) { return Seconds{leaves - 2}; }});
  chain(line, closedGate());
  feed(line.in, {{12, 2}, {14, 2}, {16, 2}});
  sim.runUntil(10s);
  sim.resetStatistics();
  sim.runUntil(13s);
  EXPECT_EQ(sim.results(), sim.results());
  sim.runUntil(20s);
  const StatisticSummary length = sim.results().statistics.at(line.length.path());
  EXPECT_DOUBLE_EQ(length.mean(), 1.2);
  EXPECT_DOUBLE_EQ(length.variance(), 1.36);
  EXPECT_EQ(length.max(), 3);
  EXPECT_EQ(length.min(), 0);
}

TEST_F(Figures, TheTimeBetweenTwoPointsFollowsEachItem) {
  const auto itself = [](auto& stamp) -> auto& { return stamp; };
  auto& end = make<TimeMeasureEnd<Time>>(itself);
  chain(make<Source<Time>>(SourceSettings<Time>{.interarrival = 1s, .limit = 3}),
        make<TimeMeasureStart<Time>>(itself),
        make<Delay<Time>>(DelaySettings<Time>{.time = [](Time at) { return 10s - (at * 3); }}),
        end);
  sim.run();
  EXPECT_EQ(end.time.quantile(0), 1);
  EXPECT_EQ(end.time.quantile(0.5), 4);
  EXPECT_EQ(end.time.quantile(1), 7);
}

TEST_F(Figures, QuantilesAreRightToWithinABin) {
  Histogram& sizes = make<Meter>().sizes;
  EXPECT_TRUE(std::isnan(sizes.quantile(0.5)));
  RandomStream random{1};
  std::vector<double> values(5000);
  for (double& value : values) sizes.add(value = random.normal(1.0, 2.0));
  std::ranges::sort(values);
  for (const int percent : {1, 7, 25, 50, 90, 99, 100}) {
    const double exact = values[(50 * percent) - 1];
    EXPECT_NEAR(sizes.quantile(percent / 100.0), exact, std::abs(exact) / 64);
  }
  EXPECT_REFUSAL(static_cast<void>(sizes.quantile(95)), "from 0 to 1");
  EXPECT_REFUSAL(sizes.add(Time::infinity()), "finite");
}

TEST_F(Figures, ADistributionStaysBoundedAndMergesInAnyOrder) {
  RandomStream random{2};
  ValueDistribution all;
  std::array<ValueDistribution, 2> parts;
  for (int i = 0; i < 6000; ++i) {
    const double value = std::exp(random.uniform(-100.0, 100.0));
    all.add(value);
    parts.at(i < 100 ? 0 : 1).add(value);
  }
  parts[0].merge(parts[1]);
  EXPECT_EQ(parts[0], all);
  EXPECT_LE(all.bins().size(), ValueDistribution::mostBins);
}

TEST_F(Figures, ATimeSeriesDoublesItsIntervals) {
  TimeSeries& stock = make<Meter>().stock;
  sim.runUntil(1s);
  stock.set(4);
  sim.runUntil(2s);
  EXPECT_EQ(stock.points(), (std::vector<SeriesPoint>{{0s, 0, 0, 0}, {1s, 4, 4, 4}}));
  sim.runUntil(6s);
  stock.add(-2);
  sim.runUntil(10s);
  EXPECT_EQ(stock.points(),
            (std::vector<SeriesPoint>{{0s, 3, 0, 4}, {4s, 3, 2, 4}, {8s, 2, 2, 2}}));
  EXPECT_DOUBLE_EQ(stock.summary().mean(), 2.8);
}

TEST_F(Figures, RemovedAgentsLeaveTheirBinsUntilAReset) {
  struct Owner : Agent {
    using Agent::Agent;
    Population<Meter> meters{this, "meters"};
  };
  auto& meters = sim.create<Owner>("owner").meters;
  for (const double size : {1, 2, 9}) meters.add().sizes.add(size);
  sim.start();
  meters.clear();
  sim.runUntil(1s);
  EXPECT_EQ(sim.results().statistics.at("owner.meters[removed].sizes").distribution().quantile(0.5),
            2);
  sim.resetStatistics();
  EXPECT_TRUE(sim.results().statistics.empty());
}

TEST(SpreadFigures, ShapesAndResetsReachEveryProcess) {
  struct Gauge : Meter {
    using Meter::Meter;
    EventTimeout read{this, "read", Cyclic{1s, 1s}, [this] {
                        sizes.add(now());
                        stock.add(1);
                      }};
  };
  struct World : Agent {
    World(Agent* parent, const Name& name) : Agent{parent, name} { gauges.create(4); }
    Islands<Gauge> gauges{this, "gauges"};
  };
  const auto resultsIn = [](const test::Layout& layout) {
    test::SpreadSimulation sim{layout, {}, [](Simulation& own) { own.create<World>("world"); }};
    sim->runUntil(10s);
    sim->resetStatistics();
    sim->runUntil(13s);
    return sim->results();
  };
  const RunResults results = resultsIn({.threads = 2, .processes = 2});
  EXPECT_EQ(results, resultsIn({}));
  EXPECT_EQ(results.statistics.at("world.gauges[3].sizes").distribution().quantile(0.5), 12);
  EXPECT_EQ(results.statistics.at("world.gauges[3].stock").series()[0],
            (SeriesPoint{10s, 10, 10, 10}));
}

nlohmann::json statisticsOf(const std::string& sample, const std::string& until) {
  const auto outcome = runProgram(samplePath(sample), {"--json", "--until", until});
  const auto json = nlohmann::json::parse(outcome.out);
  EXPECT_TRUE(json.at("drops").empty());
  return json.at("statistics");
}

TEST(BlockSamples, MM1IsBusyNineTenthsOfTheTime) {
  // The work that arrives in a time t has the variance 2 λ t.
  EXPECT_NEAR(statisticsOf("mm1", "100000s").at("mm1.server.utilisation").at("mean"), 0.9,
              4 * std::sqrt(2 * 0.9 / 1e5));
}

TEST(BlockSamples, TheClinicAccountsForItsPatientsAndReportsQuantiles) {
  const auto figures = statisticsOf("clinic", "50d");
  const auto count = [&](const std::string& path) -> double {
    return figures.at("clinic." + path).at("count");
  };
  const double expected = 50 * 12 * (8 + 2);
  EXPECT_NEAR(count("street.left"), expected, 4 * std::sqrt(expected));
  EXPECT_NEAR(count("treated.entered") + count("untreated.entered"), count("street.left"), 30);
  EXPECT_GT(count("treatment.doctors.preemptions"), 0);
  const auto& stay = figures.at("clinic.stay.time");
  EXPECT_EQ(stay.at("count"), count("treated.entered"));
  EXPECT_LT(stay.at("percentiles").at("50"), stay.at("percentiles").at("95"));
  EXPECT_EQ(stay.at("bins").back().at("max"), stay.at("max"));
  EXPECT_NE(runProgram(samplePath("clinic"), {"--until", "1d"}).out.find("median"),
            std::string::npos);
}

}  // namespace
}  // namespace skerry::blocks::statistics_test
