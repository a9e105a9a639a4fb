#include <fmt/core.h>

#include <skerry/detail/island_mail.hpp>
#include <skerry/detail/posted_message.hpp>

#include "journey.hpp"

namespace skerry::detail {
namespace {

[[noreturn]] void refuseAbroad(const AgentBase& sender, const MessageType& type, Time delay,
                               Time least) {
  if (least == Time{}) {
    ModelTree::refuse(sender,
                      "it sends to an address in another island, which needs a lookahead; set "
                      "Options::lookahead (--lookahead) to the least delay of such messages");
  }
  if (delay < least) {
    ModelTree::refuse(sender,
                      fmt::format("it sends to another island with a delay of {}, less than the "
                                  "lookahead of {}; lengthen the one or shorten the other",
                                  delay.toString(), least.toString()));
  }
  ModelTree::refuse(sender,
                    "its message would cross between islands, but " + whyNotEncodable(type.name()));
}

void checkAbroad(const AgentBase& sender, const MessageType& type, Time delay) {
  const Time least = ModelTree::schedulerOf(sender).model().islands.addressLookahead;
  if (least == Time{} || delay < least || type.encode == nullptr)
    refuseAbroad(sender, type, delay, least);
}

}  // namespace

// First what leads to the port: its slot, or its island with the start of the outermost agent.
void PostedMessage::prefetchFirst() const {
  if (to_.isFixed()) {
    prefetchLines(island, 0, 3);
  } else if (island->directory) {
    island->directory->prefetch(to_);
  }
}

// A small agent is the port and what lies around it.
void PostedMessage::prefetchSecond() const {
  if (!to_.isFixed()) return prefetchLines(receiver(), -88, 4);
  const auto portEnd = static_cast<std::ptrdiff_t>(to_.offset() + sizeof(PortBase));
  prefetchLines(island->outermostAgent(), portEnd - 1 - (2 * cacheLine), 3);
}

void PostedMessage::deliver(Scheduler& scheduler, Time time, PortBase* port, Direction direction,
                            MessageRef message, std::uint64_t departure) const {
  scheduler.beginEvent(time, *this, port);
  if (direction == Direction::receive && goesToHandler(port, message)) [[likely]] {
    Observer* counter = scheduler.counter();
    if (counter != nullptr) counter->onHop(*island, Hop{0, port, direction, message, 0, {}, 0});
    if (counter != nullptr || !scheduler.isObserved()) return handle(scheduler, *port, message);
  }
  travel(scheduler, port, direction, message, departure);
}

void PostedMessage::deliverAnywhere(Scheduler& scheduler, Time time, MessageRef message) const {
  deliver(scheduler, time, receiver(), Direction::receive, message, sequence);
}

[[gnu::noinline]] void PostedMessage::travel(Scheduler& scheduler, PortBase* port,
                                             Direction direction, MessageRef message,
                                             std::uint64_t departure) const {
  const Ticket ticket{sender != local ? sender : island->rank, departure & ~std::uint64_t{1}};
  if (port != nullptr) {
    return scheduler.runAs(*port,
                           [&] { Journey{{port, direction}, message, 0, {0, ticket}}.go(); });
  }
  const std::string path = PortBase::formerPath(*island, to_);
  ModelTree::bequeath(*island, path, DropCause::receiverGone);
  scheduler.tell(&Observer::onReceiverGone, *island, ticket, path);
}

void postAbroad(AgentBase& sender, PortPlace to, MessageRef message, Time at) {
  checkAbroad(sender, *message.type,
              std::bit_cast<Time>(at.nanoseconds() - sender.now().nanoseconds()));
  Outbox::post(sender, sender, to, Direction::receive, message, at);
}

void refuseInConstructor(const ModelElement& sender) {
  if (ModelTree::schedulerOf(ModelTree::agentOf(sender)).isConstructing()) {
    ModelTree::refuse(sender, "a message cannot be sent in a constructor; send it in onStartup()");
  }
}

Time prepareToPost(AgentBase& sender, PortPlace to, MessageRef message, Time delay) {
  if (delay < Time{}) ModelTree::refuseNegative(sender, delay);
  if (to == PortPlace{}) {
    ModelTree::refuse(sender, "it sends to an empty address; get one from a port's address()");
  }
  refuseInConstructor(sender);
  IslandState& island = ModelTree::islandOf(sender);
  Scheduler& scheduler = *island.scheduler;
  if (scheduler.isRunning()) {
    scheduler.lifecycle().startNow(sender);
  } else if (!scheduler.isClosing()) {
    scheduler.model().start();
  }
  if (to.island != island.id) checkAbroad(sender, *message.type, delay);
  const Time at = later(scheduler.now(), delay);
  if (scheduler.isObserved() && at.isFinite()) {
    scheduler.tell(&Observer::onDeparture, island,
                   Departure{Scheduler::nextTicket(island), at, &sender, message, 0,
                             scheduler.calls().hop, to});
  }
  return at;
}

}  // namespace skerry::detail
