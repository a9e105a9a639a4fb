// It counts the smaller keys of each entry, many at a time. A comparison sort would mispredict
// several branches for each entry, and this has none that depend on the times.
#include "sort_by_time.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "wide_lanes.hpp"

namespace skerry::detail {
namespace {

constexpr int indexBits = 6;
constexpr int timeBits = 10;
constexpr std::size_t fewEntries = 16;
using SortKeys = std::array<std::int16_t, std::size_t{1} << indexBits>;

void fillKeys(std::span<const QueueEntry> entries, SortKeys& keys) {
  std::int64_t first = entries.front().time;
  std::int64_t last = first;
  for (const auto& entry : entries) {
    first = std::min(first, entry.time);
    last = std::max(last, entry.time);
  }
  const int shift = std::max(
      static_cast<int>(std::bit_width(static_cast<std::uint64_t>(last - first))) - timeBits, 0);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto coarse = static_cast<std::size_t>((entries[i].time - first) >> shift);
    keys[i] = static_cast<std::int16_t>(((coarse << indexBits) | i) ^ 0x8000U);
  }
}

// `Lanes` is a vector of keys.
template <class Lanes, std::size_t groups = 4>
void sortInLanes(std::span<const QueueEntry> entries, QueueEntry* out) {
  constexpr std::size_t atOnce = groups * sizeof(Lanes) / sizeof(std::int16_t);
  static thread_local SortKeys keys{};  // clearing it each time would be slow
  fillKeys(entries, keys);

  SortKeys ranks;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
  for (std::size_t from = 0; from < entries.size(); from += atOnce) {
    Lanes mine[groups];      // NOLINT(*-avoid-c-arrays): std::array drops the attribute
    Lanes counts[groups]{};  // NOLINT(*-avoid-c-arrays)
    for (std::size_t group = 0; group < groups; ++group)
      std::memcpy(&mine[group], &keys[from + (group * atOnce / groups)], sizeof(Lanes));
    for (std::size_t i = 0; i < entries.size(); ++i) {
      for (std::size_t group = 0; group < groups; ++group) counts[group] -= mine[group] > keys[i];
    }
    for (std::size_t group = 0; group < groups; ++group)
      std::memcpy(&ranks[from + (group * atOnce / groups)], &counts[group], sizeof(Lanes));
  }
  for (std::size_t i = 0; i < entries.size(); ++i) out[ranks[i]] = entries[i];
}

#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]] void sortInWideLanes(std::span<const QueueEntry> entries,
                                                           QueueEntry* out) {
  using Sixteen = std::int16_t __attribute__((vector_size(32)));
  sortInLanes<Sixteen>(entries, out);
}
#endif

}  // namespace

void sortByTimePortably(std::span<const QueueEntry> entries, QueueEntry* out) {
  using Eight = std::int16_t __attribute__((vector_size(16)));
  entries.size() <= fewEntries ? sortInLanes<Eight, 2>(entries, out)
                               : sortInLanes<Eight>(entries, out);
}

void sortByTime(std::span<const QueueEntry> entries, QueueEntry* out) {
#ifdef __x86_64__
  if (entries.size() > fewEntries && hasWideLanes()) return sortInWideLanes(entries, out);
#endif
  sortByTimePortably(entries, out);
}

}  // namespace skerry::detail
