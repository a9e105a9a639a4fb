#pragma once

#include <string>
#include <string_view>

#include "files/open_file.hpp"

namespace skerry::detail {

/// The file of a trace. It keeps its first failure, and takes nothing after that.
///
/// Each write to a regular file brings the ending, which the next replaces. So neither a kill nor a
/// full disk leaves it without one.
class TraceFile {
public:
  /// Throws an `OptionError` if it cannot be made, or holds something that is not to be lost.
  TraceFile(std::string path, bool overwrite, std::string_view ending);

  /// Moves `text` to the system, where it survives this process.
  void write(ByteWriter& text);
  void close();

  [[nodiscard]] bool hasFailed() const { return failure_ != 0; }
  void throwIfFailed() const;

private:
  bool put(std::span<const std::byte> bytes);
  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }
  [[nodiscard]] std::string complaint(std::string_view cause) const;

  std::string path_;
  std::span<const std::byte> ending_;
  OpenFile file_;
  bool isRegular_ = false;
  off_t size_ = 0;   // without the ending
  int failure_ = 0;  // an errno
};

}  // namespace skerry::detail
