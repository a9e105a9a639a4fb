#include "timeline.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "results/utf8.hpp"

namespace skerry::detail {
namespace {

constexpr int traceFormat = 1;
constexpr std::size_t bytesPerWrite = std::size_t{64} * 1024;
// Perfetto stacks the slices that a track has at one time, and refuses them past some hundreds.
// No event can take the stack down, since Perfetto sorts ends and longer slices before these.
constexpr int tallestStack = 100;
// A model may make agents without end.
constexpr std::size_t mostTracks = 200'000;

// With no branch, so that the compiler looks at many bytes at once.
bool isPlain(std::string_view text) {
  std::uint8_t found = 0;
  for (const char letter : text) {
    const auto byte = static_cast<std::uint8_t>(letter);
    found |= static_cast<std::uint8_t>(byte < ' ' || byte > '~' || byte == '"' || byte == '\\');
  }
  return found == 0;
}

}  // namespace

Timeline::Timeline(TraceFile& file, Time begin) : file_{&file} {
  put(fmt::format(
      "[\n"
      R"({{"ph":"M","pid":1,"name":"skerry_trace","args":{{"format":{},"version":"{}"}}}},)"
      "\n"
      R"({{"ph":"M","pid":1,"name":"process_name","args":{{"name":"agents"}}}})",
      traceFormat, SKERRY_VERSION));
  // Perfetto's ruler counts from the first thing in a trace.
  moveTo(begin);
  put(
      fmt::format(",\n"
                  R"({{"ph":"i","s":"p","pid":1,"ts":{},"cat":"trace","name":"begin"}})",
                  stamp_));
  flush();
}

// A trace has too many strings for a JSON library, which would copy each.
void Timeline::putEscaped(std::string_view text) {
  if (isPlain(text)) return put(text);
  for (const char letter : asUtf8(text)) {
    if (letter == '"' || letter == '\\') put("\\");
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
      put(fmt::format("\\u{:04x}", static_cast<int>(letter)));
    } else {
      put({&letter, 1});
    }
  }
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

std::size_t Timeline::agentAt(std::string_view path) {
  const auto [known, isNew] =
      agentByHash_.try_emplace(std::hash<std::string_view>{}(path), agents_.size());
  if (isNew) {
    const std::size_t track = addTrack(path);
    agents_.push_back({std::string{path}, track, track});
  }
  return known->second;
}

std::size_t Timeline::addTrack(std::string_view name) {
  tracks_.push_back({fmt::to_string(++lastThread_)});
  beginLine(R"({"ph":"M",)", tracks_.back());
  put(R"(,"name":"thread_name","args":{"name":")");
  putEscaped(name);
  endLine(R"("}})");
  return tracks_.size() - 1;
}

std::size_t Timeline::trackWithRoom(AgentTracks& agent) {
  if (std::exchange(agent.time, time_) != time_) {
    agent.current = agent.first;
    agent.stacked = 0;
  }
  if (++agent.stacked > tallestStack) {
    const std::optional<std::size_t> known = tracks_[agent.current].next;
    const std::size_t next = known ? *known : addTrack(agent.path);
    tracks_[std::exchange(agent.current, next)].next = next;
    agent.stacked = 1;
  }
  return agent.current;
}

Timeline::Slice Timeline::add(std::string_view agent, std::string_view category,
                              std::string_view name, std::string_view message) {
  Slice slice = beginSlice(agentAt(agent), category, name);
  if (!message.empty()) {
    put(R"(","args":{"message":")");
    putEscaped(message);
  }
  endLine(message.empty() ? R"("})" : R"("}})");
  return slice;
}

void Timeline::addDrop(const Slice& at, DropCause cause) {
  beginSlice(at.agent, "drop", fmt::format("dropped: {}", toString(cause)));
  put(R"(","args":{"at":")");
  putEscaped(at.name);
  endLine(R"("}})");
}

// It stops inside the name's quotes.
Timeline::Slice Timeline::beginSlice(std::size_t agent, std::string_view category,
                                     std::string_view name) {
  const std::size_t track = trackWithRoom(agents_[agent]);
  beginLine(R"({"ph":"X","dur":0,)", tracks_[track]);
  put(R"(,"cat":")");
  put(category);
  put(R"(","name":")");
  putEscaped(name);
  tracks_[track].top = ++slices_;
  return {slices_, agent, track, std::string{name}};
}

// An arrow belongs to the last slice of its track, so one that is no longer that comes again.
Timeline::Arrow Timeline::beginArrow(Slice& from) {
  if (tracks_[from.track].top != from.number) {
    from = beginSlice(from.agent, "forward", from.name);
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
  put(R"(,"cat":"message","name":"message","id":)");
  put({number.data(), number.size()});
  endLine("}");
}

inline void Timeline::beginLine(std::string_view start, const Track& track) {
  put(",\n");
  put(start);
  put(R"("pid":1,"tid":)");
  put(track.thread);
  put(R"(,"ts":)");
  put(stamp_);
}

inline void Timeline::endLine(std::string_view end) {
  put(end);
  if (lines_.size() >= bytesPerWrite) flush();
}

void Timeline::forgetSlices() {
  if (tracks_.size() < mostTracks) return;
  tracks_.clear();
  agents_.clear();
  agentByHash_.clear();
}

void Timeline::flush() { file_->write(lines_); }

void Timeline::close() {
  flush();
  file_->close();
}

}  // namespace skerry::detail
