#include <gtest/gtest.h>

#include <skerry/detail/island_map.hpp>
#include <skerry/random_stream.hpp>
#include <vector>

namespace skerry::detail::island_map_test {
namespace {

constexpr std::uint32_t actorOfAnotherProcess = 2;

// Runs of islands on one actor, each spaced in its own way, forwards or backwards.
IslandMap drawMap(std::size_t count, std::vector<IslandState>& memory, RandomStream& random) {
  IslandMap map;
  while (map.actors.size() < count) {
    const auto actor = static_cast<std::uint32_t>(random.uniformInt(0, 2));
    const int step = random.uniformInt(-1, 3);
    int place = random.uniformInt(100, 200);
    for (int left = random.uniformInt(1, 60); left > 0 && map.actors.size() < count; --left) {
      map.actors.push_back(actor);
      map.states.push_back(actor != actorOfAnotherProcess ? &memory.at(place += step) : nullptr);
    }
  }
  map.summarise();
  return map;
}

TEST(AnIslandMap, AnswersFromItsSummaryAsFromItsTables) {
  std::vector<IslandState> memory(400);
  RandomStream random{1};
  for (const std::size_t count : {1, 511, 512, 1025, 5000}) {
    const IslandMap map = drawMap(count, memory, random);
    std::size_t known = 0;
    for (std::size_t number = 0; number < count; ++number) {
      const auto [actor, state] = map.find(number);
      ASSERT_EQ(actor, map.actors[number]);
      ASSERT_TRUE(state == nullptr || state == map.states[number]) << number;
      known += state == map.states[number] ? 1 : 0;
    }
    EXPECT_GT(known, count / 3);
    EXPECT_EQ(map.find(count).actor, IslandMap::nowhere);
    EXPECT_EQ(map.find(IslandMap::unknown).actor, IslandMap::nowhere);
  }
}

}  // namespace
}  // namespace skerry::detail::island_map_test
