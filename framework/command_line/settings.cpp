#include "settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/text.hpp>

#include "results/path_family.hpp"
#include "run_options.hpp"
#include "standard_streams.hpp"

namespace skerry::detail {
namespace {

// A short line may stand for thousands of values. The scenarios cannot be counted yet, because a
// later source may replace some of the sweeps.
constexpr std::ptrdiff_t mostSweeps = 100;

// For a path that the model lacks, and that ends in the name of an option.
std::string adviceOnOption(const Invocation& call, const std::string& path) {
  const std::string name = path.substr(path.rfind('.') + 1);
  if (name != "sweep" && std::ranges::count(runOptions(), name, &RunOption::name) == 0) return {};
  if (std::ranges::any_of(call.sweeps, [&](const auto& one) { return one.sweep.path == path; })) {
    const bool isRandom = name == "seed" || name == "replication";
    return fmt::format("\n  --{} is an option, and only parameters can be swept{}", name,
                       isRandom ? "; --replications varies the random numbers" : "");
  }
  if (!call.origins.contains(path)) return fmt::format("\n  for the option, write --{}", name);
  return fmt::format("\n  for the option, write {} = ... above the first [section]", name);
}

// For a refused value, if its sweep has no other and may have been meant as a range, such as 1-4.
std::string adviceOnRange(const Invocation& call, const std::string& path) {
  const bool isLone = std::ranges::any_of(call.sweeps, [&](const SweepSetting& one) {
    return one.sweep.path == path && one.sweep.values.size() == 1;
  });
  return isLone ? "\n  a sweep takes a list such as 1,2,4, or a range such as 1..4" : "";
}

}  // namespace

void addSweep(std::vector<Setting>& settings, std::string_view text, std::string origin) {
  const auto isSweep = [](const Setting& setting) { return !setting.swept.empty(); };
  if (std::ranges::count_if(settings, isSweep) == mostSweeps)
    throw Error{fmt::format("there are more than {} sweeps", mostSweeps)};
  auto [path, values] = Sweep::parse(text);
  settings.push_back({std::move(path), std::string{text}, std::move(origin), std::move(values)});
}

void applySettings(Invocation& call, std::span<const Setting> settings) {
  auto& parameters = call.options.parameters;
  for (const Setting& setting : settings) {
    std::erase_if(call.sweeps,
                  [&](const auto& one) { return covers(setting.path, one.sweep.path); });
    if (setting.path.find('*') == std::string::npos) continue;
    const auto isCovered = [&](const auto& entry) { return covers(setting.path, entry.first); };
    std::erase_if(parameters, isCovered);
    std::erase_if(call.origins, isCovered);
  }
  const auto noteOrigin = [&call](const Setting& setting) {
    call.origins.erase(setting.path);
    if (!setting.origin.empty()) call.origins[setting.path] = setting.origin;
  };
  for (const Setting& setting : settings) {
    if (!setting.swept.empty()) continue;
    parameters[setting.path] = setting.value;
    noteOrigin(setting);
  }
  for (const Setting& setting : settings) {
    if (setting.swept.empty()) continue;
    parameters.erase(setting.path);
    std::erase_if(call.sweeps, [&](const auto& one) { return one.sweep.path == setting.path; });
    call.sweeps.push_back({{setting.path, setting.swept}, setting.value});
    noteOrigin(setting);
  }
}

std::string withOrigin(const Invocation& call, const std::string& path, std::string_view problem) {
  const auto origin = call.origins.find(path);
  if (origin == call.origins.end()) return std::string{problem};
  return fmt::format("{}: {}", origin->second, problem);
}

std::string withOrigin(const Invocation& call, const OptionError& fault) {
  // An error about a value starts with the parameter's path, and one about a path quotes it. An
  // index sorts after a *, so the last setting that fits is the one that the parameter took.
  constexpr std::string_view aboutValue = "cannot set ";
  const std::string_view text = fault.what();
  const auto isCause = [text, aboutValue](std::string_view path) {
    if (!text.starts_with(aboutValue)) return text.find(inQuotes(path)) != std::string_view::npos;
    return covers(path, text.substr(aboutValue.size(), text.find(": ") - aboutValue.size()));
  };
  std::string cause;
  for (const auto& [path, value] : call.options.parameters) {
    if (isCause(path)) cause = path;
  }
  for (const SweepSetting& setting : call.sweeps) {
    if (isCause(setting.sweep.path)) cause = std::max(cause, setting.sweep.path);
  }
  std::string message = withOrigin(call, cause, text);
  if (text.starts_with("there is no parameter")) message += adviceOnOption(call, cause);
  if (text.starts_with(aboutValue)) message += adviceOnRange(call, cause);
  return message;
}

void complainOfUnused(std::string_view program, const Invocation& call,
                      std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const auto problem = fmt::format(
        "the setting for {} had no effect: the model never had such a parameter", inQuotes(path));
    complain(program, withOrigin(call, path, problem));
  }
}

}  // namespace skerry::detail
