#pragma once

#include <algorithm>
#include <memory>
#include <skerry/detail/bytes.hpp>
#include <skerry/detail/message_type.hpp>
#include <skerry/detail/pool.hpp>

namespace skerry::detail {

/// A message that the engine owns: a branch's copy, or one that is converted, decoded or delayed.
class Parcel {
public:
  struct Deleter {
    Pool* pool;
    void operator()(Parcel* parcel) const noexcept {
      const MessageType& type = *parcel->type_;
      type.destroy(parcel->message().object);
      pool->release(parcel, sizeFor(type), alignmentFor(type));
    }
  };
  using Owned = std::unique_ptr<Parcel, Deleter>;

  static Owned copyOf(MessageRef message, Pool& pool) {
    return make(*message.type, pool, [&](void* to) { message.type->copy(to, message.object); });
  }
  static Owned movedFrom(MessageRef message, Pool& pool) {
    return make(*message.type, pool, [&](void* to) { message.type->move(to, message.object); });
  }
  static Owned converted(MessageRef message, const MessageType& type, Pool& pool) {
    return make(type, pool, [&](void* to) { type.adopt(to, message); });
  }
  [[gnu::always_inline]] static Owned decoded(std::span<const std::byte> bytes,
                                              const MessageType& type, Pool& pool) {
    ByteReader in{bytes};
    Owned parcel = make(type, pool, [&](void* to) { type.decode(to, in); });
    in.expectEnd();
    return parcel;
  }

  MessageRef message() { return {type_, reinterpret_cast<std::byte*>(this) + offsetFor(*type_)}; }

  // In a delay line:
  Parcel* next = nullptr;
  std::uint64_t departure = 0;

private:
  explicit Parcel(const MessageType& type) : type_{&type} {}

  static std::size_t alignmentFor(const MessageType& type) {
    return std::max(type.alignment, alignof(Parcel));
  }
  static std::size_t offsetFor(const MessageType& type) {
    return (sizeof(Parcel) + type.alignment - 1) & ~(type.alignment - 1);
  }
  static std::size_t sizeFor(const MessageType& type) { return offsetFor(type) + type.size; }

  template <class Construct>
  static Owned make(const MessageType& type, Pool& pool, Construct construct) {
    auto* parcel = new (pool.allocate(sizeFor(type), alignmentFor(type))) Parcel{type};
    try {
      construct(parcel->message().object);
    } catch (...) {
      pool.release(parcel, sizeFor(type), alignmentFor(type));
      throw;
    }
    return Owned{parcel, Deleter{&pool}};
  }

  const MessageType* type_;
};

}  // namespace skerry::detail
