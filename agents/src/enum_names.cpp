#include <fmt/format.h>

#include <skerry/detail/enum_names.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <vector>

namespace skerry::detail {

std::string_view EnumNames::nameOf(std::uint64_t number) const {
  if (number >= signatures_.size()) return {};
  // It ends in "= shop::Mode::fast]", or in "= (shop::Mode)7]" for a number with no name.
  std::string_view name = signatures_[number];
  name.remove_suffix(1);
  name.remove_prefix(name.find_last_of(" :)") + 1);
  return name.find_first_of("0123456789") == 0 ? std::string_view{} : name;
}

std::optional<std::uint64_t> EnumNames::numberOf(std::string_view text) const {
  const std::string_view wanted = trimmed(text);
  if (wanted.find_first_of("+-0123456789") == 0) return std::nullopt;
  std::vector<std::string_view> names;
  for (std::uint64_t number = 0; number < signatures_.size(); ++number) {
    const std::string_view name = nameOf(number);
    if (name.empty()) continue;
    if (name == wanted) return number;
    names.push_back(name);
  }
  if (names.empty()) return std::nullopt;
  throw Error{
      fmt::format("{} is not a number or one of {}", inQuotes(text), fmt::join(names, ", "))};
}

}  // namespace skerry::detail
