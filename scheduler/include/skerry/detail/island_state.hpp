#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <memory>
#include <skerry/detail/attachments.hpp>
#include <skerry/detail/directory.hpp>

namespace skerry::detail {

class Scheduler;

/// Names an island in every process. The main island is {0, 0}.
struct IslandId {
  std::uint32_t outer = 0;  ///< which of the main island's islands it is, or lies in
  std::uint32_t inner = 0;  ///< which island inside that one; 0 for the outer island itself

  friend constexpr auto operator<=>(IslandId, IslandId) = default;
  friend constexpr bool operator==(IslandId a, IslandId b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  }
};

/// What an island keeps for itself. Nothing here depends on which other islands share its
/// scheduler, which is why the layout cannot change a result.
///
/// Except in the main island, the outermost agent follows it directly in memory.
struct IslandState {
  Directory& ensureDirectory() {
    if (!directory) directory = std::make_unique<Directory>();
    return *directory;
  }
  [[nodiscard]] std::byte* outermostAgent() { return reinterpret_cast<std::byte*>(this + 1); }
  Scheduler* scheduler = nullptr;
  std::uint64_t schedulings = 0;  ///< counts in twos, see `Scheduler::nextSequence`
  std::uint64_t fingerprint = 0;
  std::uint32_t rank = 0;     ///< its position among all islands, in order of declaration
  std::uint32_t serials = 0;  ///< how many addressable elements it has made
  IslandId id;
  std::uint32_t outermostSize = 0;  ///< of that agent, in bytes
  bool built = false;               ///< that agent's constructor has returned
  bool failed = false;
  bool hasChangeSources = false;  ///< until it has, nobody notes what conditions and rates read
  std::unique_ptr<Directory> directory;
  Attachments attachments;
};

}  // namespace skerry::detail
