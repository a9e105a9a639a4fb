#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <skerry/detail/prefetch.hpp>
#include <span>
#include <utility>
#include <vector>

namespace skerry::detail {

/// How deep a value may nest, so that neither writing nor reading it can overflow the stack.
inline constexpr int deepestValue = 1000;

[[noreturn]] void refuseDeepValue();

/// Counts a level of nesting for as long as it lives.
class Nesting {
public:
  explicit Nesting(int& depth) : depth_{&depth} {
    if (depth == deepestValue) refuseDeepValue();
    ++depth;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --*depth_; }

private:
  int* depth_;
};

/// A growing run of bytes.
class ByteWriter {
public:
  /// What `writeAtMost` throws. Its caller knows whom to blame.
  struct Overflow : std::exception {};

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<std::byte> bytes() { return {storage_.data(), size_}; }

  void write(const void* data, std::size_t count) {
    if (count == 0) return;
    std::memcpy(skip(count), data, count);
  }
  /// Adds `count` bytes for the caller to fill.
  std::byte* skip(std::size_t count) {
    if (count > storage_.size() - size_) grow(count);
    return storage_.data() + std::exchange(size_, size_ + count);
  }

  /// Has `add` add up to `most` bytes. If it would add more, it is stopped before memory is taken
  /// for them. The limit stays until the next such call.
  template <class Add>
  [[gnu::always_inline]] void writeAtMost(std::size_t most, Add add) {
    limit_ = size_ + most;
    add();
    if (size_ > limit_) throw Overflow{};
  }

  /// Prepares the cache for writing `count` bytes, from `distance` past the end.
  void claimAhead(std::size_t distance, std::size_t count) const {
    if (const std::size_t from = size_ + distance; from < storage_.size()) {
      claimBytes(storage_.data() + from, std::min(count, storage_.size() - from));
    }
  }

  /// Keeps the memory.
  void cutTo(std::size_t size) { size_ = size; }
  std::vector<std::byte> take();

  [[nodiscard]] Nesting nest() { return Nesting{depth_}; }

private:
  void grow(std::size_t count);

  std::vector<std::byte> storage_;
  std::size_t size_ = 0;
  std::size_t limit_ = ~std::size_t{};
  int depth_ = 0;
};

/// Reads bytes that may be damaged: whatever does not fit is an `Error`.
class ByteReader {
public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_{bytes} {}

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  void expectEnd() const {
    if (!atEnd()) refuse("bytes are left over");
  }

  std::span<const std::byte> take(std::size_t count) {
    if (count > rest_.size()) refuse("they end too soon");
    const auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  template <class Trivial>
  Trivial read() {
    Trivial value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  /// A number of things that follow, each of at least `size` bytes.
  std::size_t readCount(std::size_t size) {
    const auto count = read<std::uint64_t>();
    if (count > rest_.size() / size) refuse("a length is greater than what follows");
    return count;
  }

  /// A byte that must be less than `count`.
  std::uint8_t readChoice(std::size_t count) {
    const auto choice = read<std::uint8_t>();
    if (choice >= count) refuse("a choice is out of range");
    return choice;
  }

  [[nodiscard]] Nesting nest() { return Nesting{depth_}; }

  [[noreturn]] static void refuse(const char* cause);

private:
  std::span<const std::byte> rest_;
  int depth_ = 0;
};

}  // namespace skerry::detail
