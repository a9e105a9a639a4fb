// The arguments of a model program, and what it prints.

#include <iostream>
#include <nlohmann/json.hpp>

#include "command_line_shop.hpp"

namespace skerry::command_line_test::command_line_test {
namespace {

using Json = nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

template <class Model = Shop, class... Rest>
Json jsonOf(Arguments arguments, const Rest&... rest) {
  arguments.emplace_back("--json");
  const auto result = call<Model>(arguments, rest...);
  EXPECT_EQ(result.status, 0) << result.err;
  return Json::parse(result.out);
}

Json servedBy(const Json& results, int till) {
  return results.at("statistics").at(fmt::format("shop.tills[{}].served", till)).at("count");
}

// Does what the test gives it, at 1s.
struct Scripted : Agent {
  Scripted(Agent* parent, Name name, void (*script)(Agent&))
      : Agent{parent, name}, act{this, "act", Once{1s}, [this, script] { script(*this); }} {}
  EventTimeout act;
};

ProgramResult callScript(const Arguments& arguments, void (*script)(Agent&)) {
  return call<Scripted>(arguments, Options{}, Time::infinity(), script);
}

TEST(Arguments, BecomeTheOptionsOfTheSimulation) {
  const Options options =
      optionsFrom({"--seed", "18446744073709551615", "--replication=010", "--ties", "lifo",
                   "--start", "2024-01-31 08:00", "--zone", "Europe/Berlin", "--lookahead", "100ms",
                   "--threads", "2", "--log-level", "error"});
  EXPECT_EQ(options.seed, std::numeric_limits<std::uint64_t>::max());
  EXPECT_EQ(options.replication, 10U);
  EXPECT_EQ(options.ties, Ties::lifo);
  EXPECT_EQ(options.start, Date{"2024-01-31 08:00"});
  EXPECT_EQ(options.zone, "Europe/Berlin");
  EXPECT_EQ(options.lookahead, Time{100ms});
  EXPECT_EQ(options.threads, 2);
  EXPECT_EQ(options.logLevel, spdlog::level::err);
}

TEST(Arguments, OverrideOnlyTheDefaultsThatTheyNameAndTheLastWins) {
  const Options options =
      optionsFrom({"--seed", "3", "--seed", "4"}, {.seed = 9, .zone = "Asia/Tokyo"});
  EXPECT_EQ(options.seed, 4U);
  EXPECT_EQ(options.zone, "Asia/Tokyo");
}

TEST(Arguments, ThatAreWrongAreRefusedWithTheirCause) {
  expectWrongCall({"--seed", "-1"}, R"(shop: --seed: "-1" is not a whole number)");
  expectWrongCall({"--seed", "18446744073709551616"}, "is not a whole number");
  expectWrongCall({"--replication", "1.5"}, "is not a whole number");
  expectWrongCall({"--threads", "0"}, "from 1 to");
  expectWrongCall({"--threads", "4294967297"}, "from 1 to");
  expectWrongCall({"--processes", "4097"}, "from 1 to 4096");
  expectWrongCall({"--seed"}, "--seed");
  expectWrongCall({"--diagram", "shop.svg"}, "it writes Graphviz DOT, not svg");
  expectWrongCall({"--ties", "random"}, "is not one of fifo, lifo, shuffled");
  expectWrongCall({"--log-level", "loud"}, "is not one of trace");
  expectWrongCall({"--zone", "Mars/Olympus"}, "is not a time zone");
  expectWrongCall({"--start", "2023-02-29"}, "no such day");
  expectWrongCall({"--lookahead", "-1ms"}, "is negative");
  expectWrongCall({"--until", "8"}, "a unit is missing");
  expectWrongCall({"--until", "-8h"}, "is negative");
  expectWrongCall({"--until", "20000w"}, "is too long");
  expectWrongCall({"--until", "31/01/2024"}, "is not a date");
  expectWrongCall({"--until", "1999-12-31"}, "is before the start, 2000-01-01");
  expectWrongCall({"--until", "2400-01-01"}, "more than 292 years after");
  expectWrongCall({"--until", "2024-01-31", "08:00"}, R"("08:00" belongs to no option)");
}

TEST(Arguments, ThatAreUnknownGetTheNearestOption) {
  expectWrongCall({"--untill", "8h"}, "did you mean --until?");
  expectWrongCall({"--loglevel=off"}, "did you mean --log-level?");
}

TEST(Until, IsTheLastEventUnlessItIsGiven) {
  EXPECT_EQ(jsonOf({}).at("endSeconds"), 3 * 3600);
  EXPECT_EQ(jsonOf({"--until", "90min"}).at("endSeconds"), 90 * 60);
}

TEST(Until, HasTheProgramsDefault) {
  EXPECT_EQ(jsonOf({}, Options{}, 8h).at("endSeconds"), 8 * 3600);
  EXPECT_EQ(jsonOf({"--until", "infinity"}, Options{}, 8h).at("endSeconds"), 3 * 3600);
}

TEST(Until, MayFollowTheNameIfTheOptionsAreTheUsualOnes) {
  EXPECT_EQ(jsonOf({}, 2h).at("endSeconds"), 7200);
  EXPECT_EQ(jsonOf({}, Date{"2000-01-02"}).at("endSeconds"), 86400);
}

TEST(Until, TakesADateInTheModelsZone) {
  // Summer time began on that day.
  const auto results =
      jsonOf({"--until", "2024-04-01", "--start", "2024-03-31", "--zone", "Europe/Berlin"});
  EXPECT_EQ(results.at("endSeconds"), 23 * 3600);
}

TEST(Set, KeepsTheValueAsItIsAndTheLastWins) {
  for (const std::string motto : {" a, b = c ", "[1,2]", "\"q\"", "--json", "{}", ""}) {
    const Options options =
        optionsFrom({"--set", "shop.motto=first", "--set", "shop.motto=" + motto});
    EXPECT_EQ(options.parameters.at("shop.motto").text(), motto);
  }
}

TEST(Set, ForOneMemberIsAnExceptionToThatForAll) {
  const auto results = jsonOf({"--set", "shop.tills[1].speed=7", "--set", "shop.tills[*].speed=5"});
  EXPECT_EQ(servedBy(results, 0), 5);
  EXPECT_EQ(servedBy(results, 1), 7);
}

TEST(Set, ThatIsWrongIsRefusedBeforeTheRun) {
  expectWrongCall({"--set", "shop.servers"}, "write PATH=VALUE");
  expectWrongCall({"--set", "shop.server=3"}, "did you mean shop.servers?");
  expectWrongCall({"--set", "shop.servers=many"}, "cannot set shop.servers");
  expectWrongCall({"--set", "shop.servers=3", "shop.motto=x"}, "needs its own --set");
}

TEST(Set, ThatNoParameterTookIsAWrongCallThatKeepsTheResults) {
  const auto result = call({"--json", "--set", "shop.tills[5].speed=2"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"("shop.tills[5].speed" had no effect)"));
  const auto results = Json::parse(result.out);
  EXPECT_EQ(servedBy(results, 0), 1);
  EXPECT_EQ(results.at("unusedParameters"), Json::array({"shop.tills[5].speed"}));
}

TEST(Help, ListsOptionsAndParametersWithTheirDefaultsAndRunsNothing) {
  const auto result = call({"--help"}, Options{.zone = "Asia/Tokyo"}, 8h);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, ContainsRegex(R"(--until TIME .*\[8h\])"));
  EXPECT_THAT(result.out, HasSubstr("[Asia/Tokyo]"));
  EXPECT_THAT(result.out, ContainsRegex("shop.servers +2 +How many tills are open\n"));
  EXPECT_THAT(result.out, ContainsRegex(R"(shop.tills\[\*\].speed +1 +Customers a minute)"));
  EXPECT_THAT(result.out, Not(HasSubstr("fingerprint")));
}

TEST(Help, ListsTheOptionsEvenIfTheModelCannotBeBuilt) {
  const auto result = call({"-h", "--set", "shop.servers=many"});
  EXPECT_THAT(result.out, HasSubstr("--config FILE"));
  EXPECT_THAT(result.out, HasSubstr("cannot be built: cannot set shop.servers"));
}

TEST(Version, NamesTheProgramAndSkerrysVersion) {
  EXPECT_THAT(call({"--version"}).out, testing::MatchesRegex("shop \\(Skerry [0-9.]+\\)\n"));
}

TEST(FailedRun, GivesTheCauseAndNoResult) {
  const auto result =
      callScript({"--json"}, [](Agent&) { throw std::runtime_error{"no {stock}"}; });
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, StartsWith("shop: shop.act at 1s: "));
  EXPECT_THAT(result.err, HasSubstr("no {stock}"));
}

