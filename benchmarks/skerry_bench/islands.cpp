// `phold` with each agent an island: `islands` on one thread, `threads2` on two, and `processes1`
// and `processes2` as a model program on that many processes.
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

}  // namespace

bool runIslands(const workload::Arguments& args) {
  if (args.isOneOf({"islands", "threads2"})) {
    measure<IslandPhold>(
        args, {.lookahead = IslandPhold::lookahead, .threads = args.name == "islands" ? 1 : 2});
  } else if (args.isOneOf({"processes1", "processes2"})) {
    measureProgram(args, args.name == "processes1" ? "" : "--processes 2");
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
