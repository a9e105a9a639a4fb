#pragma once

#include <sched.h>

#include <cstddef>

namespace skerry::detail {

/// How many cores this process may run on.
inline std::size_t usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0
             ? static_cast<std::size_t>(CPU_COUNT(&cores))
             : 1;
}

}  // namespace skerry::detail
