// Who notices the change of a Variable, and when.

#include <stdexcept>

#include "small_chart.hpp"
#include "support/refusals.hpp"

namespace skerry::charts {
namespace {

using namespace std::chrono_literals;
using test::Times;

struct Tank : Agent {
  using Agent::Agent;

  Variable<double> litres{this, "litres", 100};
  EventTimeout leak{this, "leak", Cyclic{1h, 1h}, [this] { litres -= 10; }};
};

struct Plant : Agent {
  using Agent::Agent;

  Tank tank{this, "tank"};
  EventCondition low{this, "low", [this] { return tank.litres < 25; }, [this] { finish(); }};
};

TEST(Variable, IsNoticedByAConditionOfAnotherAgent) {
  Simulation sim;
  sim.create<Plant>("plant");
  sim.runUntil(24h);
  EXPECT_EQ(sim.now(), 8h);
}

// The readers belong to `agent`, and the variables to another, so that no onChange() is shared.
struct Variables : SmallChart {
  Agent* far = &sim.create<Agent>("far");
  Variable<int> x{far, "x"};
  Variable<int> y{far, "y"};
};

TEST_F(Variables, ReachRatesAndTransitionsAlsoWhenSetBetweenRuns) {
  EventRate calls{agent, "calls", [&] { return perDay(x); }, [] {}};
  Transition wake{"wake", s0, s1, When{[&] { return x > 0; }}};
  Transition drift{"drift", s1, s2, AtRate{[&] { return perDay(y); }}};
  sim.runUntil(1s);
  EXPECT_FALSE(calls.isActive());
  x = 1;
  sim.runUntil(1s);
  EXPECT_TRUE(calls.isActive());
  EXPECT_EQ(chart.current(), &s1);
  EXPECT_FALSE(drift.isActive());
  y = x;
  sim.runUntil(1s);
  EXPECT_TRUE(drift.isActive());
}

TEST_F(Variables, AreSeenOnlyAsTheEventLeavesThem) {
  EventCondition apart{agent, "apart", [&] { return *x != *y; }, noting()};
  EventTimeout both{far, "both", Once{1s}, [&] { y = ++x; }};
  EventTimeout one{far, "one", Once{2s}, [&] { --y; }};
  sim.run();
  EXPECT_EQ(times, Times{2s});
}

TEST_F(Variables, WakeOnlyWhatReadThemLastTime) {
  int tests = 0;
  EventCondition both{agent, "both", [&] { return ++tests > 0 && x > 0 && y + x > 9; }, [] {}};
  sim.run();
  const auto testsAfter = [&](Variable<int>& variable, int value) {
    tests = 0;
    variable = value;
    sim.run();
    return tests;
  };
  EXPECT_EQ(testsAfter(y, 1), 0);
  EXPECT_EQ(testsAfter(x, 1), 1);
  EXPECT_EQ(testsAfter(x, 1), 0);
  EXPECT_EQ(testsAfter(y, 2), 1);
  EXPECT_EQ(testsAfter(x, 0), 1);
  EXPECT_EQ(testsAfter(y, 3), 0);
}

TEST_F(Variables, OfAnyTypeChangeInPlace) {
  Variable<std::vector<int>> list{far, "list"};
  EventCondition filled{agent, "filled", [&] { return !list->empty(); }, noting()};
  EventTimeout fill{far, "fill", Once{1s},
                    [&] { list.modify([](auto& all) { all.push_back(1); }); }};
  sim.run();
  EXPECT_EQ(times, Times{1s});
}

struct Reader : Agent {
  Reader(Agent* parent, const Name& name, Variable<int>& signal, std::string& log)
      : Agent{parent, name},
        seen{this, "seen", [&signal] { return signal > 0; },
             [this, &log] { log += std::to_string(index()); }} {}

  Variable<int> weight{this, "weight", 1};
  EventCondition seen;
};

TEST_F(Variables, TellReadersInOrderAndSurviveTheRemovalOfEitherSide) {
  Population<Reader> readers{far, "readers"};
  for (int i = 0; i < 4; ++i) readers.add(x, marks);
  const auto isLight = [&] {
    int sum = 0;
    for (const Reader& reader : readers) sum += reader.weight;
    return sum < 3;
  };
  EventCondition light{agent, "light", isLight, noting('L')};
  EventTimeout first{far, "first", Once{1s}, [&] {
                       x = 1;
                       readers.remove(readers[1]);
                     }};
  EventTimeout second{far, "second", Once{2s}, [&] { readers.clear(); }};
  EventTimeout third{far, "third", Once{3s}, [&] { x = 2; }};
  sim.run();
  EXPECT_EQ(marks, "023L");
  EXPECT_EQ(times, Times{2s});
}

TEST_F(Variables, AReaderThatThrowsIsNamedAndTheOthersStillHear) {
  const auto faulty = [&] { return x == 1 ? throw std::range_error{"one"} : false; };
  EventCondition first{agent, "first", faulty, [] {}};
  EventCondition second{far, "second", [&] { return x == 1; }, noting()};
  sim.run();
  x = 1;
  EXPECT_REFUSAL(sim.run(), "a.first", "one");
  sim.run();
  EXPECT_EQ(marks, "x");
}

TEST(Variable, AConditionThatKeepsChangingWhatItReadsIsAnError) {
  test::Recording model{{.limits = {.eventsPerInstant = 100}}};
  Variable<int> count{model.agent, "count"};
  EventCondition restless{model.agent, "restless", [&] { return *++count < 0; }, [] {}};
  EXPECT_REFUSAL(model.sim.run(), "a.count", "stopped advancing");
}

struct Village : Agent {
  using Agent::Agent;

  Tank tank{this, "tank"};
  Statechart chart{this, "chart"};
  State dry{chart, "dry"};
  State wet{chart, "wet"};
  Transition rain{"rain", dry, wet, AtRate{[this] { return perHour(tank.litres / 20); }}};
  Transition sun{"sun", wet, dry, After{10min}};
};

struct County : Agent {
  County(Agent* parent, const Name& name) : Agent{parent, name} { villages.create(8); }

  Islands<Village> villages{this, "villages"};
};

TEST(Variable, ChartsInIslandsGiveTheSameResultsOnAnyNumberOfThreads) {
  const auto resultsOn = [](int threads) {
    Simulation sim{{.threads = threads}};
    sim.create<County>("county");
    sim.runUntil(24h);
    return sim.results();
  };
  const RunResults one = resultsOn(1);
  EXPECT_GT(one.statistics.at("county.villages[7].wet").mean(), 0);
  EXPECT_TRUE(one == resultsOn(3));
}

}  // namespace
}  // namespace skerry::charts
