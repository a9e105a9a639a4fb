#pragma once

#include <skerry/detail/occurrence.hpp>
#include <span>

namespace skerry::detail {

/// Copies the 1 to 63 `entries` to `out`, ordered by the ten leading bits in which their times
/// differ, and otherwise as they were.
void sortByTime(std::span<const QueueEntry> entries, QueueEntry* out);
/// The same, as a processor without AVX2 does it.
void sortByTimePortably(std::span<const QueueEntry> entries, QueueEntry* out);

}  // namespace skerry::detail
