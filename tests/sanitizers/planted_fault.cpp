// Commits the fault that the named sanitizer must stop. If it gets to its end, the sanitizer is
// off or only warns, and the other tests' passing under it would mean nothing.
#include <atomic>
#include <cstdio>
#include <limits>
#include <skerry/skerry.hpp>
#include <string_view>
#include <thread>
#include <vector>

namespace {

std::atomic<int> arrived = 0;
int contested = 0;

struct Racer : skerry::Agent {
  using Agent::Agent;

  // Relaxed, so that the two meet without being ordered.
  void onStartup() override {
    arrived.fetch_add(1, std::memory_order_relaxed);
    while (arrived.load(std::memory_order_relaxed) < 2) std::this_thread::yield();
    for (int i = 0; i < 100; ++i) {
      ++contested;
      std::this_thread::yield();
    }
  }
};

struct Racers : skerry::Agent {
  Racers(Agent* parent, const skerry::Name& name) : Agent{parent, name} {
    both.create(2);
    for (const int index : {0, 1}) both[index].placeOn(index);
  }

  skerry::Islands<Racer> both{this, "both"};
};

}  // namespace

int main(int argc, char** argv) {
  const std::string_view sanitizer = argc == 2 ? argv[1] : "";
  int result = std::numeric_limits<int>::max();
  if (sanitizer == "address") {
    std::vector<int> numbers(1);
    const int* stale = numbers.data();
    numbers.resize(100);
    result = *stale;
  } else if (sanitizer == "undefined") {
    result += argc;
  } else if (sanitizer == "thread") {
    // The race is between two islands, to show that what a model does on CAF's threads is seen.
    skerry::Simulation sim{{.threads = 2}};
    sim.create<Racers>("racers");
    sim.run();
  }
  std::printf("survived with %d\n", result);
}
