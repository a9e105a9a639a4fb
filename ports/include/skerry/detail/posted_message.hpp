#pragma once

#include <skerry/any.hpp>
#include <skerry/detail/occurrence.hpp>
#include <skerry/detail/port_base.hpp>

namespace skerry::detail {

/// A message that arrives as an event, at a port that may be gone by then.
class PostedMessage : public Occurrence {
public:
  void prefetchFirst() const override;
  void prefetchSecond() const override;

protected:
  PostedMessage(IslandState& where, std::uint64_t number, Listing to)
      : Occurrence{where, number}, to_{to} {}
  ~PostedMessage() = default;

  /// Begins the event, and takes `message` through the port or counts its drop. `departure` is the
  /// sequence number with which it left.
  void deliver(Scheduler& scheduler, Time time, PortBase* port, Direction direction,
               MessageRef message, std::uint64_t departure) const;
  /// The same for an addressed message, at its port.
  [[gnu::always_inline]] void deliver(Scheduler& scheduler, Time time, MessageRef message) const {
    IslandState* home = scheduler.home();
    const bool atHome = home == island;
    asm("" : "+r"(home));  // or the compiler would use `island`, since they are equal
    PortBase* port = atHome ? PortBase::plainlyAt(*home, to_) : PortBase::plainlyAt(*island, to_);
    if (!deliverPlainly(scheduler, time, port, message)) deliverAnywhere(scheduler, time, message);
  }
  /// Delivers a message that goes straight to the handler of what `port` receives, if nobody takes
  /// note of its event. Returns false for any other.
  [[gnu::always_inline]] bool deliverPlainly(Scheduler& scheduler, Time time, PortBase* port,
                                             MessageRef message) const {
    if (!goesToHandler(port, message) || scheduler.isNoteworthy(*this)) [[unlikely]] {
      return false;
    }
    scheduler.countEvent(time, *this, port);
    handle(scheduler, *port, message);
    return true;
  }

  /// The port's `typeFor`, without a call if it has a handler.
  [[nodiscard]] static const MessageType* typeAt(const PortBase& port, Direction direction) {
    const MessageType* handled = direction == Direction::receive ? port.handledType_ : nullptr;
    return handled != nullptr ? handled : port.typeFor(direction);
  }

  /// Null if it is gone.
  [[nodiscard]] PortBase* receiver() const { return PortBase::at(*island, to_); }

private:
  [[nodiscard]] static bool goesToHandler(const PortBase* port, MessageRef message) {
    return port != nullptr && port->handledType_ == message.type;
  }
  [[gnu::always_inline]] static void handle(Scheduler& scheduler, PortBase& port,
                                            MessageRef message) {
    scheduler.runAs(port,
                    [&] { port.handle(Direction::receive, port.onReceive_, message.object); });
  }
  void deliverAnywhere(Scheduler& scheduler, Time time, MessageRef message) const;
  void travel(Scheduler& scheduler, PortBase* port, Direction direction, MessageRef message,
              std::uint64_t departure) const;

  Listing to_;
};

/// Frees a message when its event is over, however that ends.
template <class Message>
class Disposal {
public:
  Disposal(Message& message, Scheduler& scheduler) : message_{&message}, scheduler_{&scheduler} {}
  Disposal(const Disposal&) = delete;
  Disposal& operator=(const Disposal&) = delete;
  ~Disposal() { message_->discard(*scheduler_); }

private:
  Message* message_;
  Scheduler* scheduler_;
};

/// A message sent to an address in its sender's island.
template <class T>
class AddressedMessage final : public PostedMessage {
public:
  AddressedMessage(IslandState& where, std::uint64_t number, Listing to, T&& message)
      : PostedMessage{where, number, to}, message_(std::move(message)) {}

  void fire(Scheduler& scheduler, Time time) override {
    const Disposal disposal{*this, scheduler};
    deliver(scheduler, time, {messageType<T>(), std::addressof(message_)});
  }
  void discard(Scheduler& scheduler) noexcept override { scheduler.pool().destroy(this); }

private:
  [[no_unique_address]] T message_;
};

/// Does what a send needs unless it is an ordinary one, from a started agent in a running,
/// unobserved model: throws if it is not allowed, starts what has not started, and tells the
/// observers. Returns when the message arrives.
Time prepareToPost(AgentBase& sender, PortPlace to, MessageRef message, Time delay);

void refuseInConstructor(const ModelElement& sender);

void postAbroad(AgentBase& sender, PortPlace to, MessageRef message, Time at);

template <class T>
[[gnu::always_inline]] inline void post(AgentBase& sender, PortPlace to, T& message, Time delay) {
  IslandState& island = ModelTree::islandOf(sender);
  const Time now = island.scheduler->now();
  Time at = plainSum(now, delay);
  if (!endsInTime(now, delay) || !island.scheduler->calls().isQuick(std::addressof(message)) ||
      !ModelTree::hasBegun(sender) || to.listing == Listing{}) [[unlikely]] {
    at = prepareToPost(sender, to, {messageType<T>(), std::addressof(message)}, delay);
    if (at == Time::infinity()) return;
  }
  if (to.island != island.id) {
    return postAbroad(sender, to, {messageType<T>(), std::addressof(message)}, at);
  }
  Scheduler& scheduler = *island.scheduler;
  scheduler.pushNewest(
      at, scheduler.pool().create<AddressedMessage<T>>(island, scheduler.nextSequence(island, at),
                                                       to.listing, std::move(message)));
}

}  // namespace skerry::detail
