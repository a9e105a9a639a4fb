#include "model_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <skerry/detail/hash.hpp>
#include <skerry/detail/parameter_settings.hpp>
#include <skerry/detail/suggestion.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "results/path_family.hpp"
#include "simulation/engine.hpp"

namespace skerry::detail {
namespace {

// The scenario in which every sweep has its value number `step`, or else its last.
std::size_t diagonalScenario(const std::vector<Sweep>& sweeps, std::size_t step) {
  std::size_t scenario = 0;
  for (const Sweep& sweep : sweeps) {
    scenario = (scenario * sweep.values.size()) + std::min(step, sweep.values.size() - 1);
  }
  return scenario;
}

struct ModelSurvey {
  void add(const Study& study, std::size_t scenario) {
    Options options = study.experiment.optionsOf(scenario, study.replicationOf(0));
    options.logLevel = spdlog::level::off;
    Simulation simulation{options};
    study.build(simulation);
    refuseUnknownSettings(simulation);
    const ParameterCatalog catalog = Engine::of(simulation).catalog();
    for (const auto& [path, parameter] : catalog.parameters) {
      hash = combineHash(combineHash(hash, hashText(path)), hashText(parameter.value));
    }
    for (const auto& statistic : simulation.results().statistics) {
      hash = combineHash(hash, hashText(statistic.first));
      families.insert(familyOf(statistic.first));
    }
    isBuilt = true;
  }

  void check(const std::string& path) const {
    // A member of a population may come later.
    if (!isBuilt || path.empty() || path.find('[') != std::string::npos || families.contains(path))
      return;
    throw OptionError{
        fmt::format("--precision: there is no statistic {}; {}", inQuotes(path),
                    suggestionFor(path, std::vector(families.begin(), families.end())))};
  }

  std::set<std::string> families;
  std::uint64_t hash = 0;
  bool isBuilt = false;
};

}  // namespace

void refuseUnknownSettings(Simulation& simulation) {
  Engine& engine = Engine::of(simulation);
  if (const auto* settings = engine.attachments.find<ParameterSettings>()) {
    if (const auto fault = settings->findUnknown(engine.catalog(), {}); !fault.empty())
      throw OptionError{fault};
  }
}

Identity checkModel(const Study& study) {
  const auto& sweeps = study.experiment.sweeps;
  std::size_t steps = 1;
  for (const Sweep& sweep : sweeps) steps = std::max(steps, sweep.values.size());
  ModelSurvey survey;
  for (std::size_t step = 0; step < steps; ++step) {
    try {
      survey.add(study, diagonalScenario(sweeps, step));
    } catch (const OptionError&) {
      throw;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): its runs will report it
    }
  }
  for (const Precision& precision : study.experiment.precision) survey.check(precision.statistic);
  return {{"the checksum of the model's parameters and statistics",
           fmt::format("{:016x}", survey.hash)}};
}

}  // namespace skerry::detail
