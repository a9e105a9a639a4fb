#pragma once

#include <cstdint>
#include <skerry/detail/island_state.hpp>
#include <skerry/time.hpp>
#include <vector>

namespace skerry::detail {

/// Where each island of a model runs. It is filled in before the start, and is the same in every
/// process but for `states`.
struct IslandMap {
  static constexpr std::size_t unknown = ~std::size_t{};
  /// The actor of an island whose parent failed to construct.
  static constexpr std::uint32_t nowhere = ~std::uint32_t{};

  /// An island's index in the tables below, or `unknown`.
  [[nodiscard]] std::size_t numberOf(IslandId id) const {
    if (id.outer >= outerCount) return unknown;
    if (id.inner == 0) return id.outer;
    if (firstNested.empty()) return unknown;
    const std::size_t number = std::size_t{firstNested[id.outer]} + id.inner - 1;
    return number < firstNested[id.outer + 1] ? number : unknown;
  }

  /// Null unless it runs in this process.
  [[nodiscard]] IslandState* stateOf(IslandId id) const {
    const std::size_t number = numberOf(id);
    return number < states.size() ? states[number] : nullptr;
  }

  struct Found {
    std::uint32_t actor;
    /// Null unless it is known without a look at `states`.
    IslandState* state;
  };
  /// Answers from a summary, which stays in the cache where the tables would not.
  [[nodiscard]] Found find(std::size_t number) const {
    if (number >= actors.size()) return {nowhere, nullptr};
    const Stretch& stretch = stretches[number >> stretchBits];
    if (stretch.actor == nowhere) return {actors[number], nullptr};
    const std::size_t offset = (number & ((std::size_t{1} << stretchBits) - 1)) * stretch.step;
    return {stretch.actor, reinterpret_cast<IslandState*>(stretch.first + offset)};
  }
  /// Follows the last change to `actors` and `states`.
  void summarise();

  /// No more islands, or connections between them, can be made.
  bool sealed = false;
  /// The least delay of an addressed message between islands; zero if there may be none.
  Time addressLookahead;
  /// The main island and those directly in it, which take the first numbers.
  std::size_t outerCount = 1;
  /// For each of those and one more, the number of the first island inside it; empty if none nest.
  std::vector<std::uint32_t> firstNested;
  /// The scheduler actor of each island, counted through all processes.
  std::vector<std::uint32_t> actors;
  /// Null for an island of another process.
  std::vector<IslandState*> states;

  /// Consecutive islands, which are usually on one actor and evenly spaced in memory.
  struct Stretch {
    std::byte* first = nullptr;  ///< null, with a step of 0, unless they are evenly spaced
    std::uint32_t step = 0;
    std::uint32_t actor = nowhere;  ///< if they are on several
  };
  std::vector<Stretch> stretches;
  unsigned stretchBits = 0;
};

}  // namespace skerry::detail
