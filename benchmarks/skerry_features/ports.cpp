// Messages of each kind, along wiring of each shape.
#include <array>

#include "features.hpp"

namespace bench {
namespace {

using namespace skerry;
using namespace std::chrono_literals;

template <class T>
struct Taker : Counting {
  Taker(Agent* parent, const Name& name, std::uint64_t& total) : Counting{parent, name, total} {
    in.onReceive([this](T&) { ++*count; });
  }
  InPort<T> in{this, "in"};
};

template <class T, class Carried = T>
struct Giver : Agent {
  using Agent::Agent;
  OutPort<Carried> out{this, "out"};
  EventRate give{this, "give", perSecond(1), [this] { out.send(T{}); }};
};

enum class Way : std::uint8_t { direct, filtered, delayed };

// A sender and its receiver.
template <class T, Way way = Way::direct, class Carried = T>
struct Couple : Agent {
  Couple(Agent* parent, const Name& name, std::uint64_t& total)
      : Agent{parent, name}, taker{this, "taker", total} {
    connect(giver.out, taker.in, way == Way::delayed ? std::optional<Time>{10ms} : std::nullopt);
    if constexpr (way == Way::filtered) giver.out.onSend([](T& number) { return number == 0; });
  }
  Giver<T, Carried> giver{this, "giver"};
  Taker<T> taker;
};

using Page = std::array<char, 4096>;

// A ring of islands, each of which sends to the next.
template <class T>
struct Archipelago : Agent {
  struct Isle : Giver<T> {
    Isle(Agent* parent, const Name& name) : Giver<T>{parent, name} {
      in.onReceive([](T&) {});
    }
    InPort<T> in{this, "in"};
  };

  Archipelago(Agent* parent, const Name& name, std::uint32_t size) : Agent{parent, name} {
    isles.create(size);
    for (std::uint32_t i = 0; i < size; ++i)
      connect(isles[i].port(&Isle::out), isles[(i + 1) % size].port(&Isle::in), 100ms);
  }
  Islands<Isle> isles{this, "isles"};
};

struct FanOut : Agent {
  FanOut(Agent* parent, const Name& name, std::uint32_t size) : Agent{parent, name} {
    while (takers.size() < size) connect(out, takers.add(count).in);
  }
  std::uint64_t count = 0;
  InPort<int> out{this, "out"};
  Population<Taker<int>> takers{this, "takers"};
  EventTimeout give{this, "give", Cyclic{1s, 1s}, [this] { out.receive(0); }};
};

struct FanIn : Agent {
  FanIn(Agent* parent, const Name& name, std::uint32_t size) : Agent{parent, name} {
    while (givers.size() < size) connect(givers.add().out, taker.in);
  }
  std::uint64_t count = 0;
  Taker<int> taker{this, "taker", count};
  Population<Giver<int>> givers{this, "givers"};
};

struct Shell : Agent {
  using Agent::Agent;
  InPort<int> in{this, "in"};
  Population<Shell> inner{this, "inner"};
};

// Each message goes down through all the levels.
struct Depth : Busy {
  Depth(Agent* parent, const Name& name, std::uint32_t levels) : Busy{parent, name, levels} {
    Shell* shell = &outermost;
    for (std::uint32_t level = 1; level < levels; ++level) {
      Shell& next = shell->inner.add();
      connect(std::exchange(shell, &next)->in, next.in);
    }
    shell->in.onReceive([this](int&) { ++count; });
    connect(out, outermost.in);
  }
  void act() override { out.receive(0); }

  InPort<int> out{this, "out"};
  Shell outermost{this, "outermost"};
};

// Moves a sender from one hub to the other, and lets it send.
struct Roaming : Busy {
  struct Rover : Agent {
    using Agent::Agent;
    OutPort<int> out{this, "out"};
    bool isWest = true;
  };

  Roaming(Agent* parent, const Name& name, std::uint32_t units) : Busy{parent, name, units} {
    while (rovers.size() < size) connect(rovers.add().out, west.in);
  }
  void act() override {
    Rover& rover = rovers[anyIndex()];
    disconnect(rover.out, rover.isWest ? west.in : east.in);
    rover.isWest = !rover.isWest;
    connect(rover.out, rover.isWest ? west.in : east.in);
    rover.out.send(0);
  }

  Taker<int> west{this, "west", count};
  Taker<int> east{this, "east", count};
  Population<Rover> rovers{this, "rovers"};
};

}  // namespace

Features portFeatures() {
  return {{"send", timed<Crowd<Couple<int>>>()},
          {"filter", timed<Crowd<Couple<int, Way::filtered>>>()},
          {"delayed", timed<Crowd<Couple<int, Way::delayed>>>()},
          {"any", timed<Crowd<Couple<int, Way::direct, Any>>>()},
          {"large", timed<Crowd<Couple<Page, Way::delayed>>>()},
          {"crossing", timed<Archipelago<int>>()},
          {"large-crossing", timed<Archipelago<Page>>()},
          {"fan-out", timed<FanOut>()},
          {"fan-in", timed<FanIn>()},
          {"depth", timed<Depth>()},
          {"rewire", timed<Roaming>()},
          {"restless", timed<Restless<Crowd<Couple<int>>>>()}};
}

}  // namespace bench
