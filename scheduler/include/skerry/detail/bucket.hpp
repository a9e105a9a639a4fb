#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <skerry/detail/occurrence.hpp>
#include <skerry/detail/pool.hpp>
#include <skerry/detail/prefetch.hpp>
#include <span>

namespace skerry::detail {

/// A piece of a bucket. It is aligned to its size, so a pointer into it tells when it is full.
struct alignas(1024) Chunk {
  static constexpr std::size_t capacity = 63;

  Chunk* next;         ///< the last chunk of a bucket points back to the first
  std::size_t before;  ///< how many entries the bucket had been given before this chunk
  std::array<QueueEntry, capacity> entries;
};
static_assert(sizeof(Chunk) == alignof(Chunk));

/// The chunks that no bucket uses.
class ChunkStock {
public:
  Chunk* take() {
    if (free_ == nullptr) return new (pool_.reserve(sizeof(Chunk), alignof(Chunk))) Chunk;
    return std::exchange(free_, free_->next);
  }
  void giveBack(Chunk* chunk) { chunk->next = std::exchange(free_, chunk); }

private:
  Chunk* free_ = nullptr;
  Pool pool_;
};

/// Queue entries in the order of their arrival, in the space of one pointer.
class Bucket {
public:
  [[nodiscard]] bool empty() const { return end_ == nullptr; }
  [[nodiscard]] std::size_t size() const {
    return empty() ? 0 : last()->before - last()->next->before + entriesOf(last()).size();
  }

  [[nodiscard]] bool hasRoom() const {
    return reinterpret_cast<std::uintptr_t>(end_) % sizeof(Chunk) != 0;
  }
  void append(QueueEntry entry) { *end_++ = entry; }

  /// Appends where there is no room.
  void extend(QueueEntry entry, ChunkStock& stock) {
    Chunk* chunk = stock.take();
    chunk->before = empty() ? 0 : last()->before + Chunk::capacity;
    chunk->next = empty() ? chunk : std::exchange(last()->next, chunk);
    end_ = chunk->entries.data();
    append(entry);
  }

  void push(QueueEntry entry, ChunkStock& stock) {
    hasRoom() ? append(entry) : extend(entry, stock);
  }

  [[nodiscard]] const QueueEntry& back() const { return end_[-1]; }
  [[nodiscard]] std::span<const QueueEntry> firstStretch() const { return entriesOf(last()->next); }
  void dropFirstStretch(ChunkStock& stock) {
    Chunk* first = last()->next;
    last()->next = first->next;
    if (first == last()) end_ = nullptr;
    stock.giveBack(first);
  }

  /// Calls `visit` with each stretch of entries.
  template <class Visit>
  void forEach(Visit visit) const {
    walk([&](Chunk* chunk) { visit(entriesOf(chunk)); });
  }

  /// The same, and empties the bucket: each chunk goes back as soon as it has been visited.
  template <class Visit>
  void drain(ChunkStock& stock, Visit visit) {
    walk([&](Chunk* chunk) {
      visit(entriesOf(chunk));
      stock.giveBack(chunk);
    });
    end_ = nullptr;
  }

private:
  [[nodiscard]] Chunk* last() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): rounds down to the start of the chunk
    return reinterpret_cast<Chunk*>(reinterpret_cast<std::uintptr_t>(end_ - 1) &
                                    ~(sizeof(Chunk) - 1));
  }
  [[nodiscard]] std::span<const QueueEntry> entriesOf(Chunk* chunk) const {
    if (chunk != last()) return chunk->entries;
    return {chunk->entries.data(), end_};
  }

  template <class Visit>
  void walk(Visit visit) const {
    if (empty()) return;
    for (Chunk* chunk = last()->next; chunk != nullptr;) {
      Chunk* next = chunk == last() ? nullptr : chunk->next;
      if (next != nullptr) prefetchLines(next, 0, sizeof(Chunk) / cacheLine);
      visit(std::exchange(chunk, next));
    }
  }

  QueueEntry* end_ = nullptr;
};

}  // namespace skerry::detail
