#pragma once

#include <string>
#include <string_view>

namespace skerry::detail {

/// The path with `[*]` for each index: "shop.tills[*].speed" for "shop.tills[3].speed".
std::string familyOf(std::string_view path);

/// Whether `pattern`, in which `[*]` stands for any index, names all that `path` names.
bool covers(std::string_view pattern, std::string_view path);

}  // namespace skerry::detail
