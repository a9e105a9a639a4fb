#pragma once

#include <memory>
#include <optional>
#include <skerry/simulation.hpp>
#include <string>
#include <vector>

namespace skerry {

namespace detail {
class Watchers;
}

/// A model's agents, ports and connections, with what has passed through them. The members of a
/// large population are folded into one, whose counts are their sums, so it stays small.
struct Picture {
  /// A position in `agents` or in `ports`.
  using Id = std::size_t;

  /// An event, transition or statechart that has fired or dropped something.
  struct Part {
    std::string name;
    std::uint64_t events = 0;
    DropCounts drops;
  };

  struct Agent {
    std::optional<Id> parent;
    /// With `[*]` for the index if it is folded.
    std::string name;
    std::string path;
    std::string type;
    bool island = false;
    /// It is one of the library's process blocks, so that its children are not the modeller's.
    bool block = false;
    bool folded = false;
    /// How many living agents of the whole model it stands for.
    std::uint64_t count = 0;
    /// How many of its children had no room.
    std::uint64_t hidden = 0;
    std::vector<Part> parts;
  };

  struct Port {
    Id agent = 0;
    std::string name;
    /// The types of message; empty for a direction in which it is closed.
    std::string receives;
    std::string sends;
    std::uint64_t received = 0;
    std::uint64_t sent = 0;
    DropCounts drops;
  };

  struct Delays {
    Time least;
    Time most;

    /// As in "2h", or "2h to 3h".
    [[nodiscard]] std::string toString() const;
  };

  struct Connection {
    Id from = 0;
    Id to = 0;
    bool bothWays = false;
    std::uint64_t messages = 0;
    std::uint64_t messagesBack = 0;
    /// How many standing connections it stands for.
    std::uint64_t count = 0;
    std::optional<Delays> delay;
  };

  /// What an agent has sent to the address of a port.
  struct Addressed {
    Id agent = 0;
    Id port = 0;
    std::uint64_t messages = 0;
    Delays delay;
  };

  /// What had no room, counted after folding.
  struct Omitted {
    std::uint64_t agents = 0;
    std::uint64_t ports = 0;
    std::uint64_t parts = 0;
    std::uint64_t connections = 0;
  };

  /// Each follows its parent.
  std::vector<Agent> agents;
  std::vector<Port> ports;
  std::vector<Connection> connections;
  std::vector<Addressed> addressed;
  Omitted omitted;

  /// For Graphviz's `dot`.
  [[nodiscard]] std::string toDot() const;
  [[nodiscard]] std::string toJson() const;
};

/// Counts a model's events, messages and drops while it lives, for a `Picture`. That changes no
/// result, and the picture is the same in every layout.
///
/// Make it between run calls; it may outlive the simulation, which can have one at a time.
class Diagram {
public:
  explicit Diagram(Simulation& simulation);
  Diagram(const Diagram&) = delete;
  Diagram& operator=(const Diagram&) = delete;
  ~Diagram();

  /// The model as it is now; an `Error` during a run call, or if the simulation is gone. It builds
  /// the model's islands, after which no more can be made.
  [[nodiscard]] Picture picture() const;

private:
  std::shared_ptr<detail::Watchers> watchers_;
};

}  // namespace skerry
