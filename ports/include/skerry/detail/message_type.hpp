#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <typeinfo>

namespace skerry::detail {

struct MessageType;
class ByteReader;
class ByteWriter;
class Printer;

/// A message whose type is known only at run time. It does not own the object.
struct MessageRef {
  const MessageType* type = nullptr;
  void* object = nullptr;
};

/// What a `std::shared_ptr` points to.
struct SharedObject {
  std::shared_ptr<const void> pointer;
  const std::type_info* type;
  bool isConst;
  /// The object that it is a part of, if it is polymorphic.
  const void* whole = nullptr;
  const std::type_info* wholeType = nullptr;
};

/// What the engine can do with the messages of one type; see `messageType<T>`.
struct MessageType {
  const std::type_info* id;
  std::size_t size;
  std::size_t alignment;
  bool movesWithoutThrowing;

  void (*move)(void* to, void* from);
  /// Null if it is move-only.
  void (*copy)(void* to, const void* from);
  void (*destroy)(void* object);

  /// What an `Any` or a variant holds; null for other types.
  MessageRef (*open)(void* object);
  /// Null unless it is a `std::shared_ptr`.
  SharedObject (*share)(const void* object);

  /// Whether a port of this type lets the message in.
  bool (*accepts)(MessageRef message);
  /// Makes one of this type from an accepted message, which it may move from.
  void (*adopt)(void* to, MessageRef message);

  /// Null if it cannot be encoded.
  void (*encode)(ByteWriter& out, const void* object);
  void (*decode)(void* to, ByteReader& in);
  /// See `enrol`.
  const std::uint32_t* number;

  /// See `textOf`.
  void (*print)(Printer& out, const void* object);

  [[nodiscard]] std::string name() const;
};

/// A type's name as it is written in C++.
std::string nameOf(const std::type_info& type);

/// Numbers a type while the program starts, and so alike in all its processes. An `Any` crosses
/// between islands as that number and its value.
std::uint32_t enrol(const MessageType& type);
/// Null if no type has that number.
const MessageType* enrolled(std::uint32_t number);
/// The first whose `std::type_info` passes `test`; null if there is none.
template <class Test>
const MessageType* findEnrolled(Test test) {
  std::uint32_t number = 1;
  while (enrolled(number) != nullptr && !test(*enrolled(number)->id)) ++number;
  return enrolled(number);
}

/// What `message` holds, through any number of `Any`s and variants. Has no type if they are empty.
MessageRef innermost(MessageRef message);

[[nodiscard]] bool isCopyable(MessageRef message);

/// Points `object` at its part of type `base`. Returns false if it has no public, unique one.
bool castTo(const std::type_info& base, SharedObject& object);

}  // namespace skerry::detail
