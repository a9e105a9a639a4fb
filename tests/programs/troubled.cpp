// A model that never runs out of events, for the tests that need a process of its own.

#include <unistd.h>

#include <skerry/skerry.hpp>

using namespace skerry;
using namespace std::chrono_literals;

struct Troubled : Agent {
  using Agent::Agent;

  Parameter<std::string> trouble{this, "trouble", "none", "none, throw, hang, chatter or dice"};
  Parameter<std::string> note{this, "note", ""};
  Tally die{this, "die"};
  Counter ticks{this, "ticks"};
  EventTimeout tick{this, "tick", Cyclic{1s, 1s}, [this] { onTick(); }};

  void onTick() {
    ticks.add();
    if (ticks.count() == 1) logger().info("running");
    if (*trouble == "throw") throw std::runtime_error{"out of stock"};
    while (*trouble == "hang") pause();
    if (*trouble == "dice") followDie();
    if (*trouble == "chatter") {
      logger().info("chatter");
      usleep(10'000);
    }
  }

  // A one fails the run. A six all but stops it, if the environment says so.
  void followDie() {
    if (die.count() == 0) die.add(std::ceil(6 * random().uniform()));
    if (die.mean() == 1) throw std::runtime_error{"a one, " + *note};
    if (die.mean() == 6 && std::getenv("TROUBLED_STALL") != nullptr) {
      if (ticks.count() == 20) logger().warn("stalled");
      usleep(10'000);
    }
  }
};

int main(int argc, char** argv) { return runMain<Troubled>(argc, argv, "troubled"); }
