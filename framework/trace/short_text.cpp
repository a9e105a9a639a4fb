#include "short_text.hpp"

#include <skerry/detail/message_type.hpp>

#include "results/utf8.hpp"

namespace skerry::detail {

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
    name += letter;
    if (letter == '<' || letter == '(') starts.push_back(name.size());
    if ((letter == '>' || letter == ')') && starts.size() > 1) starts.pop_back();
    if (name.ends_with(", ")) starts.back() = name.size();
    if (name.ends_with(" >")) name.erase(name.size() - 2, 1);
  }
  return name;
}

}  // namespace skerry::detail
