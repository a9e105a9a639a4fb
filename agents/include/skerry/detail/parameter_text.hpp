#pragma once

#include <cstdint>
#include <limits>
#include <skerry/detail/enum_names.hpp>
#include <skerry/parameter_value.hpp>
#include <string>
#include <string_view>

namespace skerry::detail {

// Each throws an `Error` that says what is wrong with the text.
bool parseBool(std::string_view text);
std::int64_t parseSigned(std::string_view text, std::int64_t min, std::int64_t max);
std::uint64_t parseUnsigned(std::string_view text, std::uint64_t max);
double parseReal(std::string_view text);
float parseFloat(std::string_view text);

/// A type that reads and writes itself, as `Time` and `Rate` do.
template <class T>
concept SelfParsing = requires(std::string_view text, const T& value) {
  { T::parse(text) } -> std::same_as<T>;
  { value.toString() } -> std::convertible_to<std::string>;
};

template <class T>
concept ParameterType = SelfParsing<T> || std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                        std::same_as<T, std::string> || std::same_as<T, Date>;

template <ParameterType T>
T parseParameter(std::string_view text) {
  using Limits = std::numeric_limits<T>;
  if constexpr (SelfParsing<T>) {
    return T::parse(text);
  } else if constexpr (std::is_enum_v<T>) {
    if (const auto number = EnumNames::of<T>().numberOf(text)) return static_cast<T>(*number);
    return static_cast<T>(parseParameter<std::underlying_type_t<T>>(text));
  } else if constexpr (std::same_as<T, bool>) {
    return parseBool(text);
  } else if constexpr (std::signed_integral<T>) {
    return static_cast<T>(parseSigned(text, Limits::min(), Limits::max()));
  } else if constexpr (std::unsigned_integral<T>) {
    return static_cast<T>(parseUnsigned(text, Limits::max()));
  } else if constexpr (std::same_as<T, float>) {
    return parseFloat(text);
  } else if constexpr (std::floating_point<T>) {
    return parseReal(text);
  } else {
    return T{text};
  }
}

template <ParameterType T>
std::string printParameter(const T& value) {
  if constexpr (SelfParsing<T>) {
    return value.toString();
  } else if constexpr (std::is_enum_v<T>) {
    const auto name = EnumNames::of<T>().nameOf(static_cast<std::uint64_t>(value));
    if (!name.empty()) return std::string{name};
    return std::to_string(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::same_as<T, long double>) {
    return printParameter(static_cast<double>(value));
  } else {
    return ParameterValue{value}.text();
  }
}

}  // namespace skerry::detail
