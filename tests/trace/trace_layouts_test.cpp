// A trace of a model with islands, on threads and processes.

#include <sys/resource.h>

#include <csignal>
#include <skerry/trace.hpp>

#include "support/heap.hpp"
#include "viewed.hpp"

namespace trace_layouts_test {
namespace {

using namespace skerry;
using namespace skerry::test;
using namespace std::chrono_literals;

// While it lives, no file grows past a size.
class SmallDisk {
public:
  explicit SmallDisk(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit small{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    static_cast<void>(std::signal(SIGXFSZ, handler_));
  }

private:
  rlimit before_{};
  sighandler_t handler_ = std::signal(SIGXFSZ, SIG_IGN);
};

TEST(TraceLayouts, AFullDiskStopsTheRunWhichCanThenGoOn) {
  for (const Layout& layout : {Layout{}, Layout{2, 2}}) {
    const ScratchFile file;
    auto sim = randomModel(1, layout);
    Trace trace{*sim, file.path};
    const auto runOnSmallDisk = [&] {
      const SmallDisk disk{10'000};
      sim->runUntil(20s);
    };
    EXPECT_REFUSAL(runOnSmallDisk(), "cannot write the trace", "File too large");
    EXPECT_LT(sim->now(), 20s) << layout;
    EXPECT_NE(sim->runUntil(20s), RunEnd::interrupted);
    EXPECT_REFUSAL(trace.close(), "File too large");
    EXPECT_EQ(Viewed{file.text()}.begin, 0) << "it is whole";
  }
}

TEST(TraceLayouts, GiveTheSameBytesAndChangeNoResult) {
  for (std::uint64_t shape = 1; shape <= 4; ++shape) {
    const TraceOptions options =
        shape != 4 ? TraceOptions{} : TraceOptions{{"model.top.cells[*].links"}, 3s, 9s};
    auto untraced = randomModel(shape, {});
    untraced->runUntil(10s);
    std::set<std::string> outputs;
    for (const Layout& layout : layouts) {
      const ScratchFile file;
      auto sim = randomModel(shape, layout);
      Trace trace{*sim, file.path, options};
      // Nor does it matter in which pieces the model is run.
      for (int step = 0; step < 10 * layout.threads; ++step) sim->step();
      sim->runUntil(10s);
      trace.close();
      EXPECT_TRUE(sim->results() == untraced->results()) << layout;
      if (outputs.empty()) {
        EXPECT_GT(Viewed{file.text()}.arrows.size(), 10U);
      }
      outputs.insert(file.text() + trace.excerptJson());
      ASSERT_EQ(outputs.size(), 1U) << "shape " << shape << ", " << layout;
    }
  }
}

struct Verse {
  int number;

  friend std::ostream& operator<<(std::ostream& out, Verse verse) {
    return out << verse.number << std::string(20'000, 'a');
  }
};

// Its steps at one instant have 8 MB of text.
struct Singer : Agent {
  using Agent::Agent;
  OutPort<Verse> out{this, "out"};
  EventTimeout sing{this, "sing", Once{1s}, [this] {
                      for (int i = 0; i < 400; ++i) out.send({i});
                    }};
};

struct Choir : Agent {
  Choir(Agent* parent, const Name& name) : Agent{parent, name} { singers.create(2); }
  Islands<Singer> singers{this, "singers"};
};

TEST(TraceLayouts, KeepTheStepsOfACrowdedInstantOutOfMemory) {
  std::set<std::size_t> hashes;
  for (const Layout& layout : {Layout{}, Layout{2}, Layout{1, 2}}) {
    const ScratchFile file;
    SpreadSimulation sim{layout, {}, [](Simulation& each) { each.create<Choir>("choir"); }};
    Trace trace{*sim, file.path};
    sim->start();
    const std::size_t before = heapInUse();
    sim->run();
    // The buffers keep the greatest size that they have had.
    EXPECT_LT(heapInUse(), before + 10'000'000) << layout;
    trace.close();
    EXPECT_GT(std::filesystem::file_size(file.path), 16'000'000U) << layout;
    hashes.insert(std::hash<std::string>{}(file.text()));
  }
  EXPECT_EQ(hashes.size(), 1U);
}

struct Striker : Agent {
  using Agent::Agent;
  EventTimeout work{this, "work", Cyclic{1s, 1s}, [this] {
                      if (index() == 1 && now() == 3s) throw std::runtime_error{"on strike"};
                    }};
};

struct Works : Agent {
  Works(Agent* parent, const Name& name) : Agent{parent, name} { sites.create(3); }
  Islands<Striker> sites{this, "sites"};
};

TEST(TraceLayouts, GiveTheSameWholeFileWhenAnIslandFails) {
  std::set<std::string> texts;
  for (const Layout& layout : {Layout{}, Layout{3}, Layout{1, 3}}) {
    const ScratchFile file;
    SpreadSimulation sim{
        layout, {.lookahead = 2s}, [](Simulation& each) { each.create<Works>("works"); }};
    Trace trace{*sim, file.path};
    EXPECT_REFUSAL(sim->run(), "on strike");
    trace.close();
    texts.insert(file.text());
  }
  ASSERT_EQ(texts.size(), 1U);
  // The others complete the window, which is from 3 s to 5 s.
  EXPECT_EQ(Viewed{*texts.begin()}.slices.size(), 4U + 3U + 4U);
}

}  // namespace
}  // namespace trace_layouts_test
