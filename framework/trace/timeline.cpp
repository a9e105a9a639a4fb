#include "timeline.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <skerry/detail/hash.hpp>

#include "command_line/utf8.hpp"

namespace skerry::detail {
namespace {

constexpr int traceFormat = 1;
constexpr std::size_t linesPerWrite = std::size_t{64} * 1024;  // in bytes
// Perfetto stacks the slices that a track has at one time, and refuses them past some hundreds.
constexpr int tallestStack = 16;
// A model may make agents without end.
constexpr std::size_t mostTracks = 100'000;

bool needsCare(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
}

// As the inside of a JSON string. A trace has too many for a JSON library, which would copy each.
void appendEscaped(std::string& out, std::string_view text) {
  if (std::ranges::none_of(text, [](char letter) { return needsCare(letter); })) {
    out += text;
    return;
  }
  for (const char letter : asUtf8(text)) {
    if (letter == '"' || letter == '\\') out += '\\';
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
      out += fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      out += letter;
    }
  }
}

}  // namespace

Timeline::Timeline(TraceFile& file) : file_{&file} {
  lines_ = fmt::format(
      "[\n"
      R"({{"ph":"M","pid":1,"name":"skerry_trace","args":{{"format":{},"version":"{}"}}}},)"
      "\n"
      R"({{"ph":"M","pid":1,"name":"process_name","args":{{"name":"agents"}}}})",
      traceFormat, SKERRY_VERSION);
  flush();
}

// Microseconds, with all their decimals: a double would lose nanoseconds after some weeks.
void Timeline::moveTo(Time time) {
  if (std::exchange(time_, time) == time) return;
  std::array<char, 24> digits{};
  const auto [micro, nano] = std::div(time.nanoseconds(), std::int64_t{1000});
  stamp_.assign(digits.data(),
                nano == 0 ? fmt::format_to(digits.data(), FMT_COMPILE("{}"), micro)
                          : fmt::format_to(digits.data(), FMT_COMPILE("{}.{:03}"), micro, nano));
}

std::size_t Timeline::trackOf(std::string_view agent) {
  const auto [known, isNew] =
      trackByHash_.try_emplace(std::hash<std::string_view>{}(agent), tracks_.size());
  if (isNew) {
    tracks_.push_back({fmt::format(R"("pid":1,"tid":{},"ts":)", ++lastThread_)});
    beginLine(R"({"ph":"M",)", tracks_.back());
    lines_ += R"(,"name":"thread_name","args":{"name":")";
    appendEscaped(lines_, agent);
    endLine(R"("}})");
  }
  return known->second;
}

Timeline::Slice Timeline::add(std::string_view agent, std::string_view category,
                              std::string_view name, std::string_view message) {
  const std::size_t track = trackOf(agent);
  const std::uint64_t number = beginSlice(track, category, name);
  if (!message.empty()) {
    lines_ += R"(","args":{"message":")";
    appendEscaped(lines_, message);
  }
  endLine(message.empty() ? R"("})" : R"("}})");
  return {number, track, std::string{name}};
}

void Timeline::addDrop(const Slice& at, DropCause cause) {
  beginSlice(at.track, "drop", fmt::format("dropped: {}", toString(cause)));
  lines_ += R"(","args":{"at":")";
  appendEscaped(lines_, at.name);
  endLine(R"("}})");
}

// It stops inside the name's quotes.
std::uint64_t Timeline::beginSlice(std::size_t track, std::string_view category,
                                   std::string_view name) {
  Track& own = tracks_[track];
  if (std::exchange(own.time, time_) != time_) own.stacked = 0;
  if (++own.stacked > tallestStack) {
    // A slice with a beginning and an end takes the stack down.
    own.stacked = 1;
    for (const std::string_view start : {R"({"ph":"B",)", R"({"ph":"E",)"}) {
      beginLine(start, own);
      endLine(R"(,"cat":"more","name":"more"})");
    }
  }
  beginLine(R"({"ph":"X","dur":0,)", own);
  lines_.append(R"(,"cat":")").append(category).append(R"(","name":")");
  appendEscaped(lines_, name);
  return own.top = ++slices_;
}

// An arrow belongs to the last slice of its track, so one that is no longer that comes again.
Timeline::Arrow Timeline::beginArrow(Slice& from) {
  if (tracks_[from.track].top != from.number) {
    from.number = beginSlice(from.track, "forward", from.name);
    endLine(R"("})");
  }
  addArrowEnd(R"({"ph":"s",)", ++arrows_, tracks_[from.track]);
  return arrows_;
}

void Timeline::endArrow(Arrow arrow, const Slice& to) {
  addArrowEnd(R"({"ph":"f","bp":"e",)", arrow, tracks_[to.track]);
}

void Timeline::addArrowEnd(std::string_view start, Arrow arrow, const Track& track) {
  beginLine(start, track);
  const fmt::format_int number{arrow};
  lines_.append(R"(,"cat":"message","name":"message","id":)").append(number.data(), number.size());
  endLine("}");
}

void Timeline::beginLine(std::string_view start, const Track& track) {
  lines_.append(",\n").append(start).append(track.numbers).append(stamp_);
}

void Timeline::endLine(std::string_view end) {
  lines_ += end;
  if (lines_.size() >= linesPerWrite) flush();
}

void Timeline::forgetSlices() {
  if (tracks_.size() < mostTracks) return;
  tracks_.clear();
  trackByHash_.clear();
}

void Timeline::flush() {
  if (!lines_.empty()) file_->write(lines_);
  lines_.clear();
}

void Timeline::close() {
  lines_ += "\n]\n";
  flush();
  file_->close();
}

}  // namespace skerry::detail
