#pragma once

#include <array>
#include <deque>
#include <forward_list>
#include <iterator>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <skerry/detail/bytes.hpp>
#include <skerry/detail/message_traits.hpp>
#include <skerry/detail/visit_fields.hpp>
#include <skerry/encoding.hpp>
#include <string>
#include <vector>

// Values as bytes, for the same build on machines of one kind. Every value takes at least one byte,
// so that a count can be checked against what follows it.

namespace skerry::detail {

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Args>
inline constexpr bool isA<Template<Args...>, Template> = true;

template <class T>
inline constexpr bool isStdArray = false;
template <class T, std::size_t size>
inline constexpr bool isStdArray<std::array<T, size>> = true;

template <class T>
concept Hooked = requires(const T& value) { Encoding<T>::encode(value); };
template <Hooked T>
using PlainOf = std::remove_cvref_t<decltype(Encoding<T>::encode(std::declval<const T&>()))>;

/// One of our own types that works on the bytes itself.
template <class T>
concept SelfCoding = requires(ByteReader& in) {
  { T::readFrom(in) } -> std::same_as<T>;
};

template <class T>
concept RawValue =
    !Hooked<T> && !std::is_same_v<T, bool> && (std::is_arithmetic_v<T> || std::is_enum_v<T>);

/// Named one by one: a class derived from a container may have more to it.
template <class T>
concept OrderedContainer =
    isA<T, std::basic_string> || isA<T, std::vector> || isA<T, std::deque> || isA<T, std::list> ||
    isA<T, std::forward_list> ||
    ((isA<T, std::set> || isA<T, std::multiset> || isA<T, std::map> || isA<T, std::multimap>) &&
     std::is_empty_v<typename T::key_compare>);

template <class T>
concept RawRun = (isA<T, std::basic_string> || isA<T, std::vector> || isStdArray<T>) &&
                 RawValue<typename T::value_type>;

struct Encodable {
  template <class T, class... Within>
  static constexpr bool holds() {
    using Inner = ForParts<Encodable, T, Within...>;
    if constexpr ((std::is_same_v<T, Within> || ...) || SelfCoding<T> || RawValue<T> ||
                  std::is_same_v<T, bool>) {
      return true;
    } else if constexpr (Hooked<T>) {
      return Inner::template Test<PlainOf<T>>::value;
    } else if constexpr (OrderedContainer<T> || isStdArray<T> || isA<T, std::optional>) {
      return Inner::template Test<typename T::value_type>::value;
    } else if constexpr (Components<T>::value) {
      return Components<T>::template all<Inner::template Test>;
    } else if constexpr (hasVisibleFields<T>()) {
      return Components<FieldsOf<T>>::template all<Inner::template Test>;
    } else {
      return false;
    }
  }
};

template <class T>
constexpr bool isEncodable() {
  return Encodable::holds<T>();
}

template <class T>
void encode(ByteWriter& out, const T& value) {
  const auto encodeAll = [&out](const auto&... parts) {
    if constexpr (sizeof...(parts) == 0) encode(out, false);
    (encode(out, parts), ...);
  };
  if constexpr (Hooked<T>) {
    const auto nesting = out.nest();
    encode(out, Encoding<T>::encode(value));
  } else if constexpr (SelfCoding<T>) {
    value.writeTo(out);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    out.write(&value, sizeof value);
  } else if constexpr (RawRun<T>) {
    encode<std::uint64_t>(out, value.size());
    out.write(value.data(), value.size() * sizeof(typename T::value_type));
  } else if constexpr (OrderedContainer<T> || isStdArray<T>) {
    const auto nesting = out.nest();
    encode(out, static_cast<std::uint64_t>(std::ranges::distance(value)));
    for (const auto& element : value) encode<typename T::value_type>(out, element);
  } else if constexpr (isA<T, std::optional>) {
    encode(out, value.has_value());
    if (value) encode(out, *value);
  } else if constexpr (isVariant<T>) {
    encode(out, static_cast<std::uint8_t>(value.index()));
    std::visit(encodeAll, value);
  } else if constexpr (Components<T>::value) {
    std::apply(encodeAll, value);
  } else {
    visitFields(value, encodeAll);
  }
}

template <class T>
T decode(ByteReader& in);

template <class T, class... Parts>
T decodeParts(ByteReader& in, std::tuple<Parts...>* /*types*/) {
  if constexpr (sizeof...(Parts) == 0) in.readChoice(1);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"  // a bit-field is narrower than its type
  // Braces keep the order.
  return T{decode<std::remove_const_t<Parts>>(in)...};
#pragma GCC diagnostic pop
}

template <class T, class A, class B>
T decodeParts(ByteReader& in, std::pair<A, B>* /*types*/) {
  return decodeParts<T>(in, static_cast<std::tuple<A, B>*>(nullptr));
}

template <class T, std::size_t... I>
T decodeVariant(ByteReader& in, std::index_sequence<I...> /*alternatives*/) {
  constexpr std::array decoders{+[](ByteReader& from) {
    return T{std::in_place_index<I>, decode<std::variant_alternative_t<I, T>>(from)};
  }...};
  return decoders[in.readChoice(decoders.size())](in);
}

template <class T>
T decodeArray(ByteReader& in) {
  using Element = typename T::value_type;
  constexpr std::size_t size = std::tuple_size_v<T>;
  if (in.readCount(1) != size) ByteReader::refuse("an array has the wrong length");
  if constexpr (RawRun<T>) {
    return size == 0 ? T{} : in.read<T>();
  } else if constexpr (std::is_default_constructible_v<Element> &&
                       std::is_move_assignable_v<Element>) {
    T array{};
    for (auto& element : array) element = decode<Element>(in);
    return array;
  } else {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return T{{(void(I), decode<Element>(in))...}};
    }(std::make_index_sequence<size>{});
  }
}

