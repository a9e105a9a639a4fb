#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <skerry/detail/suggestion.hpp>

namespace skerry::test::suggestion_test {
namespace {

using detail::suggestionFor;

const std::vector<std::string> known{"shop.door.in", "shop.open", "shop.servers",
                                     "shop.tills[*].speed", "--log-level"};

TEST(ASuggestion, IsMadeForASlipAnotherCaseOrAPartOfTheName) {
  for (const char* text : {"shop.server", "shop.sevrers", "SHOP.SERVERS", "servers", "shop.serv",
                           "shop.numServers", "sohp.servers", "shopservers"}) {
    EXPECT_EQ(suggestionFor(text, known), "did you mean shop.servers?") << text;
  }
  EXPECT_EQ(suggestionFor("shop.door.ni", known), "did you mean shop.door.in?");
  EXPECT_EQ(suggestionFor("shop.speed", known), "did you mean shop.tills[*].speed?");
  EXPECT_EQ(suggestionFor("--level", known), "did you mean --log-level?");
}

TEST(ASuggestion, GivesWayToTheNearestFewIfNothingIsAlike) {
  EXPECT_EQ(suggestionFor("shop.owner", std::span{known}.subspan(1, 2)),
            "nothing like it is among shop.open, shop.servers");
  for (const std::string& text : {std::string{"shop.colour"},
                                  {"--fast"},
                                  {},
                                  {"--"},
                                  {"shop."},
                                  std::string(1'000'000, 'x')}) {
    const std::string suggestion = suggestionFor(text, known);
    EXPECT_TRUE(suggestion.starts_with("nothing like it") && suggestion.ends_with(" and 2 more"))
        << suggestion;
  }
  EXPECT_EQ(suggestionFor("shop.open", {}), "there are none at all");
}

TEST(ASuggestion, SaysWhenAnAccentIsASeparateCharacter) {
  const std::vector<std::string> composed{"shop.caf\u00e9"};
  EXPECT_THAT(suggestionFor("shop.cafe\u0301", composed), testing::HasSubstr("separate character"));
  EXPECT_EQ(suggestionFor("shop.caf\u00e8", composed), "did you mean shop.caf\u00e9?");
}

}  // namespace
}  // namespace skerry::test::suggestion_test
