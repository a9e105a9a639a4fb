#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <skerry/detail/bytes.hpp>
#include <skerry/run_results.hpp>
#include <vector>

#include "trace_file.hpp"

namespace skerry::detail {

/// Writes slices and arrows as the JSON trace events of Chrome, one to a line of an array.
class Timeline {
public:
  /// Has no length, since a step takes no model time.
  struct Slice {
    std::uint64_t number;
    std::size_t agent;
    std::size_t track;
    std::string name;
  };
  using Arrow = std::uint64_t;

  /// What the file must end with.
  static constexpr std::string_view ending = "\n]\n";

  Timeline(TraceFile& file, Time begin);

  /// For all that follows.
  void moveTo(Time time);

  /// `message` may be empty.
  Slice add(std::string_view agent, std::string_view category, std::string_view name,
            std::string_view message);
  void addDrop(const Slice& at, DropCause cause);
  /// `from` is of the current time.
  Arrow beginArrow(Slice& from);
  /// `to` has just been added.
  void endArrow(Arrow arrow, const Slice& to);

  /// No earlier slice will be named again.
  void forgetSlices();
  void flush();
  void close();

private:
  struct Track {
    std::string thread;     ///< its number
    std::uint64_t top = 0;  ///< the number of its last slice
    /// The one that takes the agent's slices of an instant when this has had enough.
    std::optional<std::size_t> next;
  };
  struct AgentTracks {
    std::string path;
    std::size_t first;
    std::size_t current;
    Time time;
    int stacked = 0;  ///< how many slices the current one has at that time
  };

  std::size_t agentAt(std::string_view path);
  std::size_t addTrack(std::string_view name);
  std::size_t trackWithRoom(AgentTracks& agent);
  Slice beginSlice(std::size_t agent, std::string_view category, std::string_view name);
  void beginLine(std::string_view start, const Track& track);
  void addArrowEnd(std::string_view start, Arrow arrow, const Track& track);
  void endLine(std::string_view end);
  [[gnu::always_inline]] void put(std::string_view text) { lines_.write(text.data(), text.size()); }
  /// As the inside of a JSON string.
  void putEscaped(std::string_view text);

  TraceFile* file_;
  ByteWriter lines_;
  Time time_;
  std::string stamp_ = "0";
  std::vector<Track> tracks_;
  std::vector<AgentTracks> agents_;
  boost::unordered_flat_map<std::uint64_t, std::size_t> agentByHash_;
  std::uint64_t lastThread_ = 1;  // which is the process's own number
  std::uint64_t slices_ = 0;
  Arrow arrows_ = 0;
};

}  // namespace skerry::detail
