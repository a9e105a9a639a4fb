#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/random_model.hpp"
#include "support/refusals.hpp"
#include "support/small_agents.hpp"
#include "support/spread_simulation.hpp"

namespace skerry::test {

/// A path at which there is no file, before and after.
struct ScratchFile {
  ScratchFile() = default;
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove(path); }

  [[nodiscard]] std::string text() const {
    std::ostringstream all;
    all << std::ifstream{path}.rdbuf();
    return all.str();
  }

  static inline int made = 0;
  std::string path = fmt::format("{}skerry-trace-{}-{}", testing::TempDir(), getpid(), ++made);
};

/// Each minute a client asks through an office's gate, which lets even numbers pass to the clerk.
/// She answers to the client's address.
struct Office : Agent {
  Office(Agent* parent, const Name& name) : Agent{parent, name} {
    using namespace std::chrono_literals;
    connect(client.out, desk.in, 2s);
    connect(desk.in, clerk.in);
    desk.in.onReceive([](int number) { return number % 2 == 0; });
    clerk.in.onReceive([this](int number) { clerk.send(client.in.address(), -number, 3s); });
    client.in.onReceive([](int) {});
  }

  Box client{this, "client"};
  Box desk{this, "desk"};
  Box clerk{&desk, "clerk"};
  int asked = 0;
  EventTimeout ask{&client, "ask", Cyclic{Minutes{1}, Minutes{1}},
                   [this] { client.out.send(++asked); }};
};

inline SpreadSimulation randomModel(std::uint64_t shape, const Layout& layout) {
  return {layout,
          {.lookahead = Seconds{1},
           .parameters = {{"model.shape", shape}, {"model.actorEach", layout.actorEach}}},
          [](Simulation& each) { each.create<RandomModel>("model"); }};
}

/// Quotes, markup, Graphviz's escapes, an accent, a byte that is no UTF-8, and a non-character.
inline const std::string oddName = "\"<b>&amp;\\N\\ \xC3\xA9 \xFF \xEF\xBF\xBF";
inline const std::string oddNameAsText = "\"<b>&amp;\\N\\ \xC3\xA9 \\xff \xEF\xBF\xBF";

}  // namespace skerry::test
