#pragma once

#include <string>
#include <string_view>

#include "outside/record_file.hpp"

namespace skerry::detail {

/// The file of a trace. It keeps its first failure, and takes nothing after that.
class TraceFile {
public:
  /// Throws an `OptionError` if it cannot be made, or holds something that is not to be lost.
  TraceFile(std::string path, bool overwrite);

  /// Hands `text` to the system, where it survives this process.
  void write(std::span<const std::byte> text);
  void close();

  [[nodiscard]] bool hasFailed() const { return failure_ != 0; }
  void throwIfFailed() const;

private:
  [[nodiscard]] std::string complaint(std::string_view cause) const;

  std::string path_;
  OpenFile file_;
  int failure_ = 0;  // an errno
};

}  // namespace skerry::detail
