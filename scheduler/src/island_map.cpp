#include <algorithm>
#include <bit>
#include <skerry/detail/island_map.hpp>
#include <span>

namespace skerry::detail {
namespace {

constexpr std::size_t mostStretches = 512;

IslandMap::Stretch stretchOf(std::span<const std::uint32_t> actors,
                             std::span<IslandState* const> states) {
  if (std::ranges::count(actors, actors[0]) != std::ssize(actors)) return {};
  const auto offsetOf = [&](std::size_t index) {
    return std::bit_cast<std::uintptr_t>(states[index]) - std::bit_cast<std::uintptr_t>(states[0]);
  };
  const auto step = static_cast<std::uint32_t>(states.size() > 1 ? offsetOf(1) : 0);
  for (std::size_t index = 1; index < states.size(); ++index) {
    if (offsetOf(index) != index * step) return {.actor = actors[0]};
  }
  return {reinterpret_cast<std::byte*>(states[0]), step, actors[0]};
}

}  // namespace

void IslandMap::summarise() {
  stretchBits = static_cast<unsigned>(std::bit_width(actors.size() / mostStretches));
  const std::size_t length = std::size_t{1} << stretchBits;
  stretches.clear();
  for (std::size_t first = 0; first < actors.size(); first += length) {
    const std::size_t count = std::min(length, actors.size() - first);
    stretches.push_back(stretchOf(std::span{actors}.subspan(first, count),
                                  std::span{states}.subspan(first, count)));
  }
}

}  // namespace skerry::detail
