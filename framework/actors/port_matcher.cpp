#include "port_matcher.hpp"

#include <fmt/core.h>

#include <array>
#include <caf/type_erased_tuple.hpp>
#include <caf/type_nr.hpp>

namespace skerry::detail {
namespace {

constexpr const char* noPort = "it has no input port for that message";

template <class T>
const std::type_info* idIfComplete() {
  if constexpr (requires { sizeof(T); }) return &typeid(T);
  return nullptr;
}

template <class... Builtins>
const std::type_info* builtinType(std::uint16_t number,
                                  caf::detail::type_list<Builtins...> /*all*/) {
  const std::array types{idIfComplete<Builtins>()...};
  return number <= types.size() ? types[number - 1U] : nullptr;
}

// CAF does not tell these integer types apart.
const std::type_info* twinOf(const std::type_info& type) {
  using Byte = std::conditional_t<std::is_signed_v<char>, signed char, unsigned char>;
  if (type == typeid(long)) return &typeid(long long);
  if (type == typeid(unsigned long)) return &typeid(unsigned long long);
  return type == typeid(Byte) ? &typeid(char) : nullptr;
}

}  // namespace

PortMatcher::PortMatcher(AgentBase& agent, const PortBase* only)
    : agent_{&agent}, fixed_{only != nullptr} {
  if (fixed_) ports_.push_back(only->place().listing);
}

PortMatcher::Match PortMatcher::match(const caf::type_erased_tuple& content) {
  const auto [number, id] = content.type(0);
  for (const Known& known : known_) {
    if (known.number == number && known.id == id) return known.match;
  }
  const std::type_info* type = number == 0 ? id : builtinType(number, caf::sorted_builtin_types{});
  if (type == nullptr) return {.fault = noPort};
  if (ports_.empty()) listInputPorts();
  void* object = const_cast<void*>(content.get(0));
  Match found = findPort(*type, object);
  if (const auto* twin = found.fault.empty() ? nullptr : twinOf(*type)) {
    if (Match other = findPort(*twin, object); other.fault.empty()) found = std::move(other);
  }
  if (!found.fault.empty()) {
    if (!fixed_) ports_.clear();  // the agent may yet get such a port
  } else if (found.type->open == nullptr && found.type->share == nullptr) {
    known_.push_back({number, id, found});  // its port does not depend on what it holds
  }
  return found;
}

// A port of exactly its type is preferred to one of Any, a variant or a base.
PortMatcher::Match PortMatcher::findPort(const std::type_info& id, void* object) const {
  const MessageRef message{findEnrolled([&](const auto& one) { return one == id; }), object};
  if (message.type == nullptr) return {.fault = noPort};
  std::vector<const PortBase*> exact;
  std::vector<const PortBase*> wider;
  for (const Listing listing : ports_) {
    const PortBase* port = PortBase::at(ModelTree::islandOf(*agent_), listing);
    const MessageType* type = port != nullptr ? port->typeFor(Direction::receive) : nullptr;
    if (type != nullptr && type->accepts(message))
      (type == message.type ? exact : wider).push_back(port);
  }
  const auto& fitting = exact.empty() ? wider : exact;
  if (fitting.empty()) return {.fault = noPort};
  if (fitting.size() == 1) return {message.type, fitting[0]->place(), {}};
  return {.fault = fmt::format("both {} and {} take that message; send it to actorOf(port)",
                               fitting[0]->path(), fitting[1]->path())};
}

void PortMatcher::listInputPorts() {
  ModelTree::forEach(*agent_, [this](const ModelElement& element) {
    if (ModelTree::ownerOf(element) != agent_ || ModelTree::nameOf(element).starts_with('('))
      return;
    const auto* port = dynamic_cast<const PortBase*>(&element);
    if (port != nullptr && port->typeFor(Direction::receive) != nullptr)
      ports_.push_back(port->place().listing);
  });
}

}  // namespace skerry::detail
