#pragma once

#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/deserializer.hpp>
#include <caf/meta/type_name.hpp>
#include <caf/sec.hpp>
#include <caf/serializer.hpp>
#include <skerry/detail/codec.hpp>
#include <skerry/error.hpp>
#include <string_view>

namespace skerry::detail {

template <class T>
constexpr bool belongsToALibrary() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  return signature.find("T = caf::") != std::string_view::npos ||
         signature.find("T = std::") != std::string_view::npos;
}

/// A type that CAF knows nothing of, and that we can encode.
template <class T>
concept PlainMessage =
    std::is_class_v<T> && !std::is_empty_v<T> && !std::is_const_v<T> && !belongsToALibrary<T>() &&
    !caf::allowed_unsafe_message_type<T>::value && isEncodable<T>();

template <class Inspector, class T>
typename Inspector::result_type inspectEncoded(Inspector& inspector, T& value) {
  if constexpr (std::is_base_of_v<caf::deserializer, Inspector>) {
    std::string bytes;
    if (auto failure = inspector(bytes)) return failure;
    try {
      value = decodeAll<T>(std::as_bytes(std::span{bytes}));
    } catch (const Error& damage) {
      return make_error(caf::sec::invalid_argument, std::string{damage.what()});
    }
    return caf::none;
  } else if constexpr (std::is_base_of_v<caf::serializer, Inspector>) {
    ByteWriter out;
    encode(out, value);
    std::string bytes{reinterpret_cast<const char*>(out.bytes().data()), out.size()};
    return inspector(bytes);
  } else {
    return inspector(caf::meta::type_name(typeid(T).name()));
  }
}

}  // namespace skerry::detail

namespace caf {

/// Makes each such type a CAF message with no code. `T` is always one type: as a pack it makes this
/// the least specialised overload, so the application's own wins even if it is a template for all.
template <class Inspector, class... T>
typename std::enable_if_t<sizeof...(T) == 1 && (skerry::detail::PlainMessage<T> && ...),
                          Inspector>::result_type
inspect(Inspector& inspector, T&... value) {
  return skerry::detail::inspectEncoded(inspector, value...);
}

}  // namespace caf
