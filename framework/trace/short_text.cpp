#include "short_text.hpp"

#include <algorithm>
#include <array>
#include <skerry/detail/message_type.hpp>
#include <vector>

#include "results/utf8.hpp"

namespace skerry::detail {
namespace {

// Whether `name` ends in a further argument, begun at `start`, that a container has by default.
bool endsInDefaultArgument(std::string_view name, std::size_t start) {
  return name.substr(0, start).ends_with(", ") &&
         std::ranges::any_of(
             std::array{"allocator<", "less<", "hash<", "equal_to<", "default_delete<"},
             [&](const char* usual) { return name.substr(start).starts_with(usual); });
}

}  // namespace

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return asUtf8(text);
  const auto continuesCharacter = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
  };
  for (int back = 0; back < 3 && continuesCharacter(text[bytes]); ++back) --bytes;
  return asUtf8(text.substr(0, bytes)) + "...";
}

std::string shortNameOf(const std::type_info& type) {
  const std::string full = nameOf(type);
  std::string name;
  // For each open bracket, where the name that is being read in it began.
  std::vector<std::size_t> starts{0};
  for (const char letter : full) {
    if (letter == ':') {
      name.resize(starts.back());
      continue;
    }
    if ((letter == ',' || letter == '>') && endsInDefaultArgument(name, starts.back()))
      name.resize(starts.back() - 2);
    name += letter;
    if (letter == '<' || letter == '(') starts.push_back(name.size());
    if ((letter == '>' || letter == ')') && starts.size() > 1) starts.pop_back();
    if (name.ends_with(", ")) starts.back() = name.size();
    if (name.ends_with(" >")) name.erase(name.size() - 2, 1);
  }
  return name;
}

}  // namespace skerry::detail
