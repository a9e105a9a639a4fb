#include "study.hpp"

#include <fmt/core.h>
#include <spdlog/sinks/dist_sink.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "csv_cell.hpp"
#include "islands/cores.hpp"
#include "results/ties_names.hpp"

namespace skerry {
namespace detail {
namespace {

constexpr std::uint64_t mostForPrecision = 10'000;

void refuseEmpty(const Sweep& sweep) {
  if (sweep.values.empty()) {
    throw OptionError{fmt::format("the sweep of {} has no values", inQuotes(sweep.path))};
  }
}

void checkValues(const Sweep& sweep) {
  refuseEmpty(sweep);
  std::set<std::string_view> seen;
  for (const ParameterValue& value : sweep.values) {
    if (seen.insert(value.text()).second) continue;
    throw OptionError{
        fmt::format("the sweep of {} has {} twice; note that a comma always separates two values",
                    inQuotes(sweep.path), inQuotes(value.text()))};
  }
}

std::size_t countScenarios(const std::vector<Sweep>& sweeps) {
  long double product = 1;  // a hundred long sweeps would overflow a double
  std::set<std::string_view> paths;
  for (const Sweep& sweep : sweeps) {
    if (!paths.insert(sweep.path).second) {
      throw OptionError{fmt::format("{} is swept twice", inQuotes(sweep.path))};
    }
    checkValues(sweep);
    product *= static_cast<long double>(sweep.values.size());
  }
  if (product > Experiment::mostScenarios) {
    throw OptionError{fmt::format("the sweeps make {:.15g} scenarios, and the most is {}", product,
                                  Experiment::mostScenarios)};
  }
  return static_cast<std::size_t>(product);
}

std::uint64_t countReplications(const Experiment& experiment, std::size_t scenarios) {
  const std::uint64_t count =
      experiment.replications.value_or(experiment.precision.empty() ? 1 : mostForPrecision);
  if (count == 0) throw OptionError{"an experiment needs at least one replication"};
  if (count > Experiment::mostRuns / scenarios) {
    throw OptionError{fmt::format("{} replications of {} scenarios are more than {} runs", count,
                                  scenarios, Experiment::mostRuns)};
  }
  return count;
}

int countJobs(const Experiment& experiment) {
  const int cores = static_cast<int>(usableCores());
  const int jobs =
      experiment.jobs.value_or(std::max(1, cores / std::max(1, experiment.options.threads)));
  if (jobs < 1 || jobs > Experiment::mostJobs) {
    throw OptionError{
        fmt::format("jobs is {}, and must be from 1 to {}", jobs, Experiment::mostJobs)};
  }
  return jobs;
}

}  // namespace

Study::Study(Experiment plan, std::string modelName, std::function<void(Simulation&)> buildModel)
    : experiment{std::move(plan)},
      name{std::move(modelName)},
      build{std::move(buildModel)},
      course{experiment.options, experiment.warmUp, experiment.until},
      scenarios{countScenarios(experiment.sweeps)},
      replications{countReplications(experiment, scenarios)},
      jobs{countJobs(experiment)} {
  for (const Sweep& sweep : experiment.sweeps) experiment.options.parameters.erase(sweep.path);
  // A sink that serves a single run need not be thread-safe.
  if (auto& sink = experiment.options.logSink)
    sink = std::make_shared<spdlog::sinks::dist_sink_mt>(std::vector{sink});
  for (const Precision& precision : experiment.precision) {
    if (!(precision.halfWidth > 0)) {
      throw OptionError{fmt::format("the precision {} is not above 0", precision.toString())};
    }
  }
  if (experiment.earlierResults == EarlierResults::resume && experiment.out.empty()) {
    throw OptionError{"--resume needs --out, the folder of the earlier results"};
  }
}

Identity Study::identity() const {
  const Options& options = experiment.options;
  Identity all = identifyProgram();
  all.insert({{"the model's name", name},
              {"--seed", std::to_string(options.seed)},
              {"--replication", std::to_string(options.replication)},
              {"--ties", nameOf(options.ties)},
              {"--start", options.start.toString()},
              {"--zone", options.zone},
              {"--lookahead", options.lookahead.toString()},
              {"--until", course.end().toString()},
              {"--warm-up", course.warmUp().toString()}});
  for (const auto& [path, value] : options.parameters) all["--set " + path] = value.text();
  for (std::size_t i = 0; i < experiment.sweeps.size(); ++i) {
    const auto& [path, values] = experiment.sweeps[i];
    std::string& text = all[fmt::format("--sweep number {}", i + 1)] = path;
    for (const ParameterValue& value : values) {
      const bool isPlain = value.text().find_first_of(",\"") == std::string::npos;
      text += &value == values.data() ? '=' : ',';
      text += isPlain ? value.text() : inCsvQuotes(value.text());
    }
  }
  return all;
}

std::map<std::string, ParameterValue> parametersOf(const std::vector<Sweep>& sweeps,
                                                   std::size_t scenario) {
  std::map<std::string, ParameterValue> parameters;
  std::size_t rest = scenario;
  for (const Sweep& sweep : sweeps | std::views::reverse) {
    refuseEmpty(sweep);
    parameters[sweep.path] = sweep.values[rest % sweep.values.size()];
    rest /= sweep.values.size();
  }
  if (rest != 0) throw Error{fmt::format("the experiment has no scenario {}", scenario)};
  return parameters;
}

}  // namespace detail

Options Experiment::optionsOf(std::size_t scenario, std::uint64_t replication) const {
  Options own = options;
  own.replication = replication;
  auto swept = detail::parametersOf(sweeps, scenario);
  swept.merge(own.parameters);
  own.parameters = std::move(swept);
  return own;
}

}  // namespace skerry
