#include "repeat_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "run_options.hpp"

namespace skerry::detail {
namespace {

void addOption(std::string& command, std::string_view name, std::string_view value) {
  command += fmt::format(" --{}{}{}", name, value.starts_with('-') ? '=' : ' ', shellWord(value));
}

}  // namespace

std::string shellWord(std::string_view text) {
  const auto isPlain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           std::string_view{"0123456789_-+.,/:=%@"}.find(letter) != std::string_view::npos;
  };
  if (!text.empty() && !text.starts_with('=') && std::ranges::all_of(text, isPlain))
    return std::string{text};
  return "'" + boost::replace_all_copy(std::string{text}, "'", "'\\''") + "'";
}

std::string commandOf(const ModelProgram& program, const Invocation& call) {
  std::string command = shellWord(call.programPath);
  const Invocation defaults{.options = program.options, .until = program.until};
  for (const RunOption& option : runOptions()) {
    if (option.scope != RunOption::Scope::results) continue;
    const std::string value = option.show(call);
    if (option.name == "seed" || value != option.show(defaults))
      addOption(command, option.name, value);
  }
  if (const auto& input = call.replay.empty() ? call.record : call.replay; !input.empty())
    addOption(command, "replay", input);
  // All of them, since a setting with [*] would replace defaults that were not named again.
  for (const auto& [path, value] : call.options.parameters)
    addOption(command, "set", path + '=' + value.text());
  if (call.replications) addOption(command, "replications", std::to_string(*call.replications));
  for (const Precision& precision : call.precision)
    addOption(command, "precision", precision.toString());
  for (const SweepSetting& sweep : call.sweeps) addOption(command, "sweep", sweep.text);
  return command;
}

std::string commandOf(const ModelProgram& program, const Invocation& call,
                      const ExperimentRun& run) {
  return commandOf(program, {.programPath = call.programPath,
                             .options = experimentOf(call).optionsOf(run.scenario, run.replication),
                             .until = call.until,
                             .warmUp = call.warmUp});
}

}  // namespace skerry::detail
