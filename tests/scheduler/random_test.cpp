#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <set>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::random_test {
namespace {

using namespace std::chrono_literals;

static_assert(std::uniform_random_bit_generator<RandomStream>);
static_assert(!std::is_copy_constructible_v<RandomStream>);

double meanOf(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

std::vector<double> squaredDistances(std::vector<double> values, double from) {
  for (double& value : values) value = (value - from) * (value - from);
  return values;
}

// Whether the mean of `values` is within four standard errors of `expected`.
testing::AssertionResult averages(const std::vector<double>& values, double expected) {
  const double mean = meanOf(values);
  const double error =
      std::sqrt(meanOf(squaredDistances(values, mean)) / static_cast<double>(values.size()));
  return testing::AssertionResult{std::abs(mean - expected) <= 4 * error}
         << mean << " +- " << error << ", where " << expected << " is right";
}

struct Distribution : testing::Test {
  testing::AssertionResult hasMoments(const std::function<double()>& draw, double mean,
                                      double variance) {
    std::vector<double> values(20'000);
    for (double& value : values) value = draw();
    if (auto result = averages(values, mean); !result) return result << " (the mean)";
    return averages(squaredDistances(values, mean), variance) << " (the variance)";
  }

  // The moments are in minutes.
  testing::AssertionResult hasMoments(const std::function<Time()>& draw, double mean,
                                      double variance) {
    return hasMoments([&] { return draw().in<Minutes>(); }, mean, variance);
  }

  RandomStream random{1};
};

TEST_F(Distribution, UniformHasItsMoments) {
  EXPECT_TRUE(hasMoments([&] { return random.uniform(); }, 0.5, 1.0 / 12));
  EXPECT_TRUE(hasMoments([&] { return random.uniform(-2, 4); }, 1, 3));
  EXPECT_TRUE(hasMoments([&] { return random.uniform(2min, 8min); }, 5, 3));
  EXPECT_TRUE(hasMoments([&] { return random.uniformInt(1, 6); }, 3.5, 35.0 / 12));
}

TEST_F(Distribution, UniformIntIncludesBothEndsOfAnyRange) {
  std::set<int> seen;
  for (int i = 0; i < 200; ++i) seen.insert(random.uniformInt(-2, 1));
  EXPECT_EQ(seen, (std::set{-2, -1, 0, 1}));
  EXPECT_TRUE(hasMoments([&] { return std::ldexp(random.uniformInt(INT64_MIN, INT64_MAX), -63); },
                         0, 1.0 / 3));
}

TEST_F(Distribution, ExponentialHasItsMoments) {
  EXPECT_TRUE(hasMoments([&] { return random.exponential(3); }, 3, 9));
  EXPECT_TRUE(hasMoments([&] { return random.exponential(3min); }, 3, 9));
  EXPECT_TRUE(hasMoments([&] { return random.exponential(perHour(20)); }, 3, 9));
}

TEST_F(Distribution, NormalAndLognormalHaveTheMomentsTheyAreGiven) {
  EXPECT_TRUE(hasMoments([&] { return random.normal(-5, 2); }, -5, 4));
  EXPECT_TRUE(hasMoments([&] { return random.normal(5min, 2min); }, 5, 4));
  EXPECT_TRUE(hasMoments([&] { return random.lognormal(5, 2); }, 5, 4));
  EXPECT_TRUE(hasMoments([&] { return random.lognormal(5min, 2min); }, 5, 4));
}

TEST_F(Distribution, TriangularHasItsMoments) {
  // (a + b + c) / 3, and (a² + b² + c² - ab - ac - bc) / 18
  EXPECT_TRUE(hasMoments([&] { return random.triangular(1, 2, 6); }, 3, 21.0 / 18));
  EXPECT_TRUE(hasMoments([&] { return random.triangular(0, 0, 3); }, 1, 0.5));
  EXPECT_TRUE(hasMoments([&] { return random.triangular(0min, 3min, 3min); }, 2, 0.5));
}

TEST_F(Distribution, GammaAndErlangHaveTheirMoments) {
  EXPECT_TRUE(hasMoments([&] { return random.gamma(2.5, 2); }, 5, 10));
  EXPECT_TRUE(hasMoments([&] { return random.gamma(0.5, 2min); }, 1, 2));
  EXPECT_TRUE(hasMoments([&] { return random.erlang(4, 6); }, 6, 9));
  EXPECT_TRUE(hasMoments([&] { return random.erlang(4, 6min); }, 6, 9));
}

TEST_F(Distribution, WeibullHasItsMoments) {
  constexpr double pi = std::numbers::pi;
  EXPECT_TRUE(hasMoments([&] { return random.weibull(2, 4); }, 2 * std::sqrt(pi), 16 - (4 * pi)));
  EXPECT_TRUE(hasMoments([&] { return random.weibull(1, 3min); }, 3, 9));
}

TEST_F(Distribution, BetaHasItsMoments) {
  // a / (a + b), and ab / ((a + b)² (a + b + 1))
  EXPECT_TRUE(hasMoments([&] { return random.beta(2, 3); }, 0.4, 0.04));
  EXPECT_TRUE(hasMoments([&] { return random.beta(0.5, 0.5); }, 0.5, 0.125));
}

TEST_F(Distribution, BetaHasItsMomentsWithTinyShapes) {
  EXPECT_TRUE(hasMoments([&] { return random.beta(0.001, 0.003); }, 0.25, 3 / (16 * 1.004)));
}

TEST_F(Distribution, CountsHaveTheirMoments) {
  EXPECT_TRUE(hasMoments([&] { return random.bernoulli(0.2); }, 0.2, 0.16));
  EXPECT_TRUE(hasMoments([&] { return random.binomial(10, 0.2); }, 2, 1.6));
  EXPECT_TRUE(hasMoments([&] { return random.binomial(10'000'000'000, 0.9); }, 9e9, 9e8));
  EXPECT_TRUE(hasMoments([&] { return random.geometric(0.2); }, 4, 20));
  EXPECT_TRUE(hasMoments([&] { return random.discrete({1, 0, 3, 0}); }, 1.5, 0.75));
  for (const double mean : {0.3, 40.0, 1e10}) {
    EXPECT_TRUE(hasMoments([&] { return random.poisson(mean); }, mean, mean));
  }
}

TEST_F(Distribution, CountsHaveTheirMomentsAtTheEndsOfTheirRanges) {
  EXPECT_TRUE(hasMoments([&] { return random.poisson(1e15); }, 1e15, 1e15));
  EXPECT_TRUE(hasMoments([&] { return random.geometric(1e-15); }, 1e15, 1e30));
}

TEST_F(Distribution, WithNoSpreadGivesItsOneValue) {
  EXPECT_EQ(random.uniform(2, 2), 2);
  EXPECT_EQ(random.uniformInt(7, 7), 7);
  EXPECT_EQ(random.normal(2, 0), 2);
  EXPECT_EQ(random.lognormal(2, 0), 2);
  EXPECT_EQ(random.triangular(2, 2, 2), 2);
  EXPECT_EQ(random.exponential(0s), Time{});
  EXPECT_EQ(random.exponential(Time::infinity()), Time::infinity());
  EXPECT_EQ(random.exponential(perHour(0)), Time::infinity());
  EXPECT_FALSE(random.bernoulli(0));
  EXPECT_TRUE(random.bernoulli(1));
  EXPECT_EQ(random.poisson(0), 0);
  EXPECT_EQ(random.binomial(50, 0), 0);
  EXPECT_EQ(random.binomial(50, 1), 50);
  EXPECT_EQ(random.binomial(0, 0.5), 0);
  EXPECT_EQ(random.geometric(1), 0);
}

TEST_F(Distribution, RefusesBadArgumentsByNameAndDrawsNothing) {
  const double nan = std::nan("");
  EXPECT_REFUSAL(random.uniform(2, 1), "uniform");
  EXPECT_REFUSAL(random.uniform(0s, Time::infinity()), "uniform");
  EXPECT_REFUSAL(random.uniformInt(0U, -1), "uniformInt");
  EXPECT_REFUSAL(random.bernoulli(1.1), "bernoulli");
  EXPECT_REFUSAL(random.exponential(-1s), "exponential");
  EXPECT_REFUSAL(random.exponential(perSecond(nan)), "exponential");
  EXPECT_REFUSAL(random.normal(0, -1), "normal");
  EXPECT_REFUSAL(random.normal(nan, 1), "normal");
  EXPECT_REFUSAL(random.lognormal(0, 1), "lognormal");
  EXPECT_REFUSAL(random.triangular(1, 6, 2), "triangular");
  EXPECT_REFUSAL(random.gamma(0, 1), "gamma");
  EXPECT_REFUSAL(random.erlang(0, 1), "erlang");
  EXPECT_REFUSAL(random.weibull(1, -1), "weibull");
  EXPECT_REFUSAL(random.beta(1, 0), "beta");
  EXPECT_REFUSAL(random.poisson(-1), "poisson");
  EXPECT_REFUSAL(random.binomial(-1, 0.5), "binomial");
  EXPECT_REFUSAL(random.geometric(0), "geometric");
  EXPECT_REFUSAL(random.discrete({2, -1}), "discrete");
  EXPECT_REFUSAL(random.discrete({0, 0}), "discrete");
  EXPECT_EQ(random(), RandomStream{1}());
}

TEST_F(Distribution, RefusesANegativeTimeAsItsScale) {
  EXPECT_REFUSAL(random.gamma(2, -1s), "gamma");
  EXPECT_REFUSAL(random.erlang(2, -1s), "erlang");
  EXPECT_REFUSAL(random.weibull(2, -1s), "weibull");
}

// Streams

struct Gambler : Agent {
  using Agent::Agent;

  // The first number of each of its streams.
  std::vector<double> numbers() {
    return {random().uniform(), random("dice").uniform(), random("wins").uniform(),
            wins.getRest().in<Seconds>(), losses.getRest().in<Seconds>()};
  }

  EventRate wins{this, "wins", perHour(1), [] {}};
  EventRate losses{this, "losses", perHour(1), [] {}};
};

std::vector<double> numbersOf(const Options& options, const char* name) {
  Simulation sim{options};
  auto& gambler = sim.create<Gambler>(name);
  sim.start();
  return gambler.numbers();
}

TEST(Streams, DifferBySeedReplicationAndPath) {
  std::set<double> all;
  for (const auto& numbers :
       {numbersOf({}, "g"), numbersOf({}, "h"), numbersOf({.seed = 2}, "g"),
        numbersOf({.replication = 1}, "g"), numbersOf({.seed = 0, .replication = 1}, "g")}) {
    all.insert(numbers.begin(), numbers.end());
  }
  EXPECT_EQ(all.size(), 25U);
}

TEST(Streams, AreNotChangedByOtherElementsOrTheirDraws) {
  Simulation sim;
  auto& neighbour = sim.create<Gambler>("neighbour");
  auto& gambler = sim.create<Gambler>("g");
  Gambler child{&gambler, "child"};
  const EventRate extra{&gambler, "extra", perHour(1), [] {}};
  sim.start();
  neighbour.numbers();
  child.numbers();
  gambler.random("cards").uniform();
  EXPECT_EQ(gambler.numbers(), numbersOf({}, "g"));
}

TEST(Streams, ANamedStreamGoesOnWhereItLeftOff) {
  Recording run;
  EXPECT_NE(run.agent->random("dice")(), run.agent->random(std::string{"dice"})());
}

TEST(Streams, OfNeighbouringMembersAreUncorrelated) {
  Recording run;
  Population<Agent> members{run.agent, "members"};
  std::vector<double> products;
  double previous = members.add().random().uniform();
  for (int i = 0; i < 4000; ++i) {
    const double first = members.add().random().uniform();
    products.push_back(first * std::exchange(previous, first));
  }
  EXPECT_TRUE(averages(products, 0.25));
}

// Summaries

StatisticSummary tallyOf(const std::vector<double>& values) {
  StatisticSummary summary{StatisticSummary::Kind::tally};
  for (const double value : values) summary.observe(value);
  return summary;
}

RC_GTEST_PROP(StatisticSummary, MergedTalliesEqualTheTallyOfAllTheData,
              (const std::vector<std::int16_t>& left, const std::vector<std::int16_t>& right)) {
  std::vector<double> all(left.begin(), left.end());
  StatisticSummary merged = tallyOf(all);
  merged.merge(tallyOf({right.begin(), right.end()}));
  all.insert(all.end(), right.begin(), right.end());
  RC_PRE(all.size() > 1U);

  const auto count = static_cast<double>(all.size());
  const double variance = meanOf(squaredDistances(all, meanOf(all))) * count / (count - 1);
  RC_ASSERT(merged.count() == all.size());
  RC_ASSERT(merged.min() == std::ranges::min(all));
  RC_ASSERT(merged.max() == std::ranges::max(all));
  RC_ASSERT(std::abs(merged.mean() - meanOf(all)) <= 1e-9);
  RC_ASSERT(std::abs(merged.variance() - variance) <= 1e-12 * variance);
}

TEST(StatisticSummary, MergingStaysExactFarFromZero) {
  StatisticSummary merged = tallyOf({1e9 + 4, 1e9 + 7});
  merged.merge(tallyOf({1e9 + 13, 1e9 + 16}));
  EXPECT_DOUBLE_EQ(merged.variance(), 30);
}

TEST(StatisticSummary, MergingNothingDefinesNothing) {
  StatisticSummary merged = tallyOf({});
  merged.merge(tallyOf({}));
  EXPECT_TRUE(std::isnan(merged.mean()) && std::isnan(merged.min()) && std::isnan(merged.max()));
  merged.merge(tallyOf({5}));
  EXPECT_EQ(merged.mean(), 5);
  EXPECT_TRUE(std::isnan(merged.variance()));
}

TEST(StatisticSummary, MergedLevelsAreWeightedByTime) {
  StatisticSummary merged{StatisticSummary::Kind::level};
  for (const auto& [value, weight] : {std::pair{9, 0}, {2, 3}, {6, 1}, {-1, 0}}) {
    StatisticSummary part{StatisticSummary::Kind::level};
    part.weigh(value, weight);
    merged.merge(part);
  }
  EXPECT_DOUBLE_EQ(merged.mean(), 3);
  EXPECT_DOUBLE_EQ(merged.variance(), 3);
  EXPECT_EQ(merged.min(), -1);
  EXPECT_EQ(merged.max(), 9);
}

TEST(StatisticSummary, MergedCountersAddUp) {
  StatisticSummary merged{StatisticSummary::Kind::counter, 3};
  merged.merge(StatisticSummary{StatisticSummary::Kind::counter, 4});
  EXPECT_EQ(merged.count(), 7U);
}

}  // namespace
}  // namespace skerry::test::random_test
