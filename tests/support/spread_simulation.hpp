#pragma once

// Runs one model on threads, and on "processes" that are threads of the test too.

#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <skerry/error.hpp>
#include <thread>

#include "network/roles.hpp"

namespace skerry::test {

struct Layout {
  int threads = 1;
  std::size_t processes = 1;
  /// Asks the model to place each island on a scheduler actor of its own.
  bool actorEach = false;

  [[nodiscard]] std::string name() const {
    return fmt::format("threads{}processes{}{}", threads, processes, actorEach ? "actorEach" : "");
  }
  friend std::ostream& operator<<(std::ostream& out, const Layout& layout) {
    return out << layout.name();
  }
};

inline constexpr std::array layouts{Layout{},           Layout{2},          Layout{5},
                                    Layout{1, 1, true}, Layout{2, 1, true}, Layout{1, 2},
                                    Layout{2, 3},       Layout{1, 3, true}};

/// One process's end of a cluster whose connections are queues in memory.
class MemoryCluster final : public detail::Cluster {
public:
  struct Network {
    std::size_t size;
    std::mutex mutex;
    std::condition_variable changed;
    std::map<std::pair<std::size_t, std::size_t>, std::deque<Bytes>> queues;  // from, to
  };

  MemoryCluster(Network& network, std::size_t rank) : network_{&network}, rank_{rank} {}

  [[nodiscard]] std::size_t rank() const override { return rank_; }
  [[nodiscard]] std::size_t size() const override { return network_->size; }
  [[nodiscard]] std::size_t sizeOnThisHost() const override { return size(); }
  [[nodiscard]] std::string nameOf(std::size_t rank) const override {
    return fmt::format("process {}", rank);
  }

  std::vector<Bytes> exchange(std::vector<Bytes> out) override {
    std::unique_lock lock{network_->mutex};
    for (std::size_t other = 0; other < size(); ++other) {
      network_->queues[{rank_, other}].push_back(std::move(out.at(other)));
    }
    network_->changed.notify_all();
    std::vector<Bytes> in;
    for (std::size_t other = 0; other < size(); ++other) {
      auto& queue = network_->queues[{other, rank_}];
      // Processes that fall out of step should fail the test, not hang it.
      if (!network_->changed.wait_for(lock, patience, [&] { return !queue.empty(); })) {
        throw Error{nameOf(other) + " is lost"};
      }
      in.push_back(std::move(queue.front()));
      queue.pop_front();
    }
    return in;
  }

private:
  static constexpr std::chrono::seconds patience{20};

  Network* network_;
  std::size_t rank_;
};

/// A simulation in a layout. Each process calls `construct` to make the top-level agents.
class SpreadSimulation {
public:
  using Construct = std::function<void(Simulation&)>;

  SpreadSimulation(const Layout& layout, Options options, const Construct& construct)
      : network_{layout.processes}, sim_{withThreads(std::move(options), layout.threads)} {
    for (std::size_t rank = 1; rank < layout.processes; ++rank) {
      others_.emplace_back([this, rank, construct, same = sim_.options()] {
        MemoryCluster cluster{network_, rank};
        EXPECT_NO_THROW(detail::serve(same, cluster, construct)) << cluster.nameOf(rank);
      });
    }
    detail::lead(sim_, first_);
    construct(sim_);
  }

  Simulation& operator*() { return sim_; }
  Simulation* operator->() { return &sim_; }

private:
  static Options withThreads(Options options, int threads) {
    options.threads = threads;
    return options;
  }

  MemoryCluster::Network network_;
  MemoryCluster first_{network_, 0};
  std::vector<std::jthread> others_;
  Simulation sim_;  // goes first, which ends the others
};

}  // namespace skerry::test
