#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>

namespace skerry::detail {

/// Returns the error number, or 0.
inline int writeAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    if (const auto written = ::write(descriptor, text.data(), text.size()); written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

}  // namespace skerry::detail
