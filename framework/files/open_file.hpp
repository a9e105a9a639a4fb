#pragma once

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

namespace skerry::detail {

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// As in "No such file or directory".
inline std::string systemsReason(int cause = errno) {
  return std::generic_category().message(cause);
}

/// For a file that has just been opened to append: why it cannot be begun, or nothing.
inline std::string obstacleToBeginning(const OpenFile& file) {
  if (!file) return systemsReason();
  return std::ftell(file.get()) > 0 ? "it exists already; remove it, or choose another name" : "";
}

}  // namespace skerry::detail
