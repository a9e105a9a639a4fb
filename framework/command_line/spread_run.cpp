#include "spread_run.hpp"

#include <fmt/core.h>

#include <skerry/detail/calendar.hpp>
#include <skerry/detail/hash.hpp>
#include <skerry/error.hpp>

#include "exit_status.hpp"
#include "launch/process_group.hpp"
#include "network/roles.hpp"
#include "run_options.hpp"
#include "run_watch.hpp"
#include "single_run.hpp"

namespace skerry::detail {
namespace {

// Hosts may have different editions of the time zone database.
std::uint64_t hashZoneRules(const Options& options) {
  constexpr int daysProbed = 50 * 365;
  const Calendar calendar{options.start, options.zone};
  std::uint64_t hash = 0;
  for (int day = 0; day < daysProbed; ++day) {
    hash = combineHash(hash, hashText(calendar.dateOf(std::chrono::days{day}).toString()));
  }
  return hash;
}

Identity settingsOf(const ModelProgram& program, const Invocation& call) {
  const Options& options = call.options;
  Identity settings{
      {"the model's name", program.name},
      {"the limit of nested sends", std::to_string(options.limits.nestedSends)},
      {"the limit of events at an instant", std::to_string(options.limits.eventsPerInstant)}};
  for (const RunOption& option : runOptions()) {
    if (option.scope != RunOption::Scope::process) {
      settings[fmt::format("--{}", option.name)] = option.show(call);
    }
  }
  for (const auto& [path, value] : options.parameters) {
    settings["the setting for " + path] = value.text();
  }
  if (call.launch.join) {
    settings["the checksum of the time zone's rules"] = std::to_string(hashZoneRules(options));
  }
  return settings;
}

int runWorker(const ModelProgram& program, const Invocation& call, ProcessGroup& group) {
  try {
    NetworkCluster& cluster = group.join();
    // Only the first process can stop all at one point, and print the results so far.
    const RunWatch watch{{.onSignal = [&cluster](int signal) { cluster.requestStop(signal); }}};
    serve(call.options, cluster, program.build);
    group.leave();
    return exit_status::finished;
  } catch (const OptionError& fault) {
    group.abandon(fault.what());
    return exit_status::wrongCall;
  } catch (const std::exception& fault) {
    group.abandon(fault.what());
    return exit_status::failed;
  }
}

}  // namespace

int runSpread(const ModelProgram& program, const Invocation& call, Place place,
              const ResultOutput& output) {
  ProgressLine progress;
  ProcessGroup group{{.launch = call.launch,
                      .place = place,
                      .settings = settingsOf(program, call),
                      .configTexts = call.configTexts,
                      .complain = [&](const std::string& message) {
                        const auto erased = progress.erase();
                        complain(program.name, message);
                      }}};
  if (place.rank != 0) return runWorker(program, call, group);
  const int status = runOnce(program, call, output, progress, &group.join());
  group.leave();
  return status;
}

}  // namespace skerry::detail
