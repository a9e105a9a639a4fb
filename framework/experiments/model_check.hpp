#pragma once

#include "study.hpp"

namespace skerry::detail {

/// Builds the model with each swept value, without starting it. Throws `OptionError` for a path or
/// value that it cannot take, and for a precision of a statistic that it cannot have. Returns what
/// tells this model from others in the same program.
Identity checkModel(const Study& study);

/// Throws the `OptionError` for a wrong path that `start` would, and starts nothing.
void refuseUnknownSettings(Simulation& simulation);

}  // namespace skerry::detail
