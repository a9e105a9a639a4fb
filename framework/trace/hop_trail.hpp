#pragma once

#include <skerry/detail/hop.hpp>
#include <vector>

namespace skerry::detail {

/// Keeps a note for the latest hop and for each that led to it, which are all that a later call to
/// an `Observer` can name.
template <class Note>
class HopTrail {
public:
  /// Forgets the hops after that one, which are over, and gives its note. Null for hop 0.
  Note* backTo(HopNumber hop) {
    while (!entries_.empty() && entries_.back().first > hop) entries_.pop_back();
    return !entries_.empty() && entries_.back().first == hop ? &entries_.back().second : nullptr;
  }

  /// Follows `backTo` of the hop that led to this one.
  void add(HopNumber hop, Note note) { entries_.emplace_back(hop, std::move(note)); }

private:
  std::vector<std::pair<HopNumber, Note>> entries_;
};

}  // namespace skerry::detail
