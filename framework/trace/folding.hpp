#pragma once

#include "census.hpp"

namespace skerry::detail {

/// Merges the members of each population or row that has had more than a few, in all agents of its
/// owner's family alike. If that leaves many agents, it merges those of every population. A row
/// that fans out to a folded population is merged too.
Census folded(const Census& census);

}  // namespace skerry::detail
