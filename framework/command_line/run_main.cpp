#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <skerry/error.hpp>
#include <skerry/run_main.hpp>

#include "arguments.hpp"
#include "exit_status.hpp"
#include "help.hpp"
#include "many_runs.hpp"
#include "network/credentials.hpp"
#include "settings.hpp"
#include "single_run.hpp"
#include "spread_run.hpp"
#include "standard_streams.hpp"

namespace skerry::detail {
namespace {

int run(const ModelProgram& program, const Invocation& call, const ResultOutput& output) {
  // A file that outgrows its limit is then an error with a message, like a full disk.
  if (!call.out.empty() || !call.trace.empty()) std::signal(SIGXFSZ, SIG_IGN);
  if (call.isExperiment()) return runMany(program, call, output);
  const Place place = placeOf(call.launch);
  if (place.size == 1) {
    ProgressLine progress;
    return runOnce(program, call, output, progress);
  }
  const int status = runSpread(program, call, place, output);
  // What follows runMain in main is for the process that the user started.
  if (call.launch.handover) std::exit(status);
  return status;
}

int perform(const ModelProgram& program, const Invocation& call) {
  const ResultOutput output{/*exclusive=*/call.json};
  switch (call.action) {
    case Invocation::Action::run:
      return run(program, call, output);
    case Invocation::Action::makeCredentials:
      writeNewCredentials(call.newCredentials);
      break;
    case Invocation::Action::help:
      output.write(helpText(program, call));
      break;
    case Invocation::Action::version:
      output.write(fmt::format("{} (Skerry {})\n", program.name, SKERRY_VERSION));
      break;
  }
  return exit_status::finished;
}

}  // namespace

int runProgram(const ModelProgram& program, int argc, const char* const* argv) {
  Invocation call;
  try {
    call = readArguments(program, argc, argv);
    return perform(program, call);
  } catch (const OptionError& fault) {
    complain(program.name, withOrigin(call, fault));
    return exit_status::wrongCall;
  } catch (const std::exception& fault) {
    complain(program.name, fault.what());
    return exit_status::failed;
  }
}

}  // namespace skerry::detail
