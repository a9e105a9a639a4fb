#pragma once

#include <cstddef>
#include <cstdint>

namespace skerry::detail {

inline constexpr std::ptrdiff_t cacheLine = 64;

/// Asks the cache for `lines` lines, from `offset` bytes past `address`. They need not exist.
inline void prefetchLines(const void* address, std::ptrdiff_t offset, std::ptrdiff_t lines) {
  const std::intptr_t first = reinterpret_cast<std::intptr_t>(address) + offset;
  for (std::ptrdiff_t line = 0; line < lines; ++line) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): they may lie outside the object
    __builtin_prefetch(reinterpret_cast<const void*>(first + (line * cacheLine)));
  }
  asm volatile("");  // or GCC drops the call, as one without effect
}

/// Takes `size` bytes away from the other cores' caches, to write them soon.
inline void claimBytes(const void* address, std::size_t size) {
  const auto* bytes = static_cast<const char*>(address);
  for (std::size_t offset = 0; offset < size; offset += cacheLine) {
#ifdef __x86_64__
    asm volatile("prefetchw %0" : : "m"(bytes[offset]));  // GCC gives it only with -mprfchw
#else
    __builtin_prefetch(bytes + offset, 1);
#endif
  }
}

}  // namespace skerry::detail
