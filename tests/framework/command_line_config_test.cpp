// --config, with files as people save them.

#include <filesystem>
#include <fstream>

#include "command_line_shop.hpp"

namespace skerry::command_line_test::config_test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using Settings = std::map<std::string, ParameterValue>;

class ConfigFile : public testing::Test {
protected:
  ConfigFile() { std::filesystem::create_directory(folder); }
  ~ConfigFile() override { std::filesystem::remove_all(folder); }

  std::string save(const std::string& content, const std::string& name = "shop.ini") const {
    std::ofstream{folder / name, std::ios::binary} << content;
    return folder / name;
  }
  Options read(const std::string& content) const {
    return optionsFrom({"--config", save(content)});
  }
  std::string mottoFrom(const std::string& value) const {
    return read("shop.motto = " + value).parameters.at("shop.motto").text();
  }
  void expectRefused(const std::string& content, const std::string& lineAndCause) const {
    expectWrongCall({"--config", save(content)}, "shop.ini:" + lineAndCause);
  }

  const std::filesystem::path folder =
      testing::TempDir() + fmt::format("skerry-config-{}", getpid());
};

TEST_F(ConfigFile, HoldsOptionsAndSettingsWithSectionsAsPrefixes) {
  const auto file = save(R"(# A busy day
until = 90 min
start = 2024-01-31 08:00
json = yes
shop.motto = open

[shop]   ; the whole shop
servers = 3  # one more

[shop.tills[*]]
speed = 5
)");
  const Options options = optionsFrom({"--config", file});
  EXPECT_EQ(options.start, Date{"2024-01-31 08:00"});
  EXPECT_EQ(options.parameters,
            (Settings{{"shop.motto", "open"}, {"shop.servers", 3}, {"shop.tills[*].speed", 5}}));
  EXPECT_THAT(call({"--config", file}).out, HasSubstr(R"("endSeconds":5400.0)"));
}

TEST_F(ConfigFile, YieldsToTheCommandLineWhereverThatNamesIt) {
  const auto file = save("seed = 3\nties = lifo\nshop.servers = 3\nshop.tills[1].speed = 9\n");
  const Options options = optionsFrom({"--seed", "4", "--set", "shop.servers=4", "--config", file,
                                       "--set", "shop.tills[*].speed=2"});
  EXPECT_EQ(options.seed, 4U);
  EXPECT_EQ(options.ties, Ties::lifo);
  EXPECT_EQ(options.parameters, (Settings{{"shop.servers", 4}, {"shop.tills[*].speed", 2}}));
}

TEST_F(ConfigFile, YieldsToALaterFile) {
  const Options options = optionsFrom(
      {"--config", save("seed = 3\nthreads = 2"), "--config", save("seed = 5", "more.ini")});
  EXPECT_EQ(options.seed, 5U);
  EXPECT_EQ(options.threads, 2);
}

TEST_F(ConfigFile, MeansTheSameHoweverItWasSaved) {
  for (const char* content : {
           "seed = 7\n[shop]\nmotto = café\n",
           "seed = 7\r\n[shop]\r\nmotto = café\r\n",
           "seed = 7\r[shop]\rmotto = café",
           "\uFEFFseed = 7\n[shop]\nmotto = café\n",
           "\n  seed\t=\t7  \n \n [ shop ] \n\tmotto=café \n\n",
           "# caf\xe9\nseed = '7'\n[shop]\nmotto = \"café\"\n",
       }) {
    const Options options = read(content);
    EXPECT_EQ(options.seed, 7U) << content;
    EXPECT_EQ(options.parameters, (Settings{{"shop.motto", "café"}})) << content;
  }
}

