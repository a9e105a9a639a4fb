#pragma once

#include <string>

#include "experiments/study.hpp"

namespace skerry::detail {

/// The results of an experiment for people: each statistic's interval in each scenario.
std::string toTable(const Study& study, const ExperimentResults& results, Seconds wall);

/// "shop.servers=2 shop.speed=1.5", in the order of the sweeps.
std::string scenarioLabel(const Study& study, std::size_t scenario);

}  // namespace skerry::detail
