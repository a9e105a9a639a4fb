#pragma once

#include <optional>
#include <skerry/address.hpp>
#include <skerry/any.hpp>
#include <skerry/input_counts.hpp>

namespace skerry::detail {

/// One of the counts in `InputCounts`.
using InputFate = std::uint64_t InputCounts::*;

/// A message from outside the model.
class Input {
public:
  Input() = default;
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input() = default;

  /// Sets `to` and `message`, while no event runs; or else says why it cannot enter.
  virtual std::optional<InputFate> resolve() = 0;
  /// Its way has ended, on any thread; the place to tell the sender.
  virtual void conclude(InputFate /*fate*/) {}

  PortPlace to;
  MessageRef message;
  /// Its event has ended with an exception.
  bool failed = false;
};

/// An input that owns its message.
class ValueInput final : public Input {
public:
  explicit ValueInput(PortPlace port) { to = port; }

  std::optional<InputFate> resolve() override {
    message = MessageTypeOf<Any>::open(&value);
    if (message.type == nullptr) message = {messageType<Any>(), &value};
    return std::nullopt;
  }

  Any value;
};

}  // namespace skerry::detail
