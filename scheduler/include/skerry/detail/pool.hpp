#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace skerry::detail {

/// Memory for the small objects of one scheduler. What one pool gave out may be released to another
/// of the same simulation, because they are all destroyed together.
class Pool {
public:
  Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  void* allocate(std::size_t size, std::size_t alignment = grain) {
    if (isSmall(size, alignment)) {
      if (Free*& list = free_[classOf(size)]; list != nullptr) [[likely]] {
        return std::exchange(list, list->next);
      }
    }
    return allocateAnew(size, alignment);
  }

  void release(void* memory, std::size_t size, std::size_t alignment = grain) noexcept {
    if (!isPooled(size, alignment)) [[unlikely]] {
      return ::operator delete(memory, std::align_val_t{alignment});
    }
    Free*& list = free_[classOf(size)];
    list = new (memory) Free{list};
  }

  template <class T, class... Args>
  T* create(Args&&... args) {
    void* memory = allocate(sizeof(T), alignof(T));
    try {
      return new (memory) T(std::forward<Args>(args)...);
    } catch (...) {
      release(memory, sizeof(T), alignof(T));
      throw;
    }
  }

  template <class T>
  void destroy(T* object) noexcept {
    object->~T();
    release(object, sizeof(T), alignof(T));
  }

  [[nodiscard]] std::size_t bytesHeld() const { return held_; }

  /// Memory that is never released before the pool is.
  void* reserve(std::size_t size, std::size_t alignment);

private:
  static constexpr std::size_t grain = 8;
  // From here on, sizes are rounded up to whole coarse grains.
  static constexpr std::size_t fine = 1024;
  static constexpr std::size_t coarseGrain = 64;
  static constexpr std::size_t largest = 8192;

  struct Free {
    Free* next;
  };
  struct Block {
    void* memory;
    std::size_t alignment;
  };

  static constexpr std::size_t classOf(std::size_t size) {
    if (size <= fine) return (size + grain - 1) / grain;
    return (fine / grain) + ((size - fine + coarseGrain - 1) / coarseGrain);
  }
  static constexpr bool isSmall(std::size_t size, std::size_t alignment) {
    return size <= largest && alignment <= 2 * grain;
  }
  [[nodiscard]] bool isPooled(std::size_t size, std::size_t alignment) const {
    return isSmall(size, alignment) && pooling_;
  }
  void* allocateAnew(std::size_t size, std::size_t alignment);

  // Not if the library has AddressSanitizer, which must see every object.
  bool pooling_;  // NOLINT(modernize-use-default-member-init)
  std::array<Free*, (fine / grain) + ((largest - fine) / coarseGrain) + 1> free_{};
  void* unused_ = nullptr;
  std::size_t unusedSize_ = 0;
  std::size_t held_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace skerry::detail
