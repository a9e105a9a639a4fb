#pragma once

#include <string>
#include <string_view>

namespace skerry::detail {

/// `text` without white space at its ends.
std::string_view trimmed(std::string_view text);

/// Users' text as it appears in a message: quoted, escaped and not too long.
std::string inQuotes(std::string_view text);

}  // namespace skerry::detail
