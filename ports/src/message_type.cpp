#include <boost/algorithm/string/replace.hpp>
#include <boost/core/demangle.hpp>
#include <skerry/detail/message_type.hpp>

#include <vector>

namespace skerry::detail {
namespace {

std::vector<const MessageType*>& roll() {
  static std::vector<const MessageType*> types;
  return types;
}

}  // namespace

std::uint32_t enrol(const MessageType& type) {
  roll().push_back(&type);
  return static_cast<std::uint32_t>(roll().size());
}

const MessageType* enrolled(std::uint32_t number) {
  return number >= 1 && number <= roll().size() ? roll()[number - 1] : nullptr;
}

std::string MessageType::name() const { return nameOf(*id); }

std::string nameOf(const std::type_info& type) {
  return boost::replace_all_copy(boost::core::demangle(type.name()),
                                 boost::core::demangle(typeid(std::string).name()), "std::string");
}

MessageRef innermost(MessageRef message) {
  while (message.type != nullptr && message.type->open != nullptr) {
    message = message.type->open(message.object);
  }
  return message;
}

bool isCopyable(MessageRef message) {
  for (; message.type != nullptr; message = message.type->open(message.object)) {
    if (message.type->copy == nullptr) return false;
    if (message.type->open == nullptr) break;
  }
  return true;
}

bool castTo(const std::type_info& base, SharedObject& object) {
  // dynamic_cast needs the source type at compile time. This is the test that `catch` makes.
  const auto from = [&](const std::type_info* type, const void* start) {
    void* address = const_cast<void*>(start);
    if (type == nullptr || !base.__do_catch(type, &address, 1)) return false;
    object.pointer = {object.pointer, address};
    return true;
  };
  return from(object.type, object.pointer.get()) || from(object.wholeType, object.whole);
}

}  // namespace skerry::detail
