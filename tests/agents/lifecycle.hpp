#pragma once

#include <gtest/gtest.h>

#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test {

/// A model with one `Box`, and the story of what its watched agents go through.
struct Lifecycle : testing::Test {
  Box& watched(Box& box) {
    box.atStartup = [this, &box] { story.push_back("start " + box.path()); };
    box.atDestroy = [this, &box] { story.push_back("destroy " + box.path()); };
    box.in.onReceive([this, &box](int) { story.push_back("message " + box.path()); });
    return box;
  }
  auto says(const char* text) {
    return [this, text] { story.emplace_back(text); };
  }
  /// Starts the model, and forgets the story so far.
  void begin() {
    sim.start();
    story.clear();
  }
  void destroySimulation() { sim = Simulation{}; }

  Story story;
  Simulation sim;
  Box& a = sim.create<Box>("a");
};

/// A member that tells when its agent is freed.
struct Mortal : Box {
  Mortal(Agent* parent, const Name& name, std::shared_ptr<int> held)
      : Box{parent, name}, token{std::move(held)} {}
  std::shared_ptr<int> token;
};

inline void fail() { throw std::domain_error{"broken"}; }

}  // namespace skerry::test
