#pragma once

#include <skerry/detail/codec.hpp>
#include <vector>

#include "cluster.hpp"

namespace skerry::detail {

/// The processes of a run, which may be just this one. Every process makes the same calls in the
/// same order.
class Ranks {
public:
  Ranks() = default;
  explicit Ranks(Cluster& cluster) : cluster_{&cluster} {}

  [[nodiscard]] std::size_t mine() const { return cluster_ != nullptr ? cluster_->rank() : 0; }
  [[nodiscard]] std::size_t size() const { return cluster_ != nullptr ? cluster_->size() : 1; }
  [[nodiscard]] std::size_t sizeOnThisHost() const {
    return cluster_ != nullptr ? cluster_->sizeOnThisHost() : 1;
  }
  /// Only if there are several.
  [[nodiscard]] Cluster& cluster() const { return *cluster_; }

  /// The value that each process gives, by rank.
  template <class T>
  std::vector<T> share(T value) const {
    return exchange(std::move(value), size());
  }
  /// The same in the first process. The others get only their own.
  template <class T>
  std::vector<T> gather(T value) const {
    return exchange(std::move(value), 1);
  }

private:
  template <class T>
  std::vector<T> exchange(T value, std::size_t receivers) const {
    std::vector<T> all;
    std::vector<Cluster::Bytes> in;
    if (size() > 1) {
      ByteWriter writer;
      encode(writer, value);
      std::vector<Cluster::Bytes> out(size());
      std::fill_n(out.begin(), receivers, writer.take());
      out[mine()] = {};
      in = cluster_->exchange(std::move(out));
    }
    for (std::size_t rank = 0; rank < size() && mine() < receivers; ++rank) {
      if (rank != mine()) all.push_back(decodeAll<T>(in[rank]));
    }
    all.insert(mine() < receivers ? all.begin() + static_cast<std::ptrdiff_t>(mine()) : all.end(),
               std::move(value));
    return all;
  }

  Cluster* cluster_ = nullptr;
};

}  // namespace skerry::detail
