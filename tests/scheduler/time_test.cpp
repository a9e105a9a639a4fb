#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <cstdlib>
#include <ctime>
#include <optional>

#include "support/recording.hpp"
#include "support/refusals.hpp"

namespace skerry::test::time_test {
namespace {

using namespace std::chrono_literals;
using Nanoseconds = std::chrono::duration<double, std::nano>;
using Texts = std::vector<std::string>;
using Causes = std::vector<std::pair<const char*, const char*>>;

constexpr Time infinity = Time::infinity();
constexpr Time lastInstant = Time::fromNanoseconds(std::numeric_limits<std::int64_t>::max() - 1);

static_assert(!std::is_constructible_v<Time, int> && !std::is_constructible_v<Time, double>);
static_assert(!std::is_constructible_v<Rate, int> && !std::is_constructible_v<Rate, double>);

TEST(Time, ConversionsRoundToTheNearestNanosecond) {
  EXPECT_EQ(Time{Nanoseconds{1.4}}.nanoseconds(), 1);
  EXPECT_EQ(Time{Nanoseconds{1.6}}.nanoseconds(), 2);
  EXPECT_EQ(Time{Nanoseconds{-1.6}}.nanoseconds(), -2);
  EXPECT_EQ((Time{std::chrono::duration<int, std::pico>{2600}}).nanoseconds(), 3);
  EXPECT_EQ(Time{Seconds{0.1 + 0.2}}.nanoseconds(), 300'000'000);
  EXPECT_EQ((Time{2s} / 3).nanoseconds(), 666'666'667);
  EXPECT_EQ((Time{10ns} * 0.26).nanoseconds(), 3);
}

TEST(Time, KeepsSingleNanosecondsAfterCenturies) {
  const Time late = Time{Days{100'000}} + 1ns;
  EXPECT_EQ(late.nanoseconds(), 8'640'000'000'000'000'001);
  EXPECT_EQ(late * 1.0, late);
  EXPECT_EQ(late / 1, late);
  EXPECT_EQ(late - Days{100'000}, Time{1ns});
}

TEST(Time, ConvertsBetweenUnits) {
  EXPECT_EQ(Time{90min}.in<Hours>(), 1.5);
  EXPECT_EQ(Time{Weeks{2}}.in<Days>(), 14);
  EXPECT_EQ(Time{1500us}.in<std::chrono::milliseconds>(), 1.5);
  EXPECT_EQ(Time{1h} / Time{24min}, 2.5);
  EXPECT_EQ(infinity.in<Seconds>(), HUGE_VAL);
}

TEST(Time, SaturatesPastTheEndOfTheClock) {
  EXPECT_TRUE(lastInstant.isFinite());
  EXPECT_EQ(lastInstant + 1ns, infinity);
  EXPECT_EQ(lastInstant + lastInstant, infinity);
  EXPECT_EQ(lastInstant * 2, infinity);
  EXPECT_EQ(lastInstant * 1.5, infinity);
  EXPECT_EQ(-lastInstant - lastInstant, -infinity);
  EXPECT_EQ(Time{Seconds{1e300}}, infinity);
  EXPECT_EQ(Time{std::chrono::years{293}}, infinity);
  EXPECT_TRUE(Time{std::chrono::years{292}}.isFinite());
}

TEST(Time, InfinityStaysInfinite) {
  EXPECT_EQ(infinity - 1h, infinity);
  EXPECT_EQ(infinity * 0.5, infinity);
  EXPECT_EQ(infinity / 2, infinity);
}

TEST(Time, RefusesWhatIsNotANumber) {
  EXPECT_REFUSAL((void)Time{Seconds{std::nan("")}}, "NaN");
  EXPECT_REFUSAL((void)(Time{1s} * std::nan("")), "NaN");
  EXPECT_REFUSAL((void)(Time::infinity() - Seconds{HUGE_VAL}), "NaN");
  EXPECT_REFUSAL((void)(Time::infinity() * 0), "NaN");
}

TEST(Time, PrintsAndReadsItsUsualForms) {
  const std::vector<std::pair<Time, std::string>> forms{
      {0s, "0s"},         {1ns, "1ns"},          {70us, "70us"}, {1500us, "1.5ms"},
      {1500ms, "1.5s"},   {90min, "1h30min"},    {49h, "2d1h"},  {60'001ms, "1min0.001s"},
      {-90s, "-1min30s"}, {infinity, "infinity"}};
  for (const auto& [time, text] : forms) {
    EXPECT_EQ(testing::PrintToString(time), text);
    EXPECT_EQ(Time::parse(text), time);
  }
  EXPECT_EQ(Time::parse(" 1.5 hours "), Time{90min});
  EXPECT_EQ(Time::parse("2w 1d"), Time{Days{15}});
  EXPECT_EQ(Time::parse("1e3ms"), Time{1s});
  EXPECT_REFUSAL(Time::parse("1e30s"), "292 years");
  EXPECT_EQ(Time::parse(lastInstant.toString()), lastInstant);
}

RC_GTEST_PROP(Time, ReadsBackWhatItPrints, (std::int64_t count, std::uint8_t shift)) {
  const Time time = Time::fromNanoseconds(count >> (shift % 40));
  RC_ASSERT(Time::parse(time.toString()) == time);
}

TEST(Time, BadTextNamesItselfAndTheCause) {
  for (const auto& bad : Causes{{"8", "unit is missing"},
                                {"1h30", "unit is missing"},
                                {"", "number is missing"},
                                {"h", "number is missing"},
                                {"nan s", "number is missing"},
                                {"1,5s", "decimal point"},
                                {"3 fortnights", "\"fortnights\" is not a unit"}}) {
    EXPECT_REFUSAL(Time::parse(bad.first), bad.first, bad.second) << bad.first;
  }
}

TEST(Rate, ConvertsBetweenUnits) {
  EXPECT_EQ(perMinute(120), perSecond(2));
  EXPECT_DOUBLE_EQ(perDay(48).per<Hours>(), 2);
  EXPECT_DOUBLE_EQ((perHour(30) + 2 * perMinute(1)).per<Minutes>(), 2.5);
  EXPECT_LT(perHour(59), perMinute(1));
}

TEST(Rate, PrintsAndReadsItsUsualForms) {
  EXPECT_EQ(testing::PrintToString(perMinute(5)), "5/min");
  EXPECT_EQ(perSecond(2).toString(), "2/s");
  EXPECT_EQ(perDay(7).toString(), "7/d");
  EXPECT_EQ(Rate::parse("0.2 / h"), perHour(0.2));
  EXPECT_EQ(Rate::parse("3/10s"), perSecond(0.3));
}

RC_GTEST_PROP(Rate, ReadsBackWhatItPrints, (std::uint32_t count, std::uint8_t shift)) {
  const double number = std::ldexp(count, -(shift % 40));
  for (const Rate rate : {perSecond(number), perMinute(number), perHour(number), perDay(number)}) {
    RC_ASSERT(Rate::parse(rate.toString()) == rate);
  }
}

TEST(Rate, BadTextNamesItselfAndTheCause) {
  for (const auto& bad : Causes{{"5", "unit is missing"},
                                {"/min", "number"},
                                {"nan/s", "number"},
                                {"0,5/h", "decimal point"},
                                {"5/kg", "not a unit of time"},
                                {"1e300/ns", "too large"},
                                {"5/0s", "zero"}}) {
    EXPECT_REFUSAL(Rate::parse(bad.first), bad.first, bad.second) << bad.first;
  }
}

TEST(Date, ReadsTextAndChronoDates) {
  const Date date{"2024-01-31T08:05:30.5"};
  EXPECT_EQ(date, (Date{2024y / 1 / 31, 8h + 5min + 30'500ms}));
  EXPECT_EQ(date, Date{std::chrono::local_days{2024y / 1 / 31} + 8h + 5min + 30'500ms});
  EXPECT_EQ((std::vector{date.year(), date.month(), date.day(), date.hour(), date.minute(),
                         date.second()}),
            (std::vector{2024, 1, 31, 8, 5, 30}));
  EXPECT_EQ(date.weekday().c_encoding(), std::chrono::Wednesday.c_encoding());
  EXPECT_EQ(testing::PrintToString(date), "2024-01-31 08:05:30.5");
  EXPECT_EQ(Date{"2024-01-31"}.toString(), "2024-01-31 00:00");
}

RC_GTEST_PROP(Date, ReadsBackWhatItPrints, (std::int16_t day, std::uint64_t nanosecond)) {
  const Date date{std::chrono::sys_days{std::chrono::days{day}},
                  std::chrono::nanoseconds{nanosecond % 86'400'000'000'000}};
  RC_ASSERT(Date{date.toString()} == date);
}

TEST(Date, BadTextNamesItselfAndTheCause) {
  for (const auto& bad : Causes{{"2023-02-29", "no such day"},
                                {"2024-13-01", "no such day"},
                                {"2024-01-31 24:00", "no such time"},
                                {"2024-01-31 08:00Z", "offset"},
                                {"2024-01-31 08:00+01:00", "offset"},
                                {"31.01.2024", "year-month-day"},
                                {"24-01-31", "year-month-day"},
                                {"2024-01-31 8:00 pm", "hour:minute"}}) {
    EXPECT_REFUSAL(Date{bad.first}, bad.first, bad.second) << bad.first;
  }
  EXPECT_REFUSAL(Date{2023y / 2 / 29}, "2023-02-29", "no such day");
}

// The host is 5:45 ahead of UTC in these tests, which must change nothing.
class Calendar : public testing::Test {
protected:
  Calendar() {
    if (const char* zone = std::getenv("TZ")) hostZone_ = zone;
    setenv("TZ", "Asia/Kathmandu", 1);
    tzset();
  }
  ~Calendar() override {
    hostZone_ ? setenv("TZ", hostZone_->c_str(), 1) : unsetenv("TZ");
    tzset();
  }

  // Runs the first `count` firings of `cycle`, and fills `times` and `dates`.
  void record(const Options& options, const Cyclic& cycle, int count) {
    Recording run{options};
    dates.clear();
    const EventTimeout event{run.agent, "e", cycle, [&] {
                               run.note();
                               dates.push_back(run.agent->date().toString());
                             }};
    for (int i = 0; i < count; ++i) run.sim.step();
    times = run.times;
  }

  static Options berlinFrom(const Date& start) { return {.start = start, .zone = "Europe/Berlin"}; }

  Times times;
  Texts dates;

private:
  std::optional<std::string> hostZone_;
};

TEST_F(Calendar, StartsOnTheFirstOfJanuary2000InUtcByDefault) {
  Simulation sim;
  EXPECT_EQ(sim.date(), Date{"2000-01-01 00:00"});
  EXPECT_EQ(sim.timeOf("2000-07-01"), Time{Days{182}});  // no summer time came between
  EXPECT_EQ(sim.timeOf("1999-12-31 23:00"), Time{-1h});
  sim.runUntil(Date{"2000-03-01 06:30"});
  EXPECT_EQ(sim.now(), Time{Days{60}} + 390min);
}

TEST_F(Calendar, KeepsFractionsOfASecond) {
  Simulation sim{{.start = "2024-12-31 23:59:59.75"}};
  sim.runUntil(500ms);
  EXPECT_EQ(sim.date(), Date{"2025-01-01 00:00:00.25"});
  EXPECT_EQ(sim.timeOf(sim.date()), Time{500ms});
}

TEST_F(Calendar, RefusesUnknownZonesAndThoseOfTheHost) {
  for (const char* zone : {"Europe/Berlim", "Europe", "", "localtime"}) {
    EXPECT_REFUSAL(Simulation{{.zone = zone}}, zone, "not a time zone") << zone;
  }
}

TEST_F(Calendar, ADayThatAMonthLacksBecomesItsLastAndMovesNoLaterOne) {
  record({.start = "2024-01-01"}, {Date{"2024-01-31 08:00"}, CalendarMonths{1}}, 4);
  EXPECT_EQ(dates, (Texts{"2024-01-31 08:00", "2024-02-29 08:00", "2024-03-31 08:00",
                          "2024-04-30 08:00"}));
  record({.start = "2024-01-01"}, {Date{"2024-02-29"}, CalendarMonths{24}}, 3);
  EXPECT_EQ(dates, (Texts{"2024-02-29 00:00", "2026-02-28 00:00", "2028-02-29 00:00"}));
}

TEST_F(Calendar, ADailyEventKeepsItsWallClockTimeWhenTheClocksChange) {
  record(berlinFrom("2024-03-30"), {Date{"2024-03-30 08:00"}, CalendarDays{1}}, 3);
  EXPECT_EQ(times, (Times{8h, 8h + 23h, 8h + 23h + 24h}));
  record(berlinFrom("2024-10-26"), {Date{"2024-10-26 08:00"}, CalendarDays{1}}, 3);
  EXPECT_EQ(times, (Times{8h, 8h + 25h, 8h + 25h + 24h}));
}

TEST_F(Calendar, APeriodInHoursIgnoresTheChangeOfClocks) {
  record(berlinFrom("2024-03-30"), {Date{"2024-03-30 08:00"}, 24h}, 2);
  EXPECT_EQ(dates, (Texts{"2024-03-30 08:00", "2024-03-31 09:00"}));
}

TEST_F(Calendar, ASkippedLocalTimeMovesForwardByTheGap) {
  record(berlinFrom("2024-03-30"), {Date{"2024-03-30 02:30"}, CalendarDays{1}}, 3);
  EXPECT_EQ(dates, (Texts{"2024-03-30 02:30", "2024-03-31 03:30", "2024-04-01 02:30"}));
  record(berlinFrom("2024-03-30"), {Date{"2024-03-31 02:30"}, CalendarDays{1}}, 2);
  EXPECT_EQ(dates, (Texts{"2024-03-31 03:30", "2024-04-01 02:30"}));
}

TEST_F(Calendar, ARepeatedLocalTimeCountsTheFirstTime) {
  record(berlinFrom("2024-10-26"), {Date{"2024-10-26 02:30"}, CalendarDays{1}}, 3);
  EXPECT_EQ(times, (Times{150min, 150min + 24h, 150min + 24h + 25h}));
}

TEST_F(Calendar, ARecurrenceCountsFromAFirstDateLongBeforeTheStart) {
  record({.start = "2024-02-10"}, {Date{"1700-01-31 08:00"}, CalendarMonths{1}}, 2);
  EXPECT_EQ(dates, (Texts{"2024-02-29 08:00", "2024-03-31 08:00"}));
  record({.start = "2024-01-03"}, {Date{"2001-01-01 09:00"}, CalendarDays{7}}, 1);  // Mondays
  EXPECT_EQ(dates, (Texts{"2024-01-08 09:00"}));
}

TEST_F(Calendar, AFixedPeriodCannotCountFromADateBeyondTheClocksRange) {
  EXPECT_REFUSAL(record({.start = "2024-02-10"}, Cyclic(Date{"1700-01-31 08:00"}, 24h), 1),
                 "292 years");
}

TEST_F(Calendar, ARecurrenceEndsWithTheClock) {
  record({}, {Date{"2000-01-01"}, CalendarMonths{1200}}, 5);
  EXPECT_EQ(dates, (Texts{"2000-01-01 00:00", "2100-01-01 00:00", "2200-01-01 00:00"}));
}

TEST_F(Calendar, AnEventReturnsToItsDatesAfterARestartOrResume) {
  Recording run;
  EventTimeout event{run.agent, "e", Cyclic{Date{"2000-01-01 08:00"}, CalendarDays{1}},
                     run.noting()};
  run.sim.runUntil(10h);
  event.restart(1h);
  run.sim.runUntil(50h);
  event.suspend();
  run.sim.runUntil(60h);
  event.resume();
  run.sim.runUntil(80h);
  EXPECT_EQ(run.times, (Times{8h, 11h, 32h, 66h, 80h}));
}

TEST_F(Calendar, ASingleDateFiresUnlessItIsBeforeTheStart) {
  Recording run{berlinFrom("2024-03-31")};
  const EventTimeout past{run.agent, "past", Once{Date{"2024-03-30"}}, run.noting()};
  const EventTimeout noon{run.agent, "noon", Once{Date{"2024-03-31 12:00"}}, run.noting()};
  run.sim.run();
  EXPECT_EQ(run.times, (Times{11h}));
}

TEST_F(Calendar, RefusesAPeriodOfNoDays) {
  EXPECT_REFUSAL(record({}, {Date{}, CalendarDays{0}}, 1), "a.e at 0s", "period");
  EXPECT_REFUSAL(record({}, {Date{}, CalendarMonths{-1}}, 1), "a.e", "period");
}

}  // namespace
}  // namespace skerry::test::time_test
