#pragma once

#include <skerry/any.hpp>

#include <skerry/detail/port_handler.hpp>

namespace skerry {

/// A point where an agent receives messages of type `In` and sends messages of type `Out`.
///
/// A handler takes the message, usually by reference, and may change it. If it returns true the
/// message goes on, and if false it is dropped; if it returns nothing, it has taken delivery.
template <class In = Any, class Out = In>
class Port : public detail::PortBase {
  static constexpr bool receives = !std::is_same_v<In, NoMessage>;
  static constexpr bool sends = !std::is_same_v<Out, NoMessage>;
  static_assert(std::is_same_v<In, std::decay_t<In>> && std::is_same_v<Out, std::decay_t<Out>>,
                "skerry: a port's message type is a plain value type, with no const or reference");

public:
  using Received = In;
  using Sent = Out;

  Port(detail::AgentBase* owner, const Name& name) : PortBase{owner, name} {}

  /// Runs `onSend`, then forwards along the external connections, in the order of connecting.
  /// Without a delay, the message has been delivered when this returns.
  void send(Out message)
    requires sends
  {
    sendMessage(std::addressof(message));
  }
  /// Sends a `Signal`.
  void send()
    requires(detail::mayPass<Signal, Out>())
  {
    send(Out{Signal{}});
  }

  /// Runs `onReceive`, then forwards along the internal connections.
  void receive(In message)
    requires receives
  {
    receiveMessage(std::addressof(message));
  }

  /// Sets the handler of what is sent, in place of any earlier one.
  template <class Handler>
  void onSend(Handler handler) {
    static_assert(sends, "skerry: an InPort sends nothing, so it has no onSend");
    if constexpr (sends) {
      setHandler(detail::Direction::send, detail::toHandler<Out>(std::move(handler)));
    }
  }

  /// Sets the handler of what is received, in place of any earlier one.
  template <class Handler>
  void onReceive(Handler handler) {
    static_assert(receives, "skerry: an OutPort receives nothing, so it has no onReceive");
    if constexpr (receives) {
      setHandler(detail::Direction::receive, detail::toHandler<In>(std::move(handler)));
    }
  }

  [[nodiscard]] Address<In> address() const {
    static_assert(receives, "skerry: an OutPort receives nothing, so it has no address");
    return Address<In>{place()};
  }

  // These turn mistakes into readable compiler messages, and refuse a number that does not fit.

  template <class Given = NoMessage>
    requires(!sends || detail::NeedsChecking<Given, Out>)
  void send(const Given& message) {
    static_assert(sends, "skerry: an InPort cannot send; use an OutPort or a Port");
    if constexpr (sends) send(detail::checkedMessage<Out>(message, *this));
  }

  template <class Given = NoMessage>
    requires(!receives || detail::NeedsChecking<Given, In>)
  void receive(const Given& message) {
    static_assert(receives, "skerry: an OutPort cannot receive; use an InPort or a Port");
    if constexpr (receives) receive(detail::checkedMessage<In>(message, *this));
  }

  [[nodiscard]] const detail::MessageType* typeFor(detail::Direction direction) const final {
    return direction == detail::Direction::send ? detail::messageType<Out>()
                                                : detail::messageType<In>();
  }

protected:
  /// `send` without its move, for a port of your own that has the message already. The receiver may
  /// move from it.
  [[gnu::always_inline]] void sendInPlace(Out& message)
    requires sends
  {
    sendMessage(std::addressof(message));
  }
};

template <class T = Any>
using InPort = Port<T, NoMessage>;

template <class T = Any>
using OutPort = Port<NoMessage, T>;

}  // namespace skerry
