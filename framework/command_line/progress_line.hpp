#pragma once

#include <spdlog/common.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <skerry/options.hpp>
#include <string>

namespace skerry::detail {

/// How far a run has come.
struct Progress {
  Time now;
  /// Infinity if it is not known.
  Time end;
  std::uint64_t events = 0;
  Seconds wall{};
};

/// "25%, about 30s left, at 2h of 8h, 4810 events". The estimate takes the pace so far to hold.
std::string describe(const Progress& progress);

/// How far an experiment has come.
struct RunsProgress {
  /// By an earlier call.
  std::uint64_t recovered = 0;
  std::uint64_t performed = 0;
  std::uint64_t planned = 0;
  /// Whether it ends sooner if a precision is reached.
  bool mayEndSooner = false;
  Seconds wall{};
};

/// "25%, about 30s left, 50 of 200 runs".
std::string describe(const RunsProgress& progress);

/// A line on the terminal of standard error that is redrawn in place. Any thread may use it.
class ProgressLine {
public:
  /// Whether standard error is a terminal.
  static bool isPossible();

  void show(std::string text);
  /// Erases the line, and keeps it away for as long as the returned lock is held.
  std::unique_lock<std::mutex> erase();

  /// The options with a log sink that erases the line before it writes. It must not outlive this.
  Options withErasingSink(Options options);

private:
  std::mutex mutex_;
  std::size_t length_ = 0;
};

}  // namespace skerry::detail
