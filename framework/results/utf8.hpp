#pragma once

#include <string>
#include <string_view>

namespace skerry::detail {

/// `bytes` with each one that is not part of a UTF-8 character spelled as `\xNN`. Unlike a
/// replacement character, that keeps different names different.
std::string asUtf8(std::string_view bytes);

}  // namespace skerry::detail
