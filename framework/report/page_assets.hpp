#pragma once

#include <string_view>

namespace skerry::detail {

/// The fixed parts of the page, which assets.cmake compiles in.
struct PageAssets {
  std::string_view style;
  std::string_view body;
  std::string_view libraries;
  std::string_view script;
  // In hexadecimal digits.
  std::string_view styleSha256;
  std::string_view librariesSha256;
  std::string_view scriptSha256;
};

extern const PageAssets pageAssets;

}  // namespace skerry::detail