template <class T>
T decodeContainer(ByteReader& in) {
  using Element = typename T::value_type;
  T container;
  if constexpr (RawRun<T>) {
    const auto bytes = in.take(in.readCount(sizeof(Element)) * sizeof(Element));
    container.resize(bytes.size() / sizeof(Element));
    if (!bytes.empty()) std::memcpy(container.data(), bytes.data(), bytes.size());
  } else {
    const auto nesting = in.nest();
    for (std::size_t left = in.readCount(1); left != 0; --left) {
      if constexpr (isA<T, std::forward_list>) {
        container.push_front(decode<Element>(in));
      } else if constexpr (requires { typename T::key_type; }) {
        container.insert(container.end(), decode<Element>(in));
      } else {
        container.push_back(decode<Element>(in));
      }
    }
    if constexpr (isA<T, std::forward_list>) container.reverse();
  }
  return container;
}

template <class T>
T decode(ByteReader& in) {
  if constexpr (Hooked<T>) {
    const auto nesting = in.nest();
    return Encoding<T>::decode(decode<PlainOf<T>>(in));
  } else if constexpr (SelfCoding<T>) {
    return T::readFrom(in);
  } else if constexpr (std::is_same_v<T, bool>) {
    return in.readChoice(2) != 0;
  } else if constexpr (RawValue<T>) {
    return in.read<T>();
  } else if constexpr (OrderedContainer<T>) {
    return decodeContainer<T>(in);
  } else if constexpr (isStdArray<T>) {
    return decodeArray<T>(in);
  } else if constexpr (isA<T, std::optional>) {
    return decode<bool>(in) ? T{std::in_place, decode<typename T::value_type>(in)} : T{};
  } else if constexpr (isVariant<T>) {
    return decodeVariant<T>(in, std::make_index_sequence<std::variant_size_v<T>>{});
  } else if constexpr (Components<T>::value) {
    return decodeParts<T>(in, static_cast<T*>(nullptr));
  } else {
    return decodeParts<T>(in, static_cast<FieldsOf<T>*>(nullptr));
  }
}

/// Reads a value that fills `bytes`.
template <class T>
T decodeAll(std::span<const std::byte> bytes) {
  ByteReader in{bytes};
  T value = decode<T>(in);
  in.expectEnd();
  return value;
}

}  // namespace skerry::detail
