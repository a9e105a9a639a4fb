#pragma once

#include <map>
#include <optional>

#include "watched.hpp"

namespace skerry::test {

/// What a viewer makes of a trace, by Perfetto's rules: the slices that a track has at one time are
/// stacked, and the end of an arrow belongs to the topmost.
struct Viewed {
  explicit Viewed(const std::string& text) {
    for (const nlohmann::json& event : nlohmann::json::parse(text)) {
      const std::string phase = event.at("ph");
      // Perfetto would move an end, or a slice with a length, before others of its time.
      EXPECT_THAT(phase, testing::AnyOf("M", "i", "X", "s", "f"));
      EXPECT_EQ(event.value("dur", 0), 0);
      if (phase == "i") begin = now_ = event.at("ts");
      if (!event.contains("tid")) continue;
      EXPECT_GE(event.at("ts").get<double>(), std::exchange(now_, event.at("ts").get<double>()));
      Track& track = tracks_[event.at("tid")];
      if (std::exchange(track.time, now_) != now_) track.stack.clear();
      if (phase == "M") track.agent = event.at("args").at("name");
      if (phase == "X") addSlice(track, event);
      if (phase == "s") starts_[event.at("id")] = track.stack.at(track.stack.size() - 1);
      if (phase == "f") {
        arrows.push_back(starts_.at(event.at("id")) + " > " +
                         track.stack.at(track.stack.size() - 1));
      }
    }
  }

  [[nodiscard]] std::size_t trackCount() const { return tracks_.size(); }

  /// Where the ruler starts, in microseconds.
  std::optional<double> begin;
  Story slices;
  Story arrows;
  std::size_t tallestStack = 0;

private:
  struct Track {
    std::string agent;
    double time = 0;
    Story stack;
  };

  void addSlice(Track& track, const nlohmann::json& event) {
    const std::string name = track.agent + " " + event.at("name").get<std::string>();
    const std::string message = event.value("args", nlohmann::json::object()).value("message", "");
    slices.push_back(fmt::format("{} {} {}{}", now_ / 1e6, event.at("cat").get<std::string>(), name,
                                 message.empty() ? "" : " " + message));
    track.stack.push_back(name);
    tallestStack = std::max(tallestStack, track.stack.size());
  }

  double now_ = 0;
  std::map<int, Track> tracks_;
  std::map<int, std::string> starts_;
};

}  // namespace skerry::test
