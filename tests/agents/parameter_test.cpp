#include <gtest/gtest.h>

#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::parameter_test {
namespace {

using namespace std::chrono_literals;
using Settings = std::map<std::string, ParameterValue>;

template <class T>
T readAs(const ParameterValue& value, T fallback = {}) {
  Simulation sim{{.parameters = {{"a.p", value}}}};
  return *Parameter<T>{&sim.create<Agent>("a"), "p", fallback};
}

struct Till : Agent {
  using Agent::Agent;
  Parameter<double> speed{this, "speed", 1, "items a second"};
};

struct Shop : Agent {
  Shop(Agent* parent, const Name& name) : Agent{parent, name} {
    for (int i = 0; i < *servers; ++i) tills.add();
  }
  [[nodiscard]] std::vector<double> speeds() const {
    std::vector<double> all;
    for (const Till& till : tills) all.push_back(*till.speed);
    return all;
  }
  Parameter<int> servers{this, "servers", 3};
  ParameterDefault slow{this, "tills[2].speed", 0.5};
  Population<Till> tills{this, "tills"};
};

struct Mall : Agent {
  Mall(Agent* parent, const Name& name, std::string_view path, const ParameterValue& value)
      : Agent{parent, name}, given{this, path, value} {}
  ParameterDefault given;
  Shop shop{this, "shop"};
};

std::vector<double> speedsWith(const Settings& settings) {
  Simulation sim{{.parameters = settings}};
  const auto& shop = sim.create<Shop>("shop");
  sim.start();
  return shop.speeds();
}

enum class Policy : std::int8_t { none = -1, fifo, express2 = 5, last = 63, beyond };

TEST(Parameters, AnEnumIsSetAndShownByName) {
  EXPECT_EQ(readAs<Policy>(" express2 "), Policy::express2);
  EXPECT_EQ(readAs<Policy>("last"), Policy::last);
  EXPECT_EQ(readAs<Policy>("-1"), Policy::none);
  EXPECT_REFUSAL(readAs<Policy>("quick"), "a.p", "one of fifo, express2, last");
  EXPECT_REFUSAL(readAs<Policy>(""), "one of fifo");
  EXPECT_EQ(detail::printParameter(Policy::express2), "express2");
  EXPECT_EQ(detail::printParameter(Policy::none), "-1");
  EXPECT_EQ(detail::printParameter(Policy::beyond), "64");

  enum Plain { low, high };  // NOLINT(performance-enum-size): it is to have no fixed type
  EXPECT_EQ(readAs<Plain>("1"), high);
  EXPECT_REFUSAL(readAs<Plain>("high"), "not a whole number");
}

TEST(Parameters, ReadEachTypeFromText) {
  enum class Mode : std::uint8_t { off, slow, fast };
  EXPECT_EQ(readAs<int>(" -12 "), -12);
  EXPECT_EQ(readAs<long>("1e6"), 1'000'000);
  EXPECT_EQ(readAs<std::uint64_t>("18446744073709551615"), ~std::uint64_t{});
  EXPECT_EQ(readAs<double>("+2.5e-1"), 0.25);
  EXPECT_EQ(readAs<float>("0.5"), 0.5F);
  EXPECT_TRUE(readAs<bool>("Yes"));
  EXPECT_FALSE(readAs<bool>("false", true));
  EXPECT_EQ(readAs<Mode>("2"), Mode::fast);
  EXPECT_EQ(readAs<std::string>(" 007 {x} "), " 007 {x} ");
  EXPECT_EQ(readAs<Time>("1h30min"), Time{90min});
  EXPECT_EQ(readAs<Rate>("5/min"), perMinute(5));
  EXPECT_EQ(readAs<Date>("2024-01-31 08:00"), Date{"2024-01-31 08:00"});
}

TEST(Parameters, TakeTypedValuesWithoutLoss) {
  EXPECT_EQ(readAs<double>(0.1 + 0.2), 0.1 + 0.2);
  EXPECT_EQ(readAs<std::int64_t>(INT64_MIN), INT64_MIN);
  EXPECT_TRUE(readAs<bool>(true));
  EXPECT_EQ(readAs<Time>(1000h + 1ns), Time{1000h + 1ns});
  EXPECT_EQ(readAs<Time>(Time::infinity()), Time::infinity());
  EXPECT_EQ(readAs<Rate>(perHour(1.0 / 3)), perHour(1.0 / 3));
  EXPECT_EQ(readAs<Date>(Date{"2024-02-29 23:59:59"}), Date{"2024-02-29 23:59:59"});
}

TEST(Parameters, RoundAFloatOnce) {
  // As doubles, the texts of these are above the largest float, and midway between two floats.
  for (const float value : {std::numeric_limits<float>::max(), 7.038531e-26F}) {
    EXPECT_EQ(readAs<float>(value), value);
  }
  EXPECT_EQ(readAs<float>("1e-60", 1), 0);
}

TEST(Parameters, DoNotRoundAWholeNumber) {
  EXPECT_EQ(readAs<std::int64_t>("9007199254740991e0"), 9'007'199'254'740'991);
  EXPECT_REFUSAL(readAs<std::int64_t>("9007199254740993e0"), "whole number");
}

TEST(Parameters, KnowTheNamesOfAnEnumUpTo63) {
  enum class Code : std::uint8_t { last = 63, beyond };
  EXPECT_EQ(readAs<Code>("last"), Code::last);
  EXPECT_EQ(readAs<Code>("64"), Code::beyond);
  EXPECT_REFUSAL(readAs<Code>("beyond"), "not a number or one of last");
}

TEST(Parameters, MayBeOfATypeThatParsesItself) {
  struct Code {
    static Code parse(std::string_view text) { return {std::stoi(std::string{text}, nullptr, 16)}; }
    [[nodiscard]] std::string toString() const { return fmt::format("{:x}", value); }
    int value;
  };
  EXPECT_EQ(readAs<Code>("ff").value, 255);
  EXPECT_REFUSAL(readAs<Code>("zz"), "cannot set a.p");
}

TEST(Parameters, RefuseTextThatIsNotOfTheirType) {
  for (const char* text : {"", "2.5", "3x", "1.000", "0x10", "2147483648", "1e10"}) {
    EXPECT_REFUSAL(readAs<int>(text), "a.p", text, "whole number");
  }
  EXPECT_REFUSAL(readAs<unsigned>(-1), "from 0");
  EXPECT_REFUSAL(readAs<std::uint8_t>(256), "to 255");
  EXPECT_REFUSAL(readAs<double>("1,5"), "decimal point");
  EXPECT_REFUSAL(readAs<double>("nan"), "not a number");
  EXPECT_REFUSAL(readAs<float>("1e39"), "too large");
  EXPECT_REFUSAL(readAs<bool>("2"), "neither true nor false");
  EXPECT_REFUSAL(readAs<Time>(5), "a.p", "unit");
  EXPECT_REFUSAL(readAs<Rate>("5"), "a.p");
  EXPECT_REFUSAL(readAs<Date>("2023-02-29"), "a.p", "2023-02-29");
  EXPECT_THROW(speedsWith({{"shop.servers", "many"}}), OptionError);
}

TEST(Parameters, CanBeReadInTheirOwnersConstructor) {
  EXPECT_EQ(speedsWith({}), (std::vector{1.0, 1.0, 0.5}));
  EXPECT_EQ(speedsWith({{"shop.servers", 1}}), std::vector{1.0});
}

TEST(Parameters, AnIndexWinsOverAWildcardAndBothOverADefault) {
  EXPECT_EQ(speedsWith({{"shop.tills[*].speed", 2}, {"shop.tills[1].speed", 3}}),
            (std::vector{2.0, 3.0, 2.0}));
}

TEST(Parameters, AnOuterDefaultWinsOverAnInnerOne) {
  Simulation sim{{.parameters = {{"mall.shop.tills[0].speed", 9}}}};
  EXPECT_EQ(sim.create<Mall>("mall", "shop.tills[*].speed", 4).shop.speeds(),
            (std::vector{9.0, 4.0, 4.0}));
}

TEST(Parameters, ASettingIsListedAsUnusedUntilALaterMemberTakesIt) {
  Simulation sim{
      {.parameters = {
           {"shop.servers", 0}, {"shop.tills[*].speed", 2}, {"shop.tills[1].speed", 3}}}};
  auto& shop = sim.create<Shop>("shop");
  sim.run();
  EXPECT_EQ(sim.results().unusedParameters, (Story{"shop.tills[*].speed", "shop.tills[1].speed"}));
  shop.tills.add();
  EXPECT_EQ(sim.results().unusedParameters, Story{"shop.tills[1].speed"});
  shop.tills.add();
  EXPECT_EQ(sim.results().unusedParameters, Story{});
  EXPECT_EQ(shop.speeds(), (std::vector{2.0, 3.0}));
}

TEST(Parameters, AnUnknownOneIsRefusedWithTheNearest) {
  EXPECT_REFUSAL(speedsWith({{"shop.server", 1}}), "\"shop.server\"", "mean shop.servers?");
  EXPECT_REFUSAL(speedsWith({{"servers", 1}}), "mean shop.servers?");
  EXPECT_REFUSAL(speedsWith({{"shop.tills[0].sped", 1}}), "mean shop.tills[*].speed?");
  EXPECT_REFUSAL(speedsWith({{"shop.tills.speed", 1}}), "mean shop.tills[*].speed?");
  EXPECT_REFUSAL(speedsWith({{"shop.colour", 1}}), "nothing like it is among", "shop.servers");
  EXPECT_THROW(speedsWith({{"shop.tills", 1}}), OptionError);
}

TEST(Parameters, AMalformedPathIsRefused) {
  for (const char* path :
       {"", "shop.", ".x", "shop.*.speed", "t[", "t[].x", "t[-1].x", "t[1]y.x"}) {
    EXPECT_REFUSAL(speedsWith({{path, 1}}), path, "not the path of a parameter");
  }
}

TEST(Parameters, AWrongDefaultIsAFaultOfTheModel) {
  Simulation sim;
  EXPECT_REFUSAL(sim.create<Mall>("mall", "shop.servers", "x"), "mall.shop.servers", "default");
  sim.create<Mall>("mall", "shop.server", 1);
  EXPECT_REFUSAL(sim.run(), "mall at 0s", "mean shop.servers?");
}

struct Late : Agent {
  Late(Agent* parent, const Name& name, std::string_view path) : Agent{parent, name} {
    ParameterDefault{this, path, 1};
  }
  Shop shop{this, "shop"};
};

TEST(Parameters, ADefaultThatComesAfterItsChildIsRefused) {
  Simulation sim;
  sim.create<Late>("late", "shop.servers");
  EXPECT_REFUSAL(sim.run(), "shop.servers", "too late");
}

TEST(Parameters, ADefaultThatComesAfterItsMemberIsRefused) {
  Simulation sim;
  sim.create<Late>("late", "shop.tills[1].speed");
  EXPECT_REFUSAL(sim.run(), "shop.tills[1].speed", "too late");
}

TEST(Parameters, AreListedOnceForAllMembers) {
  Simulation sim{{.parameters = {{"shop.servers", 5}}}};
  sim.create<Shop>("shop");
  Story listed;
  for (const auto& [path, value, description] : sim.parameters()) {
    listed.push_back(fmt::format("{}={} {}", path, value, description));
  }
  EXPECT_EQ(listed, (Story{"shop.servers=5 ", "shop.tills[*].speed=1 items a second"}));
}

}  // namespace
}  // namespace skerry::test::parameter_test
