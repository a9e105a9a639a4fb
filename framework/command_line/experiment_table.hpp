#pragma once

#include <span>
#include <string>

#include "experiments/study.hpp"

namespace skerry::detail {

/// The results of an experiment for people: each statistic's interval in each scenario. `show` has
/// the texts of `--show`.
std::string toTable(const Study& study, const ExperimentResults& results, Seconds wall,
                    std::span<const std::string> show = {});

/// "shop.servers=2 shop.speed=1.5", in the order of the sweeps.
std::string scenarioLabel(const Study& study, std::size_t scenario);

}  // namespace skerry::detail
