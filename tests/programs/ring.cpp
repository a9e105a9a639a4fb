// Islands that pass tokens at random, for the tests of runs in several processes. Node i is in
// process i % P. `ring time-exchanges P` measures the network alone.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <skerry/skerry.hpp>
#include <thread>

#include "launch/process_group.hpp"

using namespace skerry;
using namespace std::chrono_literals;

struct Token {
  std::string label;
};

// One node spends wall time in its first action.
struct Nap {
  std::size_t node;
  Time length;
};

struct Node : Agent {
  Node(Agent* parent, const Name& name, Addresses<Token> all, std::string text, Nap wanted)
      : Agent{parent, name}, peers{all}, label{std::move(text)}, nap{wanted} {
    in.onReceive([this](Token& token) {
      letters.add(token.label.size());
      pass(token);
    });
  }

  void begin() {
    logger().info("node {} runs in pid {};", index(), getpid());
    if (index() == nap.node) {
      std::this_thread::sleep_for(std::chrono::nanoseconds{nap.length.nanoseconds()});
    }
    pass({label});
  }

  void pass(const Token& token) {
    const Time delay = Time{1s} + random().exponential(Time{1s});
    delays.add(delay);
    send(peers[random().uniformInt(0U, peers.size() - 1)], token, delay);
  }

  Addresses<Token> peers;
  std::string label;
  Nap nap;
  InPort<Token> in{this, "in"};
  Counter letters{this, "letters"};
  Tally delays{this, "delays"};
  EventTimeout first{this, "first", Once{0s}, [this] { begin(); }};
};

struct Ring : Agent {
  Ring(Agent* parent, const Name& name) : Agent{parent, name} {
    nodes.create(*size, nodes.addresses(&Node::in), *label, Nap{*napper, *nap});
    for (std::size_t node = 0; node < *size; ++node) nodes[node].placeOn(node);
  }

  Parameter<std::size_t> size{this, "size", 6};
  Parameter<std::string> label{this, "label", "token"};
  Parameter<std::size_t> napper{this, "napper", 0};
  Parameter<Time> nap{this, "nap", Time{}};
  Islands<Node> nodes{this, "nodes"};
};

namespace {

void timeExchanges(std::size_t processes) {
  using namespace detail;
  using Clock = std::chrono::steady_clock;
  const LaunchOptions launch{.processes = processes, .handover = Handover::take()};
  ProcessGroup group{
      {.launch = launch, .place = placeOf(launch), .complain = [](const std::string& text) {
         fmt::print(stderr, "{}\n", text);
       }}};
  Cluster& cluster = group.join();
  for (const std::size_t bytes : {100, 300'000, 4'000'000}) {
    std::vector<std::chrono::duration<double, std::micro>> times(bytes < 1'000'000 ? 1000 : 100);
    for (auto& time : times) {
      std::vector<Cluster::Bytes> out(processes);
      for (std::size_t to = 0; to < processes; ++to)
        out[to].resize(to == cluster.rank() ? 0 : bytes);
      const auto begin = Clock::now();
      cluster.exchange(std::move(out));
      time = Clock::now() - begin;
    }
    std::ranges::sort(times);
    if (cluster.rank() != 0) continue;
    fmt::print("{} bytes each way: median {:.0f} µs\n", bytes, times[times.size() / 2].count());
  }
  group.leave();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3 && argv[1] == std::string_view{"time-exchanges"}) {
    timeExchanges(std::stoul(argv[2]));
    return 0;
  }
  return runMain<Ring>(argc, argv, "ring", {.lookahead = 1s}, 100s);
}
