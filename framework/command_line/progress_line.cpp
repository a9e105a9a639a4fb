#include "progress_line.hpp"

#include <fmt/core.h>
#include <spdlog/sinks/sink.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <skerry/detail/log_settings.hpp>

#include "standard_streams.hpp"

namespace skerry::detail {
namespace {

using namespace std::chrono_literals;

// Leaves out the small units, which would only flicker.
Time coarse(Time time) {
  for (const Time unit : {Time{24h}, Time{1h}, Time{1min}, Time{1s}, Time{1ms}, Time{1us}}) {
    if (time >= unit * 10) return unit * (time.nanoseconds() / unit.nanoseconds());
  }
  return time;
}

// A line that wrapped could not be redrawn.
std::size_t longestLine() {
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return (size.ws_col > 0 ? size.ws_col : 80U) - 1;
}

// The terminal then shows someone's prompt.
bool isInBackground() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

class ErasingSink final : public spdlog::sinks::sink {
public:
  ErasingSink(ProgressLine& line, spdlog::sink_ptr inner)
      : line_{&line}, inner_{std::move(inner)} {}

  void log(const spdlog::details::log_msg& message) override {
    if (!inner_->should_log(message.level)) return;
    const auto erased = line_->erase();
    inner_->log(message);
  }
  void flush() override { inner_->flush(); }
  void set_pattern(const std::string& pattern) override { inner_->set_pattern(pattern); }
  void set_formatter(std::unique_ptr<spdlog::formatter> formatter) override {
    inner_->set_formatter(std::move(formatter));
  }

private:
  ProgressLine* line_;
  spdlog::sink_ptr inner_;
};

}  // namespace

std::string describe(const Progress& progress) {
  const auto& [now, end, events, wall] = progress;
  if (!end.isFinite() || now == Time{}) {
    return fmt::format("at {}, {} events; Ctrl-C stops", coarse(now).toString(), events);
  }
  const Time left = Seconds{std::ceil(wall.count() * ((end - now) / now))};
  return fmt::format("{:.0f}%, about {} left, at {} of {}, {} events",
                     std::floor(100 * (now / end)), coarse(left).toString(), coarse(now).toString(),
                     end.toString(), events);
}

std::string describe(const RunsProgress& progress) {
  const auto& [recovered, performed, planned, mayEndSooner, wall] = progress;
  const std::uint64_t done = recovered + performed;
  if (mayEndSooner || performed == 0) {
    return fmt::format("{} of {}{} runs; Ctrl-C stops", done, mayEndSooner ? "at most " : "",
                       planned);
  }
  const Time left = Seconds{std::ceil(wall.count() * static_cast<double>(planned - done) /
                                      static_cast<double>(performed))};
  return fmt::format("{}%, about {} left, {} of {} runs", 100 * done / planned,
                     coarse(left).toString(), done, planned);
}

bool ProgressLine::isPossible() { return isatty(STDERR_FILENO) != 0; }

void ProgressLine::show(std::string text) {
  if (isInBackground()) return;
  const std::scoped_lock lock{mutex_};
  length_ = std::min(std::max(length_, text.size()), longestLine());
  text.resize(length_, ' ');
  writeError('\r' + text);
}

std::unique_lock<std::mutex> ProgressLine::erase() {
  // The terminal echoes Ctrl-C as two more characters.
  constexpr std::size_t echo = 2;
  std::unique_lock lock{mutex_};
  if (length_ > 0)
    writeError(fmt::format("\r{:{}}\r", "", std::min(length_ + echo, longestLine())));
  length_ = 0;
  return lock;
}

Options ProgressLine::withErasingSink(Options options) {
  if (isPossible()) {
    options.logSink =
        std::make_shared<ErasingSink>(*this, LogSettings{options.logLevel, options.logSink}.sink());
  }
  return options;
}

}  // namespace skerry::detail
