// `phold` with each agent an island: `islands` on one thread, `threads2` on two, and `processes1`
// and `processes2` as a model program on that many processes.
#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "bench.hpp"

namespace bench {
namespace {

using namespace skerry;

// `phold`, with each agent an island. Every event is an arrival, so the simulation counts them.
struct IslandPhold : Agent {
  static constexpr Time lookahead = std::chrono::milliseconds{100};

  struct Token {};

  struct Node : Agent {
    Node(Agent* parent, const Name& name, Addresses<Token> all) : Agent{parent, name}, peers{all} {
      in.onReceive([this](Token& token) {
        const auto to = peers[stream.pholdTarget(static_cast<std::uint32_t>(index()),
                                                 static_cast<std::uint32_t>(peers.size()))];
        send(to, token, Seconds{stream.pholdDelay()});
      });
    }
    void onStartup() override { send(in.address(), {}, Seconds{stream.pholdDelay()}); }

    workload::Random stream{index()};
    Addresses<Token> peers;
    InPort<Token> in{this, "in"};
  };

  IslandPhold(Agent* parent, const Name& name, std::uint32_t size)
      : Agent{parent, name}, agents{this, "agents", size} {
    nodes.create(*agents, nodes.addresses(&Node::in));
  }

  Parameter<std::uint32_t> agents;
  Islands<Node> nodes{this, "nodes"};
};

double figureOf(const std::string& json, const std::string& key) {
  const auto at = json.find('"' + key + "\":");
  if (at == std::string::npos) throw Error{"the model program gave no result"};
  return std::stod(json.substr(at + key.size() + 3));
}

void measureProcesses(const workload::Arguments& args, int processes) {
  setenv("SKERRY_BENCH", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
  const auto command =
      fmt::format(R"(exec "$SKERRY_BENCH" --json --processes {} --until {}s --set model.agents={})",
                  processes, args.until, args.agents);
  std::string json(4096, '\0');
  {
    // NOLINTNEXTLINE(bugprone-command-processor): the command holds only our own numbers
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output{popen(command.c_str(), "r"),
                                                                 pclose};
    json.resize(output ? std::fread(json.data(), 1, json.size(), output.get()) : 0);
  }
  rusage largest{};  // of the processes
  getrusage(RUSAGE_CHILDREN, &largest);
  workload::report("skerry", args, static_cast<std::uint64_t>(figureOf(json, "events")),
                   figureOf(json, "wallSeconds"),
                   {{"process_mb", static_cast<double>(largest.ru_maxrss) / 1024}});
}

}  // namespace

bool runIslands(const workload::Arguments& args) {
  if (args.isOneOf({"islands", "threads2"})) {
    measure<IslandPhold>(
        args, {.lookahead = IslandPhold::lookahead, .threads = args.name == "islands" ? 1 : 2});
  } else if (args.isOneOf({"processes1", "processes2"})) {
    measureProcesses(args, args.name == "processes1" ? 1 : 2);
  } else {
    return false;
  }
  return true;
}

int runPholdProgram(int argc, char** argv) {
  return runMain<IslandPhold>(argc, argv, "model", {.lookahead = IslandPhold::lookahead},
                              Seconds{1}, 1000U);
}

}  // namespace bench
