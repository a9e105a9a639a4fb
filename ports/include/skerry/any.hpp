#pragma once

#include <array>
#include <new>
#include <optional>
#include <skerry/detail/codec.hpp>
#include <skerry/detail/copyable_message.hpp>
#include <skerry/detail/message_traits.hpp>
#include <skerry/detail/message_type.hpp>
#include <skerry/detail/print.hpp>

namespace skerry {

/// A message of any type: what a `Port<>` carries. Unlike `std::any` it takes move-only values, and
/// it passes a typed port's filter as the value that it holds would.
class Any {
public:
  Any() = default;
  Any(const char* text) : Any{std::string{text}} {}

  template <class T>
    requires(!std::is_same_v<T, Any> && !requires { typename T::IsFieldProbe; })
  Any(T value) {
    hold({&detail::MessageTypeOf<T>::type, std::addressof(value)}, Way::move);
  }

  /// Throws an `Error` if the value is move-only.
  Any(const Any& other);
  Any(Any&& other) noexcept;
  Any& operator=(Any other) noexcept;
  ~Any();

  [[nodiscard]] bool hasValue() const { return type_ != nullptr; }
  /// The name of the value's type.
  [[nodiscard]] std::string typeName() const;

  /// Whether a port of type `T` would let it in.
  template <class T>
  [[nodiscard]] bool is() const {
    return detail::MessageTypeOf<T>::accepts(held());
  }

  /// The value if it is exactly a `T`, or a variant that holds one; else null.
  template <class T>
  [[nodiscard]] T* get() {
    return static_cast<T*>(find(typeid(T)));
  }
  template <class T>
  [[nodiscard]] const T* get() const {
    return static_cast<const T*>(find(typeid(T)));
  }

  /// A copy of the value as a port of type `T` would get it, or nothing if that would not let it
  /// in. Throws an `Error` if the value is move-only.
  template <class T>
  [[nodiscard]] std::optional<T> as() const {
    if (!is<T>()) return std::nullopt;
    return detail::MessageTypeOf<T>::take(Any{*this}.held());
  }

  /// For crossing between islands, which it can if its value can.
  void writeTo(detail::ByteWriter& out) const;
  static Any readFrom(detail::ByteReader& in);
  static Any readAs(const detail::MessageType& type, detail::ByteReader& in);

private:
  template <class T>
  friend struct detail::MessageTypeOf;
  enum class Way : bool { move, copy };

  void hold(detail::MessageRef value, Way way);
  template <class Construct>
  void emplace(const detail::MessageType& type, Construct construct);
  void takeFrom(Any& other) noexcept;
  void clear() noexcept;
  [[nodiscard]] detail::MessageRef held() const { return {type_, object_}; }
  [[nodiscard]] void* find(const std::type_info& type) const;

  const detail::MessageType* type_ = nullptr;
  void* object_ = nullptr;  // in small_, or on the heap
  alignas(void*) std::array<std::byte, 48> small_;
};

namespace detail {

template <class T>
struct MessageTypeOf {
  static bool isExactly(MessageRef message) {
    return message.type != nullptr && *message.type->id == typeid(T);
  }

  static bool accepts(MessageRef message) {
    if (std::is_same_v<T, Any> || isExactly(message)) return true;
    if (message.type == nullptr) return false;
    if (message.type->open != nullptr) return accepts(message.type->open(message.object));
    if constexpr (isVariant<T>) {
      return alternativeFor(message, alternatives()) != std::variant_npos;
    } else if constexpr (SharedPointer<T>) {
      using Pointee = typename T::element_type;
      if (message.type->share == nullptr) return false;
      SharedObject object = message.type->share(message.object);
      return (std::is_const_v<Pointee> || !object.isConst) && castTo(typeid(Pointee), object);
    }
    return false;
  }

