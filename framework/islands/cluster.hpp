#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace skerry::detail {

/// The processes of one run, as the engine sees them. Rank 0 is the first.
class Cluster {
public:
  using Bytes = std::vector<std::byte>;

  Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  virtual ~Cluster() = default;

  [[nodiscard]] virtual std::size_t rank() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// How many of the processes, this one included, share this host's cores.
  [[nodiscard]] virtual std::size_t sizeOnThisHost() const = 0;
  /// For people, as in "process 2 (pid 4711 on alpha)".
  [[nodiscard]] virtual std::string nameOf(std::size_t rank) const = 0;

  /// Sends `out[r]`, of any size, to each other rank `r`, and waits for what each sends in its
  /// corresponding call. The entry for this rank is empty in both. Any thread may call it, one at a
  /// time. Once a process is lost it throws an `Error` that names it.
  virtual std::vector<Bytes> exchange(std::vector<Bytes> out) = 0;
};

}  // namespace skerry::detail
