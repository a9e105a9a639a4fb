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
  void deliver(Scheduler& scheduler, Time time, MessageRef message) const;

  /// Null if it is gone.
  [[nodiscard]] PortBase* receiver() const { return PortBase::at(*island, to_); }

private:
  [[nodiscard]] static bool isQuick(const Scheduler& scheduler, const PortBase* port,
                                    const MessageType* type);
  void deliverQuickly(Scheduler& scheduler, Time time, PortBase& port, void* message) const;
  void deliverSlowly(Scheduler& scheduler, Time time, PortBase* port, Direction direction,
                     MessageRef message, std::uint64_t departure) const;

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
/// observers.
void prepareToPost(AgentBase& sender, PortPlace to, MessageRef message, Time delay);

void refuseInConstructor(const ModelElement& sender);

void postAbroad(AgentBase& sender, PortPlace to, MessageRef message, Time delay);

template <class T>
[[gnu::always_inline]] inline void post(AgentBase& sender, PortPlace to, T& message, Time delay) {
  IslandState& island = ModelTree::islandOf(sender);
  if (!island.scheduler->calls().isQuick(std::addressof(message)) || !ModelTree::hasBegun(sender) ||
      delay < Time{} || to.listing == Listing{}) [[unlikely]] {
    prepareToPost(sender, to, {messageType<T>(), std::addressof(message)}, delay);
  }
  if (to.island != island.id) {
    return postAbroad(sender, to, {messageType<T>(), std::addressof(message)}, delay);
  }
  Scheduler& scheduler = *island.scheduler;
  const Time at = later(scheduler.now(), delay);
  if (at == Time::infinity()) [[unlikely]] {
    return;
  }
  scheduler.push(
      at, scheduler.pool().create<AddressedMessage<T>>(island, scheduler.nextSequence(island, at),
                                                       to.listing, std::move(message)));
}

}  // namespace skerry::detail
