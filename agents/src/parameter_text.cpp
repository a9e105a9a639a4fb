#include <fmt/core.h>

#include <cmath>
#include <skerry/detail/parameter_text.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

namespace skerry {

ParameterValue::ParameterValue(float value) : text_{fmt::format("{}", value)} {}
ParameterValue::ParameterValue(double value) : text_{fmt::format("{}", value)} {}

}  // namespace skerry

namespace skerry::detail {
namespace {

// As people type it: perhaps with a plus, and with spaces around it.
template <class Number>
std::optional<Number> typedNumberIn(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return numberIn<Number>(text);
}

template <class Whole>
Whole parseWhole(std::string_view text, Whole min, Whole max) {
  auto number = typedNumberIn<Whole>(text);
  // "1e6" is a whole number too, but "1.000" may mean a thousand.
  if (!number && text.find_first_of("eE") != std::string_view::npos) {
    const auto real = typedNumberIn<double>(text);
    // From 2^53 on, it may have been rounded.
    if (real && *real == std::floor(*real) && std::abs(*real) < 0x1p53 &&
        *real >= static_cast<double>(min)) {
      number = static_cast<Whole>(*real);
    }
  }
  if (number && *number >= min && *number <= max) return *number;
  throw Error{fmt::format("{} is not a whole number from {} to {}", inQuotes(text), min, max)};
}

}  // namespace

bool parseBool(std::string_view text) {
  const std::string word = inLowerCase(trimmed(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw Error{fmt::format("{} is neither true nor false", inQuotes(text))};
}

std::int64_t parseSigned(std::string_view text, std::int64_t min, std::int64_t max) {
  return parseWhole(text, min, max);
}

std::uint64_t parseUnsigned(std::string_view text, std::uint64_t max) {
  return parseWhole<std::uint64_t>(text, 0, max);
}

double parseReal(std::string_view text) {
  if (const auto number = typedNumberIn<double>(text); number && !std::isnan(*number))
    return *number;
  const bool comma = text.find(',') != std::string_view::npos;
  throw Error{fmt::format("{} is not a number{}", inQuotes(text),
                          comma ? "; use a decimal point, and no comma" : "")};
}

// By way of a double, it would be rounded twice.
float parseFloat(std::string_view text) {
  const double near = parseReal(text);
  if (const auto number = typedNumberIn<float>(text)) return *number;
  if (std::abs(near) < 1) return static_cast<float>(near);
  throw Error{fmt::format("{} is too large; the most is {}", inQuotes(text),
                          std::numeric_limits<float>::max())};
}

}  // namespace skerry::detail
