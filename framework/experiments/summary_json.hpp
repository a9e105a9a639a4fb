#pragma once

#include "findings.hpp"

namespace skerry::detail {

/// summary.json: one object on one line. It has a wall time only if it is given one.
std::string summaryJson(const Study& study, const Findings& findings,
                        std::optional<Seconds> wall = {});

}  // namespace skerry::detail
