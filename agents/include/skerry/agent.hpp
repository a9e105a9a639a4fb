#pragma once

#include <skerry/detail/agent_base.hpp>
#include <skerry/detail/posted_message.hpp>
#include <skerry/logging.hpp>
#include <skerry/port.hpp>

namespace skerry {

/// A part of a model with its own state, ports and events, which are its members. Agents nest: a
/// member that is an agent is a child. See `detail::AgentBase` for `now()`, `date()`, `random()`,
/// `onChange()` and `finish()`, and `detail::ModelElement` for `path()` and `index()`.
class Agent : public detail::AgentBase {
public:
  // A template, so that where it is inherited it yields to a constructor that takes the name by
  // value.
  template <class = void>
  Agent(Agent* parent, const Name& name) : AgentBase{parent, name} {}

  /// The agent that holds this one, or null at the top of the model or of an island.
  [[nodiscard]] Agent* getParent() const;
  /// Whether it, or an agent that holds it, has been removed. It lasts until the event is over.
  [[nodiscard]] bool isRemoved() const { return elementPhase() == ElementPhase::stopped; }

  /// Sends to a port with no connection. The message arrives as an event, even with no delay, and
  /// the port receives it.
  template <class T>
  void send(const Address<T>& to, std::type_identity_t<T> message, Time delay = {}) {
    detail::post(*this, to.place(), message, delay);
  }

  /// Turns a mistake into a readable compiler message, and refuses a number that does not fit.
  template <class T, detail::NeedsChecking<T> Given>
  void send(const Address<T>& to, const Given& message, Time delay = {}) {
    send(to, detail::checkedMessage<T>(message, *this), delay);
  }

  /// This agent's logger, made on first use. Its lines carry the model time and the path.
  spdlog::logger& logger();

  /// Runs once all events are scheduled, for children before their parents. It may send, and
  /// `onChange()` follows.
  virtual void onStartup() {}
  /// Runs when the agent is removed, or its started simulation is destroyed; for parents first.
  virtual void onDestroy() {}

protected:
  /// The nameless parent of a model's top-level agents.
  explicit Agent(detail::IslandState& mainIsland) : AgentBase{mainIsland} {}

private:
  void elementStart() final {
    onStartup();
    onChange();
  }
  void elementFarewell() final { onDestroy(); }
};

}  // namespace skerry