  static T take(MessageRef message) {
    if constexpr (std::is_same_v<T, Any>) {
      Any any;
      any.hold(isExactly(message) ? open(message.object) : message, Any::Way::move);
      return any;
    } else {
      while (!isExactly(message) && message.type->open != nullptr) {
        message = message.type->open(message.object);
      }
      if constexpr (isVariant<T>) {
        if (!isExactly(message)) return takeAlternative(message, alternatives());
      } else if constexpr (SharedPointer<T>) {
        if (!isExactly(message)) {
          SharedObject object = message.type->share(message.object);
          castTo(typeid(typename T::element_type), object);
          return std::static_pointer_cast<typename T::element_type>(
              std::const_pointer_cast<void>(std::move(object.pointer)));
        }
      }
      return std::move(*static_cast<T*>(message.object));
    }
  }

  static constexpr auto alternatives() {
    return std::make_index_sequence<std::variant_size_v<T>>{};
  }
  template <std::size_t index>
  using Alternative = MessageTypeOf<std::variant_alternative_t<index, T>>;

  // The alternative of exactly the message's type, or else the first that accepts it.
  template <std::size_t... I>
  static std::size_t alternativeFor(MessageRef message, std::index_sequence<I...> /*all*/) {
    std::size_t index = std::variant_npos;
    static_cast<void>(((Alternative<I>::isExactly(message) && (index = I, true)) || ...) ||
                      ((Alternative<I>::accepts(message) && (index = I, true)) || ...));
    return index;
  }

  template <std::size_t... I>
  static T takeAlternative(MessageRef message, std::index_sequence<I...> all) {
    constexpr std::array takers{+[](MessageRef given) {
      return T{std::in_place_index<I>, Alternative<I>::take(given)};
    }...};
    return takers[alternativeFor(message, all)](message);
  }

  static MessageRef open(void* object) {
    auto& message = *static_cast<T*>(object);
    if constexpr (isVariant<T>) {
      if (message.valueless_by_exception()) return {};
      return std::visit(
          []<class Held>(Held& held) {
            return MessageRef{&MessageTypeOf<Held>::type, std::addressof(held)};
          },
          message);
    } else {
      return message.held();
    }
  }

  static SharedObject share(const void* object) {
    using Pointee = typename T::element_type;
    const T& pointer = *static_cast<const T*>(object);
    if constexpr (std::is_polymorphic_v<Pointee>) {
      if (const Pointee* pointee = pointer.get()) {
        return {pointer, &typeid(Pointee), std::is_const_v<Pointee>,
                dynamic_cast<const void*>(pointee), &typeid(*pointee)};
      }
    }
    return {pointer, &typeid(Pointee), std::is_const_v<Pointee>};
  }

  static constexpr MessageType describe() {
    MessageType described{};
    described.id = &typeid(T);
    described.size = sizeof(T);
    described.alignment = alignof(T);
    described.movesWithoutThrowing = std::is_nothrow_move_constructible_v<T>;
    described.move = [](void* to, void* from) { new (to) T(std::move(*static_cast<T*>(from))); };
    described.destroy = [](void* object) { static_cast<T*>(object)->~T(); };
    described.accepts = accepts;
    described.print = print<T>;
    described.number = &number;
    described.adopt = [](void* to, MessageRef message) { new (to) T(take(message)); };
    if constexpr (DeeplyCopyable::holds<T>()) {
      described.copy = [](void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); };
    }
    if constexpr (isVariant<T> || std::is_same_v<T, Any>) described.open = open;
    if constexpr (SharedPointer<T>) described.share = share;
    if constexpr (isEncodable<T>()) {
      described.encode = [](ByteWriter& out, const void* object) {
        encode(out, *static_cast<const T*>(object));
      };
      described.decode = [](void* to, ByteReader& in) { new (to) T(decode<T>(in)); };
    }
    return described;
  }

  static const MessageType type;
  static inline const std::uint32_t number = enrol(type);
};

template <class T>
constinit const MessageType MessageTypeOf<T>::type = describe();

/// The description of messages of type `T`; null for `NoMessage`.
template <class T>
constexpr const MessageType* messageType() {
  if constexpr (std::is_same_v<T, NoMessage>) {
    return nullptr;
  } else {
    return &MessageTypeOf<T>::type;
  }
}

}  // namespace detail

}  // namespace skerry
