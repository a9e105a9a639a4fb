#pragma once

#include <string_view>

namespace skerry::detail {

/// Writes to standard error. A failure is ignored, since there is nowhere to report it.
void writeError(std::string_view text);

/// Writes "PROGRAM: MESSAGE" as a line to standard error.
void complain(std::string_view program, std::string_view message);

/// Standard output, for a program's results.
class ResultOutput {
public:
  /// While an exclusive one exists, all else that is written to standard output goes to standard
  /// error.
  explicit ResultOutput(bool exclusive);
  ResultOutput(const ResultOutput&) = delete;
  ResultOutput& operator=(const ResultOutput&) = delete;
  ~ResultOutput();

  /// Throws `std::system_error` unless all of `text` is written.
  void write(std::string_view text) const;

private:
  int descriptor_;
};

}  // namespace skerry::detail
