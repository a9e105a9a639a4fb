// Runs this benchmark again as a model program, which is how it can have several processes.
#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "bench.hpp"

namespace bench {
namespace {

double figureOf(const std::string& json, const std::string& key) {
  const auto at = json.find('"' + key + "\":");
  if (at == std::string::npos) throw skerry::Error{"the model program gave no result"};
  return std::stod(json.substr(at + key.size() + 3));
}

}  // namespace

void measureProgram(const workload::Arguments& args, std::string_view options) {
  setenv("SKERRY_BENCH", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
  const auto command =
      fmt::format(R"(exec "$SKERRY_BENCH" --json --until {}s --set model.agents={} {})", args.until,
                  args.agents, options);
  // NOLINTNEXTLINE(bugprone-command-processor): the command holds only our own words and numbers
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output{popen(command.c_str(), "r"), pclose};
  std::string json(4096, '\0');
  json.resize(output ? std::fread(json.data(), 1, json.size(), output.get()) : 0);
  while (output && std::fgetc(output.get()) != EOF) {
  }
  output.reset();
  rusage largest{};  // of the processes
  getrusage(RUSAGE_CHILDREN, &largest);
  workload::report("skerry", args, static_cast<std::uint64_t>(figureOf(json, "events")),
                   figureOf(json, "wallSeconds"),
                   {{"process_mb", static_cast<double>(largest.ru_maxrss) / 1024}});
}

}  // namespace bench
