#pragma once

#include <string>
#include <string_view>
#include <typeinfo>

namespace skerry::detail {

/// The first `bytes` or so of `text` as valid UTF-8, with "..." if there is more.
std::string shortened(std::string_view text, std::size_t bytes);

/// With no namespace anywhere, as in "Queue<Customer>".
std::string shortNameOf(const std::type_info& type);

}  // namespace skerry::detail
