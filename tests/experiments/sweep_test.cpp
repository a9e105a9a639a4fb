// The text of sweeps and precisions.

#include "models.hpp"

namespace skerry::experiments_test {
namespace {

Texts textsOf(const Sweep& sweep) {
  Texts texts;
  for (const ParameterValue& value : sweep.values) texts.push_back(value.text());
  return texts;
}

Texts swept(const std::string& values) { return textsOf(Sweep::parse("a.b=" + values)); }

TEST(SweepText, ListsValuesWithoutTheirOuterSpaces) {
  EXPECT_EQ(Sweep::parse(" a.b = 1").path, "a.b");
  EXPECT_THAT(swept(" 2, 3 ,4"), ElementsAre("2", "3", "4"));
  EXPECT_THAT(swept("0,5,10"), ElementsAre("0", "5", "10"));
  EXPECT_THAT(swept("08:00,09:00"), ElementsAre("08:00", "09:00"));
  EXPECT_THAT(swept("../1.csv,a..b,x=y"), ElementsAre("../1.csv", "a..b", "x=y"));
}

TEST(SweepText, KeepsAllThatIsInQuotes) {
  EXPECT_THAT(swept(R"("a, b",""," 1..2","say ""no""",c)"),
              ElementsAre("a, b", "", " 1..2", "say \"no\"", "c"));
}

TEST(SweepText, CountsRangesInExactDecimalSteps) {
  EXPECT_THAT(swept("0.1..0.7:0.2"), ElementsAre("0.1", "0.3", "0.5", "0.7"));
  EXPECT_THAT(swept("-0.5..0.6:0.5"), ElementsAre("-0.5", "0", "0.5"));
  EXPECT_THAT(swept("1e-7..3e-7:1e-7"), ElementsAre("0.0000001", "0.0000002", "0.0000003"));
  EXPECT_THAT(swept("1e6..2e6:1e6"), ElementsAre("1000000", "2000000"));
  EXPECT_THAT(swept("3..1,10,20..20"), ElementsAre("3", "2", "1", "10", "20"));
  EXPECT_THAT(swept("4..0:-2"), ElementsAre("4", "2", "0"));
  const Texts fine = swept("0.0001..1:0.0001");
  ASSERT_EQ(fine.size(), 10'000U);
  for (std::size_t i = 0; i < fine.size(); ++i)
    ASSERT_EQ(std::stod(fine[i]), static_cast<double>(i + 1) / 10'000) << fine[i];
}

TEST(SweepText, CountsDurationsAndRates) {
  EXPECT_THAT(swept("0..1.5min:45s"), ElementsAre("0s", "45s", "1min30s"));
  EXPECT_THAT(swept("0.1/min..0.3/min:0.1/min"), ElementsAre("0.1/min", "0.2/min", "0.3/min"));
  EXPECT_THAT(swept("1/min..100/h:20/h"), ElementsAre("60/h", "80/h", "100/h"));
  EXPECT_THAT(textsOf(Sweep::range("a.b", 1h, 2h, 30min)), ElementsAre("1h", "1h30min", "2h"));
  EXPECT_THAT(textsOf(Sweep::range("a.b", perHour(30), perHour(90), perHour(30))),
              ElementsAre("30/h", "60/h", "90/h"));
}

TEST(SweepText, IsRefusedWithTheCause) {
  for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
           {"", "a value is missing"},
           {"1,,2", "a value is missing"},
           {"\"a", "closing \" is missing"},
           {"\"a\"b", "follows a closing quote"},
           {"0.5..2", "needs a step"},
           {"1...3", "two dots"},
           {"1..3:0", "the step is 0"},
           {"1..3:-1", "leads away"},
           {"1s..3:1s", "a unit is missing"},
           {"1s..inf:1s", "must be finite"},
           {"1/h..3:1/h", "is not a rate"},
           {"1..1e300:1", "15 digits"},
           {"0..999999999999", "it has 1000000000000 values"},
           {"1..9000,9001..18000", "more than 10000 values"},
           {"0,5, 1,5", "use a decimal point"},
           {"0,5;1,5", "use a decimal point"},
           {"1,000", "use a decimal point"}}) {
    EXPECT_REFUSAL(swept(bad.first), bad.second) << bad.first;
  }
  EXPECT_REFUSAL(Sweep::parse("a.b"), "has no values");
}

TEST(PrecisionText, IsAHalfWidthOrAShareOfTheMean) {
  const auto partsOf = [](std::string_view text) {
    const Precision precision = Precision::parse(text);
    return std::tuple{precision.statistic, precision.halfWidth, precision.relative};
  };
  EXPECT_EQ(partsOf("a.b=0.5"), std::tuple("a.b", 0.5, false));
  EXPECT_EQ(partsOf("a.b = 2 %"), std::tuple("a.b", 0.02, true));
  EXPECT_EQ(partsOf("a.b=1min30s"), std::tuple("a.b", 90, false));
  EXPECT_EQ(partsOf("7%"), std::tuple("", 0.07, true));
  EXPECT_EQ(Precision::parse("7%").toString(), "7%");
  EXPECT_REFUSAL(Precision::parse("0.5"), "is not a precision");
  EXPECT_REFUSAL(Precision::parse("a.b=infinity"), "not finite");
  EXPECT_REFUSAL(Precision::parse("a.b=0%"), "not above 0");
  EXPECT_REFUSAL(Precision::parse("a.b=0,5"), "decimal point");
}

}  // namespace
}  // namespace skerry::experiments_test
