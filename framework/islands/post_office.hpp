#pragma once

#include <boost/container/small_vector.hpp>
#include <skerry/detail/island_mail.hpp>
#include <span>
#include <vector>

#include "ranks.hpp"
#include "round_report.hpp"

namespace skerry::detail {

/// Moves batches between the scheduler actors. What two threads touch in turn lies in a few cache
/// lines at known addresses, which can all be fetched at once.
class PostOffice {
public:
  PostOffice(Ranks ranks, std::vector<std::uint32_t> firstActors);

  // For an actor at work, on its own thread:
  /// Queues the mail that waits for it.
  void takeIn(std::size_t actor, Scheduler& scheduler);
  /// Hands in what it has sent.
  void handIn(std::size_t actor, Scheduler& scheduler);

  // While none is at work:
  void prefetch(std::size_t actor) const { claimBytes(&desks_[actor], sizeof(Desk) - cacheLine); }
  /// Passes on what `actor` has handed in, and notes in `report` when the first of it is due.
  void forward(std::size_t actor, RoundReport& report);
  /// Exchanges batches and reports with the other processes, and merges theirs into `report`.
  void exchange(RoundReport& report);
  [[nodiscard]] bool hasMailFor(std::size_t actor) const { return !desks_[actor].in.empty(); }

  struct Counts {
    std::uint64_t betweenIslands = 0;
    std::uint64_t betweenActors = 0;
  };
  [[nodiscard]] Counts countsOf(std::size_t actor) const { return desks_[actor].counts; }

private:
  using Records = std::span<const std::byte>;
  struct Consignment {
    std::uint32_t actor;
    Records records;
  };
  struct Desk {
    alignas(cacheLine) boost::container::small_vector<Records, 2> in;
    alignas(cacheLine) boost::container::small_vector<Consignment, 3> out;
    Time earliest = Time::infinity();
    alignas(cacheLine) Counts counts;
  };

  [[nodiscard]] bool isHere(std::uint32_t actor) const {
    return actor - firstHere_ < desks_.size();
  }

  Ranks ranks_;
  std::vector<std::uint32_t> firstActors_;
  std::uint32_t firstHere_;
  std::vector<Desk> desks_;
  std::vector<ByteWriter> outgoing_;      // by process
  std::vector<Cluster::Bytes> incoming_;  // what the desks refer to
};

}  // namespace skerry::detail
