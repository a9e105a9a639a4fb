#pragma once

#include <skerry/experiment_results.hpp>
#include <string>

#include "invocation.hpp"

namespace skerry::detail {

/// `text` as one word for a POSIX shell.
std::string shellWord(std::string_view text);

/// The shell command that gives the results of `call` again. It spells out what configuration files
/// held, and leaves out all that changes no result, such as `--jobs` and `--out`.
std::string commandOf(const ModelProgram& program, const Invocation& call);

/// The same for one run of an experiment.
std::string commandOf(const ModelProgram& program, const Invocation& call,
                      const ExperimentRun& run);

}  // namespace skerry::detail
