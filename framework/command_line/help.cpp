#include "help.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <skerry/error.hpp>

#include "columns.hpp"
#include "run_options.hpp"

namespace skerry::detail {
namespace {

std::string describeOptions(const Invocation& call) {
  std::vector<Row> rows;
  for (const RunOption& option : runOptions()) {
    const std::string value = option.show(call);
    rows.push_back({fmt::format("  --{} {}", option.name, option.placeholder),
                    value.empty() ? std::string{option.description}
                                  : fmt::format("{} [{}]", option.description, value)});
  }
  rows.push_back({"  --set PATH=VALUE", "Set a parameter; may be repeated"});
  rows.push_back(
      {"  --sweep PATH=VALUES", "Run with each of A,B,C or FIRST..LAST:STEP; may be repeated"});
  rows.push_back({"  --config FILE", "Read options and parameters from lines of NAME = VALUE"});
  rows.push_back({"  --make-credentials FILE", "Make the credentials for runs on several hosts"});
  rows.push_back({"  --version", "Print the version of Skerry"});
  rows.push_back({"  -h, --help", "Print this help"});
  return "Options:\n" + inColumns(rows, 2);
}

std::string describeParameters(const ModelProgram& program, Options options) {
  options.logLevel = spdlog::level::off;
  std::vector<Row> rows;
  try {
    Simulation simulation{options};
    program.build(simulation);
    for (const auto& [path, value, description] : simulation.parameters()) {
      rows.push_back({"  " + path, value.empty() ? "\"\"" : value, description});
    }
  } catch (const Error& fault) {
    return fmt::format("The parameters are not listed, because the model cannot be built: {}\n",
                       fault.what());
  }
  return rows.empty() ? "The model has no parameters.\n" : "Parameters:\n" + inColumns(rows, 3);
}

}  // namespace

std::string helpText(const ModelProgram& program, const Invocation& call) {
  return fmt::format("Usage: {} [OPTION...]\n\n{}\n{}",
                     std::filesystem::path{call.programPath}.filename().string(),
                     describeOptions(call), describeParameters(program, call.options));
}

}  // namespace skerry::detail
