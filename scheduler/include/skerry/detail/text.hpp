#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace skerry::detail {

/// `text` without white space at its ends.
std::string_view trimmed(std::string_view text);

/// Only A to Z change, whatever the locale.
std::string inLowerCase(std::string_view text);

/// Nothing unless all of `text` is a number that fits.
template <class Number>
std::optional<Number> numberIn(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Users' text as it appears in a message: quoted, escaped and not too long.
std::string inQuotes(std::string_view text);

}  // namespace skerry::detail
