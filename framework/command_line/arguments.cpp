#include "arguments.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <skerry/detail/suggestion.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <skerry/recording.hpp>

#include "config_file.hpp"
#include "run_options.hpp"
#include "settings.hpp"

namespace skerry::detail {
namespace {

std::string spelling(const RunOption& option) { return fmt::format("--{}", option.name); }

// CLI11 only splits the arguments. Its own conversions would wrap a negative seed, and read 010
// as 8.
void declareOptions(CLI::App& app) {
  const auto declareValue = [&app](const std::string& name) {
    app.add_option(name)->type_name("value")->take_all();
  };
  app.set_help_flag();
  app.allow_extras();
  for (const RunOption& option : runOptions()) {
    if (option.placeholder.empty()) {
      app.add_flag(spelling(option));
    } else if (option.placeholder.starts_with('[')) {
      app.add_option(spelling(option))->expected(0, 1)->take_last();
    } else {
      declareValue(spelling(option));
    }
  }
  declareValue("--set");
  declareValue("--sweep");
  declareValue("--config");
  declareValue("--make-credentials");
  app.add_flag("-h,--help");
  app.add_flag("--version");
}

[[noreturn]] void refuseUnknown(const CLI::App& app, std::string_view argument) {
  if (!argument.starts_with('-')) {
    throw OptionError{fmt::format("{} belongs to no option; {}", inQuotes(argument),
                                  argument.find('=') != std::string_view::npos
                                      ? "each setting needs its own --set"
                                      : "an option takes one value, in quotes if it has spaces")};
  }
  const auto name = argument.substr(0, argument.find('='));
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  throw OptionError{fmt::format("there is no option {}; {} (--help lists them all)", inQuotes(name),
                                suggestionFor(name, names))};
}

Setting parseSetting(std::string_view text) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw OptionError{fmt::format("--set: {} has no value; write PATH=VALUE", inQuotes(text))};
  }
  return {.path = std::string{trimmed(text.substr(0, equals))},
          .value = std::string{text.substr(equals + 1)}};
}

}  // namespace

Invocation readArguments(const ModelProgram& program, int argc, const char* const* argv) {
  CLI::App app{"", program.name};
  declareOptions(app);
  try {
    if (argc > 0) app.parse(argc, argv);
  } catch (const CLI::ParseError& fault) {
    throw OptionError{fault.what()};
  }
  if (const auto unknown = app.remaining(); !unknown.empty()) refuseUnknown(app, unknown.front());

  Invocation call{.programPath = argc > 0 ? argv[0] : program.name,
                  .options = program.options,
                  .until = program.until};
  for (const std::string& file : app["--replay"]->results()) {
    call.options = InputReplay::optionsOf(file, call.options);
    call.until = Time::infinity();
  }
  const auto& handover = call.launch.handover = Handover::take();
  for (const std::string& file : handover ? handover->configFiles : app["--config"]->results()) {
    applyConfigFile(call, file);
  }
  if (!call.replay.empty()) {
    throw OptionError{
        "a configuration file cannot set replay, since a recording brings its own settings; give "
        "--replay on the command line"};
  }
  for (const RunOption& option : runOptions()) {
    try {
      for (const std::string& text : app[spelling(option)]->results()) option.read(call, text);
    } catch (const Error& fault) {
      throw OptionError{fmt::format("{}: {}", spelling(option), fault.what())};
    }
  }
  std::vector<Setting> settings;
  for (const std::string& text : app["--set"]->results()) settings.push_back(parseSetting(text));
  try {
    for (const std::string& text : app["--sweep"]->results()) addSweep(settings, text);
  } catch (const Error& fault) {
    throw OptionError{fmt::format("--sweep: {}", fault.what())};
  }
  applySettings(call, settings);

  for (const std::string& file : app["--make-credentials"]->results()) {
    call.action = Invocation::Action::makeCredentials;
    call.newCredentials = file;
  }
  if (app.count("--version") > 0) call.action = Invocation::Action::version;
  if (app.count("--help") > 0) call.action = Invocation::Action::help;
  return call;
}

}  // namespace skerry::detail
