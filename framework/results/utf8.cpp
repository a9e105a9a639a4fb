#include "utf8.hpp"

#include <fmt/core.h>

#include <boost/nowide/utf/utf.hpp>

namespace skerry::detail {

std::string asUtf8(std::string_view bytes) {
  namespace utf = boost::nowide::utf;
  std::string text;
  for (const auto* next = bytes.begin(); next != bytes.end();) {
    const auto* first = next;
    if (utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, bytes.end()))) {
      text.append(first, next);
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(*first));
      next = first + 1;
    }
  }
  return text;
}

}  // namespace skerry::detail
