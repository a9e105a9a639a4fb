#include "endpoint.hpp"

#include <fmt/core.h>

#include <limits>
#include <skerry/detail/parameter_text.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

namespace skerry::detail {

Endpoint Endpoint::parse(std::string_view text) {
  const auto colon = text.rfind(':');
  std::string_view host = text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  if (colon == std::string_view::npos || host.empty() ||
      host.find_first_of(bracketed ? " /[]" : " /[]:") != std::string_view::npos) {
    throw Error{
        fmt::format("{} is not HOST:PORT, such as alpha:7000 or [::1]:7000", inQuotes(text))};
  }
  const auto port =
      parseSigned(text.substr(colon + 1), 1, std::numeric_limits<std::uint16_t>::max());
  return {std::string{host}, static_cast<std::uint16_t>(port)};
}

std::string Endpoint::toString() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

bool isLoopback(std::string_view host) {
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") &&
          host.find_first_not_of(".0123456789") == std::string_view::npos);
}

}  // namespace skerry::detail
