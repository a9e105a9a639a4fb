#pragma once

// Small models whose figures are known, and a folder for their results.

#include <gmock/gmock.h>
#include <unistd.h>

#include <deque>
#include <fstream>
#include <nlohmann/json.hpp>
#include <skerry/experiment.hpp>
#include <skerry/skerry.hpp>
#include <sstream>

#include "support/refusals.hpp"

namespace skerry::experiments_test {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Json = nlohmann::json;
using Texts = std::vector<std::string>;

/// Draws one number from 0 to 1 at 1s, and fails if that is below `risk`.
struct Lottery : Agent {
  struct Booth : Agent {
    Booth(Agent* parent, const Name& name) : Agent{parent, name} { sold.add(index() + 1); }
    Counter sold{this, "sold"};
  };

  Lottery(Agent* parent, const Name& name, double bonus = 0)
      : Agent{parent, name}, offset{this, "offset", bonus} {
    for (int i = 0; i < *boothCount; ++i) booths.add();
  }

  void draw() {
    const double number = random().uniform();
    if (number < *risk) throw std::runtime_error{"unlucky, \"" + *note + "\"\nsorry"};
    prize.add(number + *offset);
  }

  Parameter<double> offset;
  Parameter<double> risk{this, "risk", 0};
  Parameter<int> boothCount{this, "boothCount", 0};
  Parameter<std::string> note{this, "note", ""};
  Population<Booth> booths{this, "booths"};
  Tally prize{this, "prize"};
  EventTimeout event{this, "event", Once{1s}, [this] { draw(); }};
};

/// Each hour it observes the hour times `scale`, sets a level to that, and drops a message.
struct Clock : Agent {
  using Agent::Agent;

  void strike() {
    const double value = now().in<Hours>() * *scale;
    strikes.add();
    hours.add(value);
    course.set(value);
    bell.send(1);
    if (now() == *last) finish();
  }

  Parameter<int> scale{this, "scale", 1};
  Parameter<Time> last{this, "last", 100h};
  Counter strikes{this, "strikes"};
  Histogram hours{this, "hours"};
  TimeSeries course{this, "course", {.resolution = 1h}};
  OutPort<int> bell{this, "bell"};
  EventTimeout hourly{this, "hourly", Cyclic{1h, 1h}, [this] { strike(); }};
};

inline std::string contentOf(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream{file, std::ios::binary}.rdbuf();
  return content.str();
}

/// Reads RFC 4180, and expects every row to be whole.
inline std::vector<std::map<std::string, std::string>> rowsOf(const std::string& csv) {
  std::vector<Texts> lines(1, Texts(1));
  bool quoted = false;
  for (std::size_t at = 0; at < csv.size(); ++at) {
    if (csv[at] == '"') {
      if (!quoted && at > 0 && csv[at - 1] == '"') lines.back().back() += '"';
      quoted = !quoted;
    } else if (csv[at] == ',' && !quoted) {
      lines.back().emplace_back();
    } else if (csv[at] == '\n' && !quoted) {
      lines.emplace_back(1);
    } else {
      lines.back().back() += csv[at];
    }
  }
  EXPECT_EQ(lines.back(), Texts(1));
  std::vector<std::map<std::string, std::string>> rows;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    EXPECT_EQ(lines[line].size(), lines[0].size());
    rows.emplace_back();
    for (std::size_t i = 0; i < lines[0].size(); ++i) rows.back()[lines[0][i]] = lines[line].at(i);
  }
  return rows;
}

class WithFolders : public testing::Test {
protected:
  WithFolders() { std::filesystem::create_directory(root); }
  ~WithFolders() override { std::filesystem::remove_all(root); }

  [[nodiscard]] Texts column(const std::string& name) const {
    Texts cells;
    for (const auto& row : rowsOf(contentOf(out / "runs.csv"))) cells.push_back(row.at(name));
    return cells;
  }
  [[nodiscard]] Json summary() const { return Json::parse(contentOf(out / "summary.json")); }
  void expectSameFiles() const {
    for (const auto* name : {"runs.csv", "summary.json", "report.html"}) {
      EXPECT_NE(contentOf(out / name), "") << name;
      EXPECT_TRUE(contentOf(out / name) == contentOf(other / name)) << name;
    }
  }

  const std::filesystem::path root =
      testing::TempDir() + fmt::format("skerry-experiments-{}", getpid());
  const std::filesystem::path out = root / "out";
  const std::filesystem::path other = root / "other";
};

}  // namespace skerry::experiments_test
