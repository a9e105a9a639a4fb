#pragma once

namespace skerry::detail {

/// Whether the processor can run what is compiled for AVX2.
inline bool hasWideLanes() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

}  // namespace skerry::detail
