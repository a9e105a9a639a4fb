#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace skerry::detail {

/// The names of an enum's numbers from 0 on, as the compiler spells them in a function's signature.
class EnumNames {
public:
  /// It has none for an enum without a fixed type, most of whose numbers are no valid constants.
  template <class Enum>
  static EnumNames of() {
    if constexpr (requires { Enum{std::underlying_type_t<Enum>{}}; }) {
      return ofNumbers<Enum>(std::make_index_sequence<64>{});
    } else {
      return EnumNames{{}};
    }
  }

  /// Empty if it has none.
  [[nodiscard]] std::string_view nameOf(std::uint64_t number) const;
  /// Nothing if the text is to be read as a number. Throws an `Error` for an unknown name.
  [[nodiscard]] std::optional<std::uint64_t> numberOf(std::string_view text) const;

private:
  explicit EnumNames(std::span<const char* const> signatures) : signatures_{signatures} {}

  template <auto Value>
  static const char* signatureWith() {
    return __PRETTY_FUNCTION__;
  }
  template <class Enum, std::size_t... Numbers>
  static EnumNames ofNumbers(std::index_sequence<Numbers...>) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): it looks for those with a name
    static const std::array signatures{signatureWith<static_cast<Enum>(Numbers)>()...};
    return EnumNames{signatures};
  }

  std::span<const char* const> signatures_;
};

}  // namespace skerry::detail