TEST(FinishedModel, IsACompleteRun) {
  const auto result = callScript({"--json", "--until", "8h"}, [](Agent& shop) { shop.finish(); });
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(Json::parse(result.out).at("partial"), false);
  EXPECT_EQ(Json::parse(result.out).at("endSeconds"), 1);
}

TEST(ResultTable, HasStatisticsThenDropsOtherThanFiltersThenTotals) {
  // The level holds 0, 1, 2 and 3 for an hour each, so its variance is 1.25.
  EXPECT_THAT("\n" + call({"--until", "4h", "--set", "shop.servers=1"}).out, StartsWith(R"(
statistic             count  mean  deviation  min  max
shop.queue                    1.5    1.11803    0    3
shop.tills[0].served      1
shop.unused               0     -          -    -    -
shop.wait                 3     2          1    1    3

dropped at              cause          messages
shop.tills[0].receipts  no connection         1

events       4
model time   4h
wall time    )"));
}

TEST(ResultTable, ListsTwentyMembersInTheOrderOfTheirIndices) {
  const std::string table = call({"--set", "shop.servers=20"}).out;
  EXPECT_THAT(table, ContainsRegex(R"(\[9\].served +1.shop.tills\[10\].served)"));
  EXPECT_THAT(table, Not(HasSubstr("merged")));
}

TEST(ResultTable, MergesMoreMembersAndSaysSo) {
  const Arguments large{"--set", "shop.servers=21", "--set", "shop.tills[*].speed=2"};
  const std::string table = call(large).out;
  EXPECT_THAT(table, ContainsRegex(R"(tills\[\*\].served \(21 merged\) +42)"));
  EXPECT_THAT(table, ContainsRegex(R"(tills\[\*\].receipts \(21 merged\) +no connection +21)"));
  EXPECT_THAT(table, HasSubstr("--json lists each"));
  EXPECT_THAT(table, Not(HasSubstr("[0]")));
  EXPECT_EQ(servedBy(jsonOf(large), 20), 2);
}

TEST(ResultTable, ShowsTimesInAUnitThatSuitsTheirMean) {
  const std::string table = call<Courier>({}).out;
  EXPECT_THAT(table, ContainsRegex("\nshop.trip +2 +10min +7.07107min +5min +15min\n"));
  EXPECT_THAT(table, ContainsRegex("99%\nshop.trip +5min .* 15min\n"));
  EXPECT_THAT(table, ContainsRegex("\nshop.never +0 +- +- +- +-\n"));
  EXPECT_THAT(call<Courier>({"--set", "shop.pace=2ms"}).out, ContainsRegex("trip +2 +4ms "));
  EXPECT_THAT(call<Courier>({"--set", "shop.pace=0s"}).out, ContainsRegex("trip +2 +0s "));

  const Json trip = jsonOf<Courier>({}).at("statistics").at("shop.trip");
  EXPECT_EQ(trip.at("mean"), 600);
  EXPECT_EQ(trip.at("unit"), "s");
}

TEST(ResultTable, HasOnlyTheStatisticsThatShowNames) {
  EXPECT_THAT(call({"--show", "[*].served", "--show", "wai"}).out,
              ContainsRegex("max\nshop.tills.0..served +1\nshop.tills.1..served +1\n"
                            "shop.wait[ 0-9]+\n\ndropped at"));
}

TEST(ResultTable, HasAllStatisticsIfShowNamesNone) {
  const std::string table = call({"--show", "wait", "--show", "qeue"}).out;
  EXPECT_THAT(table, HasSubstr("\nshop.queue "));
  EXPECT_THAT(table, HasSubstr(R"(no row has "qeue" in its path)"));
}

TEST(ResultJson, HasTheFiguresOfEachKindOfStatisticAndEveryDrop) {
  Simulation same{{.seed = 7, .parameters = {{"shop.servers", 1}}}};
  same.create<Shop>("shop");
  same.runUntil(4h);
  const auto fingerprint = fmt::format("{:016x}", same.fingerprint());

  const Arguments arguments{"--until", "4h", "--seed", "7", "--set", "shop.servers=1"};
  auto results = jsonOf(arguments);
  EXPECT_THAT(call(arguments).out, testing::EndsWith("fingerprint  " + fingerprint + "\n"));
  EXPECT_EQ(results.at("fingerprint"), fingerprint);
  EXPECT_TRUE(results.at("wallSeconds").is_number());
  results.erase("fingerprint");
  results.erase("wallSeconds");
  EXPECT_EQ(results, Json::parse(R"({
    "events": 4, "endSeconds": 14400, "seed": 7, "replication": 0, "partial": false,
    "unusedParameters": [],
    "statistics": {
      "shop.tills[0].served": {"count": 1},
      "shop.wait": {"count": 3, "mean": 2, "variance": 1, "min": 1, "max": 3},
      "shop.unused": {"count": 0, "mean": null, "variance": null, "min": null, "max": null},
      "shop.queue": {"mean": 1.5, "variance": 1.25, "min": 0, "max": 3}},
    "drops": {"shop.door": {"filter": 3}, "shop.tills[0].receipts": {"no connection": 1}}})"));
}

TEST(ResultJson, IsAloneOnStandardOutputWhateverTheModelPrints) {
  const auto result = callScript({"--json"}, [](Agent& shop) {
    std::cout << "streamed ";
    std::printf("printed ");
    shop.logger().info("logged");
  });
  EXPECT_EQ(Json::parse(result.out).at("events"), 1);
  for (const char* word : {"streamed", "printed", "logged"})
    EXPECT_THAT(result.err, HasSubstr(word));
}

TEST(ResultJson, KeepsNamesApartThatAreNotUtf8) {
  struct Accented : Agent {
    using Agent::Agent;
    Counter acute{this, "caf\xe9s"};
    Counter grave{this, "caf\xe8s"};
    Counter valid{this, "cafés"};
  };
  EXPECT_EQ(jsonOf<Accented>({}).at("statistics"), Json::parse(R"({
    "shop.caf\\xe9s": {"count": 0}, "shop.caf\\xe8s": {"count": 0}, "shop.cafés": {"count": 0}})"));
}

TEST(ResultJson, HasTheBinsOfAHistogramAndThePointsOfASeries) {
  struct Charted : Agent {
    using Agent::Agent;
    Histogram sizes{this, "sizes"};
    TimeSeries stock{this, "stock", {.initial = 10, .resolution = 2h}};
    EventTimeout hourly{this, "hourly", Cyclic{1h, 1h}, [this] {
                          sizes.add(now() < 4h ? 1 : 8);
                          stock.add(-2);
                        }};
  };
  const Json statistics = jsonOf<Charted>({"--until", "4h"}).at("statistics");
  EXPECT_EQ(statistics.at("shop.sizes"), Json::parse(R"({
      "count": 4, "mean": 2.75, "variance": 12.25, "min": 1, "max": 8,
      "percentiles": {"1": 1, "5": 1, "10": 1, "25": 1, "50": 1, "75": 1, "90": 8, "95": 8, "99": 8},
      "bins": [{"min": 1, "max": 1, "count": 3}, {"min": 8, "max": 8, "count": 1}]})"));
  EXPECT_EQ(statistics.at("shop.stock"), Json::parse(R"({
      "mean": 7, "variance": 5, "min": 2, "max": 10,
      "series": [{"startSeconds": 0, "mean": 9, "min": 8, "max": 10},
                 {"startSeconds": 7200, "mean": 5, "min": 4, "max": 6}]})"));
}

}  // namespace
}  // namespace skerry::command_line_test::command_line_test
