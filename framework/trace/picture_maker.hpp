#pragma once

#include "census.hpp"

namespace skerry::detail {

/// Folds the census, puts it in order, and cuts it to a size that can be drawn.
Picture pictureOf(const Census& census);

}  // namespace skerry::detail
