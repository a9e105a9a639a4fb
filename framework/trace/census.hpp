#pragma once

#include <limits>
#include <map>
#include <skerry/detail/hash.hpp>
#include <skerry/detail/port_base.hpp>
#include <skerry/diagram.hpp>

#include "simulation/drop_encoding.hpp"

namespace skerry::detail {

/// Elements that are counted together, since their paths differ only in indices that no picture
/// would show.
struct Cohort {
  enum class Kind : std::uint8_t { agent, port, part };
  /// Made of the path alone, and so alike in every process.
  using Key = std::uint64_t;
  using Index = std::uint8_t;
  /// Where the first of them stands in the model: the rank of its island, and its place in that.
  using Place = std::pair<std::uint32_t, std::uint64_t>;

  static constexpr Key root = 0;
  static constexpr Index noIndex = std::numeric_limits<Index>::max();
  static constexpr Index anyIndex = noIndex - 1;
  static constexpr Place nowhere{std::numeric_limits<std::uint32_t>::max(), 0};

  static constexpr Key keyOf(Key parent, std::uint64_t nameHash, Index index, Kind kind) {
    const std::uint64_t detail = (std::uint64_t{index} << 8U) | static_cast<std::uint64_t>(kind);
    return mixBits(parent + nameHash + (detail * 0x9E3779B97F4A7C15ULL));
  }

  void count(Direction direction, std::uint64_t messages) {
    (direction == Direction::send ? sent : received) += messages;
  }
  /// Takes in the counts of the same cohort elsewhere, or of one that is folded into it.
  void merge(const Cohort& other);

  Key parent = root;
  std::string name;
  Index index = noIndex;
  Kind kind = Kind::agent;

  /// Until then, only its path is known.
  bool isDescribed = false;
  bool island = false;
  bool block = false;
  /// Of an agent, or of what a port receives.
  std::string type;
  std::string sentType;
  Place place = nowhere;

  std::uint64_t living = 0;
  std::uint64_t events = 0;
  std::uint64_t received = 0;
  std::uint64_t sent = 0;
  DropCounts drops;
};

/// What goes from one cohort to another.
struct Traffic {
  void merge(const Traffic& other);

  std::uint64_t messages = 0;
  /// The standing connections that lead this way.
  std::uint64_t connections = 0;
  std::optional<Picture::Delays> delay;
};

/// All that is counted in a model, or in a part of it.
struct Census {
  /// From a port over connections, or from an agent to addresses; to a port.
  using Way = std::pair<Cohort::Key, Cohort::Key>;

  void add(Cohort::Key key, const Cohort& cohort);
  void merge(const Census& other);

  std::map<Cohort::Key, Cohort> cohorts;
  std::map<Way, Traffic> ways;
};

}  // namespace skerry::detail
