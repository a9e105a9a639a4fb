#pragma once

#include <skerry/detail/bucket.hpp>
#include <skerry/detail/occurrence.hpp>
#include <vector>

namespace skerry::detail {

/// Many entries of one instant, which no split by time can order. Those that come in order are
/// neither sorted nor copied.
class Crowd {
public:
  Crowd(TieOrder order, ChunkStock& stock) : order_{order}, stock_{&stock} {}

  [[nodiscard]] std::size_t size() const { return line_.size() - served_ + heap_.size(); }

  /// Knowing that they are in order saves a look at each of them.
  void add(Bucket newcomers, bool surelyInOrder);
  /// Fills `out`, which is no longer than `size()`, with the first entries.
  void takeFirst(std::span<QueueEntry> out);

private:
  struct Keyed {
    TieOrder::Key key;
    QueueEntry entry;
  };

  [[nodiscard]] bool isInOrder(const Bucket& entries) const;
  Bucket sorted(Bucket entries);

  TieOrder order_;
  ChunkStock* stock_;
  Bucket line_;              // in order
  std::size_t served_ = 0;   // of the line's first chunk
  std::vector<Keyed> heap_;  // those that belong inside the line
};

}  // namespace skerry::detail
