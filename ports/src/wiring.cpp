#include <skerry/detail/tap.hpp>
#include <skerry/wiring.hpp>

#include "connection.hpp"

namespace skerry {
namespace {

PortLink linkOf(const detail::End& end) {
  const detail::Connection& connection = *end.connection;
  return {end.far.port,
          connection.abroad(),
          end.list != detail::Wiring::mute ? std::optional{static_cast<PortDirection>(end.list)}
                                           : std::nullopt,
          end.far.direction,
          connection.delay(),
          connection.kind() == detail::Connection::Kind::passThrough};
}

}  // namespace

std::vector<PortLink> linksOf(const AnyPort& port) {
  std::vector<PortLink> links;
  if (const detail::Wiring* wiring = detail::Wiring::of(port)) {
    wiring->forEachEnd([&](const detail::End& end) { links.push_back(linkOf(end)); });
  }
  return links;
}

std::vector<PortLink> linksOf(const AnyPort& port, PortDirection leaving) {
  std::vector<PortLink> links;
  for (const auto* end = detail::Wiring::firstEnd(port, leaving); end != nullptr; end = end->next) {
    links.push_back(linkOf(*end));
  }
  return links;
}

void detail::markAsTap(PortBase& port) { Wiring::ensure(port).isTap = true; }

bool hasHandler(const AnyPort& port, PortDirection direction) {
  return detail::Wiring::handlerOf(port, direction) != nullptr;
}

}  // namespace skerry
