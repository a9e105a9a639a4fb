// Settings go into islands, and log lines come out.

#include <gtest/gtest.h>
#include <spdlog/sinks/ostream_sink.h>

#include <sstream>

#include "support/isles.hpp"
#include "support/refusals.hpp"

namespace skerry::test::settings_test {
namespace {

using namespace std::chrono_literals;

class InsideIslands : public InEveryLayout {};
INSTANTIATE_IN_EVERY_LAYOUT(InsideIslands);

TEST_P(InsideIslands, SettingsReachIntoIslandsAndOnlyThoseThatNoneTookAreUnused) {
  options.parameters = {{"w.isles[*].size", 2},
                        {"w.isles[3].size", 3},
                        {"w.isles[3].isles[0].size", 4},
                        {"w.isles[9].size", 5}};
  auto& sim = build(4, [](Isle& outer) {
    outer.level.set(*outer.size);
    if (outer.index() == 3) outer.create(1, [](Isle& inner) { inner.level.set(*inner.size); });
  });
  sim.run();
  const RunResults results = sim.results();
  EXPECT_EQ(results.statistics.at("w.isles[0].level").max(), 2);
  EXPECT_EQ(results.statistics.at("w.isles[3].level").max(), 3);
  EXPECT_EQ(results.statistics.at("w.isles[3].isles[0].level").max(), 4);
  EXPECT_EQ(results.unusedParameters, Story{"w.isles[9].size"});
  Story paths;
  for (const auto& parameter : sim.parameters()) paths.push_back(parameter.path);
  EXPECT_EQ(paths, (Story{"w.isles[*].isles[*].size", "w.isles[*].size", "w.size"}));
}

TEST_P(InsideIslands, AnUnknownOrUnreadableSettingInAnIslandIsAnOptionError) {
  options.parameters = {{"w.isles[3].sise", 2}};
  auto& misspelt = build(4, [](Isle&) {});
  EXPECT_REFUSAL(misspelt.run(), "w.isles[3].sise", "did you mean w.isles[*].size");
  EXPECT_THROW(misspelt.run(), OptionError);

  options.parameters = {{"w.isles[3].size", "large"}};
  auto& unreadable = build(4, [](Isle&) {});
  EXPECT_REFUSAL(unreadable.run(), "cannot set w.isles[3].size");
  EXPECT_THROW(unreadable.run(), OptionError);
}

TEST_P(InsideIslands, EachLogLineComesOnceWithItsTimeAndPath) {
  std::ostringstream text;
  options.logSink = std::make_shared<spdlog::sinks::ostream_sink_mt>(text);
  options.logSink->set_pattern("%v");
  build([](Isle& w) {
    w.logger().info("made");
    w.create(3, [](Isle& isle) { isle.at(2s, [&] { isle.logger().info("here"); }); });
  }).run();
  destroy();
  std::multiset<std::string> lines;
  std::istringstream in{text.str()};
  for (std::string line; std::getline(in, line);) lines.insert(line);
  EXPECT_EQ(lines, (std::multiset<std::string>{"0s w: made", "2s w.isles[0]: here",
                                               "2s w.isles[1]: here", "2s w.isles[2]: here"}));
}

}  // namespace
}  // namespace skerry::test::settings_test
