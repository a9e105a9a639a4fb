#pragma once

// An agent that writes down what reaches it, and when.

#include <gtest/gtest.h>

#include <skerry/skerry.hpp>

namespace skerry::test {

using namespace std::chrono_literals;

using Lines = std::vector<std::string>;

struct Door : Agent {
  Door(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](int number) {
      lines.push_back(fmt::format("{} at {}", number, now()));
      if (number < 0) finish();
      if (number > 100) echo.create(random().exponential(1s));
    });
  }
  InPort<int> in{this, "in"};
  DynamicEvent<> echo{this, "echo", [this] { lines.push_back(fmt::format("echo at {}", now())); }};
  EventTimeout tick{this, "tick", Cyclic{10s, 10s},
                    [this] { lines.push_back(fmt::format("tick at {}", now())); }};
  Lines lines;
};

inline void inject(const Injector<int>& injector, int number) {
  ASSERT_EQ(injector.send(number), InputAdmission::accepted);
}

}  // namespace skerry::test
