#include "sort_by_time.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace skerry::detail::sort_by_time_test {
namespace {

std::vector<std::int64_t> timesOf(const std::vector<QueueEntry>& entries) {
  std::vector<std::int64_t> times(entries.size());
  std::ranges::transform(entries, times.begin(), &QueueEntry::time);
  return times;
}

// Times that differ only in ten bits come out in full order.
TEST(SortByTime, OrdersEveryNumberOfEntriesOnAnyProcessor) {
  std::mt19937_64 random{1};
  for (std::size_t count = 1; count <= 63; ++count) {
    std::vector<QueueEntry> entries(count);
    for (QueueEntry& entry : entries)
      entry.time = 5 + (static_cast<std::int64_t>(random() % 1024) << (count / 2));
    auto expected = timesOf(entries);
    std::ranges::sort(expected);
    for (const auto sort : {sortByTime, sortByTimePortably}) {
      std::vector<QueueEntry> sorted(count);
      sort(entries, sorted.data());
      EXPECT_EQ(timesOf(sorted), expected);
    }
  }
}

}  // namespace
}  // namespace skerry::detail::sort_by_time_test
