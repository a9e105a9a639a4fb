#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <skerry/detail/pool.hpp>

namespace skerry::detail::pool_test {
namespace {

// The sizes rise, so a piece is reused for all the larger sizes of its class.
TEST(APool, GivesEachSizeEnoughAlignedRoomAlsoWhenItReusesIt) {
  Pool pool;
  for (std::size_t size = 1; size <= 8400; ++size) {
    const std::size_t alignment = size % 16 == 0 ? 16 : 8;
    void* first = pool.allocate(size, alignment);
    void* second = pool.allocate(size, alignment);
    const auto [low, high] =
        std::minmax({std::bit_cast<std::uintptr_t>(first), std::bit_cast<std::uintptr_t>(second)});
    EXPECT_GE(high - low, size);
    EXPECT_EQ((low | high) % alignment, 0U) << size;
    pool.release(first, size, alignment);
    pool.release(second, size, alignment);
  }
}

}  // namespace
}  // namespace skerry::detail::pool_test
