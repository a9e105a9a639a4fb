#include <fmt/format.h>

#include <locale>
#include <skerry/detail/text.hpp>

namespace skerry::detail {
namespace {

constexpr std::size_t longestQuoted = 200;

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const auto first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) + 1 - first);
}

std::string inLowerCase(std::string_view text) {
  std::string lower{text};
  std::use_facet<std::ctype<char>>(std::locale::classic())
      .tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

std::string inQuotes(std::string_view text) {
  return fmt::format("{:?}{}", text.substr(0, longestQuoted),
                     text.size() > longestQuoted ? "..." : "");
}

}  // namespace skerry::detail
