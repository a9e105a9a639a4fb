#pragma once

#include <concepts>
#include <functional>
#include <skerry/simulation.hpp>
#include <string>
#include <variant>

namespace skerry {

/// Where a run ends: after a span of model time, or at a date.
using Until = std::variant<Time, Date>;

namespace detail {

/// A model program, without the type of its model.
struct ModelProgram {
  std::string name;
  Options options;
  Until until;
  /// Creates the model in an empty simulation.
  std::function<void(Simulation&)> build;
};

int runProgram(const ModelProgram& program, int argc, const char* const* argv);

}  // namespace detail

/// The whole of a model's `main`: reads the command line, runs `Model(parent, name, args...)` and
/// prints the results. `options` and `until` are defaults, which the command line overrides.
/// The model gets `args` as lvalues, so that it can be built more than once.
/// Returns the exit status: 0 for a finished run, 1 for a failed one, 2 for a wrong call, and 128
/// plus the signal's number for an interrupted one.
template <class Model, class... Args>
int runMain(int argc, const char* const* argv, const std::string& name, const Options& options = {},
            const Until& until = Time::infinity(), Args&&... args) {
  const auto build = [&](Simulation& simulation) { simulation.create<Model>(name, args...); };
  return detail::runProgram({name, options, until, build}, argc, argv);
}

/// The same with the usual options, as in `runMain<Shop>(argc, argv, "shop", 8h)`.
template <class Model, std::convertible_to<Until> End>
int runMain(int argc, const char* const* argv, const std::string& name, const End& until) {
  return runMain<Model>(argc, argv, name, Options{}, until);
}

}  // namespace skerry