TEST_F(ConfigFile, KeepsTextAsItIs) {
  EXPECT_EQ(mottoFrom("fresh, fast = good"), "fresh, fast = good");
  EXPECT_EQ(mottoFrom("[1, 2"), "[1, 2");
  EXPECT_EQ(mottoFrom("C# and Bob's;"), "C# and Bob's;");
  EXPECT_EQ(mottoFrom(R"(" till #3 " # a comment)"), " till #3 ");
  EXPECT_EQ(mottoFrom(R"('say "C:\new"')"), R"(say "C:\new")");
  EXPECT_EQ(mottoFrom(""), "");
}

TEST_F(ConfigFile, RefusesALineThatItCouldMisread) {
  expectRefused("seed = 1\r\n\r\nseed = 2", R"(3: "seed" is already set in line 1)");
  expectRefused("shop.servers = 1\n[shop]\nservers = 2", R"(3: "shop.servers" is already set)");
  expectRefused("shop.motto = till #3", R"(1: "#3" may or may not be a comment)");
  expectRefused("shop.motto = \"open", "1: the closing \" is missing");
  expectRefused("shop.motto = \"a\" b", R"(1: "b" follows the closing quote)");
  expectRefused("shop.motto = “open”", "1: the value starts with a typographic quote");
  expectRefused("shop.motto =\u00A0open", R"(1: "\xa0open" has a no-break space)");
  expectRefused("json", R"(1: "json" is not NAME = VALUE)");
  expectRefused("until: 8h", R"(1: "until: 8h" is not NAME = VALUE)");
  expectRefused("[shop", R"(1: "[shop" is not a section)");
  expectRefused("[]", R"(1: "[]" is not a section)");
}

TEST_F(ConfigFile, RefusesOtherEncodingsThanUtf8) {
  expectRefused("\xff\xfe#\0\n\0"s, "1: this is not UTF-8");
  expectRefused("#\0\n\0"s, "1: this is not UTF-8");
  expectRefused("\nshop.motto = caf\xe9", "2: this is not UTF-8");
}

TEST_F(ConfigFile, NamesTheLineOfAWrongOption) {
  expectRefused("\nuntill = 8h", R"(2: there is no option "untill"; did you mean until?)");
  expectRefused("until = 1,5h", R"(1: "1,5h" is not a duration: use a decimal point)");
  expectRefused("seed = -1", R"(1: "-1" is not a whole number)");
  expectRefused("zone = Berlin", R"(1: "Berlin" is not a time zone)");
}

TEST_F(ConfigFile, NamesTheLineOfASettingThatTheModelRefuses) {
  expectRefused("shop.motto = x\nshop.servers = 2,5", "2: cannot set shop.servers");
  expectRefused("shop.tills[1].speed = x\nshop.tills[*].speed = 2", "1: cannot set shop.tills[1]");
  expectRefused("shop.tills[0].speed = 2\nshop.tills[*].speed = x", "2: cannot set shop.tills[1]");
  expectRefused("[shop]\nservers = 3\nserver = 3", R"(3: there is no parameter "shop.server")");
  expectRefused("shop..servers = 3", R"(1: "shop..servers" is not the path of a parameter)");
  EXPECT_THAT(call({"--config", save("\nshop.tills[9].speed = 2")}).err,
              HasSubstr("shop.ini:2: the setting for"));
}

TEST_F(ConfigFile, IsNotBlamedForASettingOfTheCommandLine) {
  expectWrongCall({"--config", save("shop.servers = 3"), "--set", "shop.servers=x"},
                  "shop: cannot set shop.servers");
}

TEST_F(ConfigFile, ThatCannotBeReadIsRefusedWithTheCause) {
  expectWrongCall({"--config", folder / "missing.ini"}, R"(missing.ini": No such file)");
  expectWrongCall({"--config", folder}, "Is a directory");
  expectWrongCall({"--config", "/dev/zero"}, "larger than 64 MiB");
}

TEST_F(ConfigFile, AnOptionInCapitalsIsRefusedWithItsSpelling) {
  expectRefused("UNTIL = 1h", "1: there is no option \"UNTIL\"; did you mean until?");
}

TEST_F(ConfigFile, AnOptionInThePlaceOfAParameterIsToldWhereItBelongs) {
  expectRefused("[shop]\nservers = 2\nuntil = 1h", "3: there is no parameter \"shop.until\"");
  expectWrongCall({"--config", save("[shop]\nsweep = servers=1,2")},
                  "write sweep = ... above the first [section]");
  expectWrongCall({"--set", "seed=2"}, "for the option, write --seed");
  expectWrongCall({"--sweep", "seed=1..3"}, "--replications varies the random numbers");
  EXPECT_EQ(call({"--set", "shop.server=2"}).err.find("option"), std::string::npos);
}

TEST_F(ConfigFile, StopsReadingAtTheSweepThatIsOneTooMany) {
  std::string sweeps;
  for (int i = 0; i < 100; ++i) sweeps += fmt::format("sweep = shop.tills[{}].speed=1,2\n", i);
  expectWrongCall({"--config", save(sweeps)}, "the sweeps make 1.26765060022823e+30 scenarios");
  expectRefused(sweeps + "sweep = shop.servers=1..9\nnonsense", "101: there are more than 100");
}

TEST_F(ConfigFile, ASweepIsASettingOfItsPath) {
  const auto file = save("sweep = shop.servers=1,2\nsweep = shop.motto=a,b,c\n");
  EXPECT_THAT(call({"--config", file}).out, HasSubstr("scenarios     6\n"));
  EXPECT_THAT(call({"--config", file, "--set", "shop.servers=3"}).out,
              HasSubstr("scenarios     3\n"));
  expectRefused("shop.servers = 1\nsweep = shop.servers=1,2", "2: \"shop.servers\" is already set");
  expectRefused("\nsweep = shop.servers=1,x", "2: cannot set shop.servers");
  expectRefused("precision = shop.wait=1%\nprecision = shop.queue=0,5",
                "2: \"0,5\" is not a number");
}

}  // namespace
}  // namespace skerry::command_line_test::config_test
