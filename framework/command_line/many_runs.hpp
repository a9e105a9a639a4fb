#pragma once

#include "invocation.hpp"
#include "standard_streams.hpp"

namespace skerry::detail {

/// Runs the experiment that `call` asks for, prints its results and returns the exit status. Throws
/// if an option is at fault or the results cannot be written.
int runMany(const ModelProgram& program, const Invocation& call, const ResultOutput& output);

}  // namespace skerry::detail
