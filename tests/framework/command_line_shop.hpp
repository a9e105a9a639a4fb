#pragma once

// A model with known figures, and a way to call its command line inside the test's process.

#include <gmock/gmock.h>

#include <skerry/skerry.hpp>

#include "support/program.hpp"

namespace skerry::command_line_test {

using namespace std::chrono_literals;

/// Counts its speed once.
struct Till : Agent {
  Till(Agent* parent, Name name) : Agent{parent, name} { served.add(*speed); }
  Parameter<int> speed{this, "speed", 1, "Customers a minute"};
  Counter served{this, "served"};
  OutPort<int> receipts{this, "receipts"};
  EventTimeout print{this, "print", Once{1h}, [this] { receipts.send(1); }};
};

/// At 1h, 2h and 3h it observes that number and sets the level to it.
struct Shop : Agent {
  Shop(Agent* parent, Name name) : Agent{parent, name} {
    for (int i = 0; i < *servers; ++i) tills.add();
    door.onSend([](int&) { return false; });
  }
  Parameter<int> servers{this, "servers", 2, "How many tills are open"};
  Parameter<std::string> motto{this, "motto", ""};
  Population<Till> tills{this, "tills"};
  OutPort<int> door{this, "door"};
  Tally wait{this, "wait"};
  Tally unused{this, "unused"};
  Level queue{this, "queue"};
  EventTimeout hourly{this, "hourly", Cyclic{1h, 1h}, [this] {
                        wait.add(now().in<Hours>());
                        queue.set(now().in<Hours>());
                        door.send(1);
                        if (now() == 3h) hourly.reset();
                      }};
};

/// Its two trips take one and three times `pace`.
struct Courier : Agent {
  Courier(Agent* parent, Name name) : Agent{parent, name} {
    trip.add(*pace);
    trip.add(*pace * 3);
  }
  Parameter<Time> pace{this, "pace", 5min};
  Histogram trip{this, "trip"};
  Tally never{this, "never"};
};

using Arguments = std::vector<std::string>;

inline std::vector<const char*> argvOf(const Arguments& arguments) {
  std::vector<const char*> argv{"program"};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  return argv;
}

/// `runMain<Model>(..., "shop", rest...)`, with its output.
template <class Model = Shop, class... Rest>
ProgramResult call(const Arguments& arguments, const Rest&... rest) {
  const auto argv = argvOf(arguments);
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = runMain<Model>(static_cast<int>(argv.size()), argv.data(), "shop", rest...);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

/// The options that the shop's simulation gets.
inline Options optionsFrom(const Arguments& arguments, const Options& defaults = {}) {
  const auto argv = argvOf(arguments);
  Options seen;
  const auto build = [&](Simulation& simulation) {
    seen = simulation.options();
    simulation.create<Shop>("shop");
  };
  testing::internal::CaptureStdout();
  const int status = detail::runProgram({"shop", defaults, Time::infinity(), build},
                                        static_cast<int>(argv.size()), argv.data());
  testing::internal::GetCapturedStdout();
  EXPECT_EQ(status, 0);
  return seen;
}

inline void expectWrongCall(const Arguments& arguments, const std::string& message) {
  const auto result = call(arguments);
  EXPECT_EQ(result.status, 2) << message;
  EXPECT_EQ(result.out, "") << message;
  EXPECT_THAT(result.err, testing::HasSubstr(message));
}

}  // namespace skerry::command_line_test
