// One workload for each feature, to show that none grows faster than its work. Each counts about
// one thing a second for each unit of its size.
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "skerry_bench/bench.hpp"

namespace bench {

struct Feature {
  std::function<void(const workload::Arguments&)> time;
  /// Makes its model, if it has one that any interface can run.
  std::function<std::unique_ptr<skerry::Agent>(skerry::Agent*, std::uint32_t size)> make{};
};
using Features = std::map<std::string_view, Feature>;

Features eventFeatures();
Features portFeatures();
Features structureFeatures();
Features libraryFeatures();
Features interfaceFeatures();
Features allFeatures();

/// Times a workload FEATURE@LAYOUT. Returns false for any other.
bool runInLayout(const workload::Arguments& args);
int runFeatureProgram(int argc, char** argv);

/// A member of a `Crowd`.
struct Counting : skerry::Agent {
  Counting(Agent* parent, const skerry::Name& name, std::uint64_t& total)
      : Agent{parent, name}, count{&total} {}

  skerry::Time gap() { return random().exponential(skerry::Seconds{1}); }

  std::uint64_t* count;
};

/// A model that has a size, and something to do `size` times a second.
struct Busy : skerry::Agent {
  Busy(Agent* parent, const skerry::Name& name, std::uint32_t units, double share = 1)
      : Agent{parent, name},
        size{units},
        pace{this, "pace", skerry::perSecond(units * share), [this] { act(); }} {}

  virtual void act() = 0;
  std::uint32_t anyIndex() { return random().uniformInt(0U, size - 1); }

  std::uint32_t size;
  std::uint64_t count = 0;
  skerry::EventRate pace;
};

/// A `Model` of `size` parts, beside a connection that comes or goes `size` times a second.
template <class Model>
struct Restless : Model {
  Restless(skerry::Agent* parent, const skerry::Name& name, std::uint32_t units)
      : Model{parent, name, units},
        flip{this, "flip", skerry::perSecond(units), [this] {
               plug.connectionCount() == 0 ? connect(plug, socket)
                                           : skerry::disconnect(plug, socket);
             }} {}

  skerry::OutPort<int> plug{this, "plug"};
  skerry::InPort<int> socket{this, "socket"};
  skerry::EventRate flip;
};

template <class Model>
Feature timed() {
  return {[](const workload::Arguments& args) { measure<Model>(args); },
          [](skerry::Agent* parent, std::uint32_t size) {
            return std::make_unique<Model>(parent, "model", size);
          }};
}

}  // namespace bench
