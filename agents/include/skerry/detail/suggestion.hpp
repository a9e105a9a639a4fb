#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skerry::detail {

/// The end of an error about an unknown name or path: "did you mean shop.servers?" if one of
/// `known` is like it, and else the nearest few of them.
std::string suggestionFor(std::string_view unknown, std::span<const std::string> known);

}  // namespace skerry::detail
