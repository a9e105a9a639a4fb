#include "batches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <skerry/error.hpp>
#include <utility>

namespace skerry::detail {
namespace {

// A process can be one exchange ahead, and then needs our batch to go on.
constexpr std::size_t mostBatches = 2;

}  // namespace

void BatchSplitter::put(Cluster::Bytes batch) {
  batch_ = std::move(batch);
  offset_ = 0;
}

Piece BatchSplitter::take() {
  const auto rest = std::span{batch_}.subspan(*offset_);
  const auto bytes = rest.first(std::min(rest.size(), largestPiece));
  *offset_ += bytes.size();
  if (offset_ == batch_.size()) offset_.reset();
  return {.batchSize = batch_.size(), .sent = bytes};
}

void BatchAssembler::put(Piece piece) {
  if (complete_.size() == mostBatches) throw Error{"a batch out of turn"};
  const std::uint64_t size = partial_.empty() ? piece.batchSize : partialSize_;
  const std::uint64_t due = std::min<std::uint64_t>(size - partial_.size(), largestPiece);
  if (piece.batchSize != size || piece.received.size() != due) {
    throw Error{fmt::format("{} bytes of a batch of {}, where {} of {} were due",
                            piece.received.size(), piece.batchSize, due, size)};
  }
  if (size <= largestPiece) {
    complete_.push_back(std::move(piece.received));
    return;
  }
  if (partial_.empty()) begin(size);
  partial_.insert(partial_.end(), piece.received.begin(), piece.received.end());
  if (partial_.size() == size) complete_.push_back(std::exchange(partial_, {}));
}

Cluster::Bytes BatchAssembler::take() {
  Cluster::Bytes batch = std::move(complete_.front());
  complete_.pop_front();
  return batch;
}

void BatchAssembler::begin(std::uint64_t size) {
  try {
    partial_.reserve(size);
  } catch (const std::exception&) {
    throw Error{fmt::format("a batch of {} bytes, for which there is no memory", size)};
  }
  partialSize_ = size;
}

}  // namespace skerry::detail
