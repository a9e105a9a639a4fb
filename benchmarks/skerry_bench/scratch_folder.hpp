#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>

namespace bench {

/// A name for a folder, which goes with it.
struct ScratchFolder {
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("skerry-bench-" + std::to_string(getpid()));
};

}  // namespace bench
