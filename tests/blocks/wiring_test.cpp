// What the test kit's check of the wiring says about blocks and charts.

#include <skerry/statechart.hpp>
#include <skerry/testing.hpp>

#include "support/floor.hpp"

namespace skerry::blocks {
namespace {

using namespace std::chrono_literals;

struct Listener : Agent {
  Listener(Agent* parent, const Name& name) : Agent{parent, name} { connect(in, chart); }

  InPort<int> in{this, "in"};
  OptionalOutPort<int> alarm{this, "alarm"};
  charts::Statechart chart{this, "chart"};
  charts::State idle{chart, "idle"};
};

class BlockWiring : public test::Floor {
protected:
  std::vector<std::string> portsAtFault() {
    std::vector<std::string> ports;
    for (const WiringFault& fault : wiringFaultsOf(sim)) ports.push_back(fault.port);
    return ports;
  }
};

TEST_F(BlockWiring, OptionalExitsMayStayOpen) {
  const ServiceSettings<int> work{
      .needs = {make<ResourcePool>()}, .time = 1s, .whenPreempted = WhenPreempted::eject};
  chain(make<Source<int>>(), queue({.timeout = 1s}), closedGate(), delay({.time = 1s}),
        make<Service<int>>(work), make<Batch<int>>(BatchSettings{.size = 2}), make<Unbatch<int>>(),
        make<Listener>());
  EXPECT_THAT(sim, IsWellWired());
}

TEST_F(BlockWiring, AChainMayBeginAndEndAtAPort) {
  struct Lane : Agent {
    Lane(Agent* parent, const Name& name) : Agent{parent, name} { chain(in, line, out); }
    InPort<int> in{this, "in"};
    OutPort<int> out{this, "out"};
    Queue<int> line{this, "line"};
  };
  chain(make<Source<int>>(), make<Lane>(), make<Listener>());
  EXPECT_THAT(sim, IsWellWired());
}

TEST_F(BlockWiring, TheUsualWaysInAndOutMustBeConnected) {
  auto& fork = make<SelectOutput<int>>(SelectOutputSettings<int>{.probabilities = {0.5, 0.5}});
  auto& split = make<Split<int>>();
  auto& work =
      make<Service<int>>(ServiceSettings<int>{.needs = {make<ResourcePool>()}, .time = 1s});
  auto& line = queue();
  auto& listener = make<Listener>();
  chain(make<Source<int>>(), fork);
  connect(fork.exits[0], split.in);
  chain(split, work);
  EXPECT_THAT(portsAtFault(), testing::UnorderedElementsAre(
                                  fork.exits[1].path(), split.copies.path(), work.out.path(),
                                  line.in.path(), line.out.path(), listener.in.path()));
}

}  // namespace
}  // namespace skerry::blocks
