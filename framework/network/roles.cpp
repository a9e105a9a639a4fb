#include "roles.hpp"

#include "simulation/engine.hpp"
#include "trace/watchers.hpp"

namespace skerry::detail {

void lead(Simulation& simulation, Cluster& cluster) { Engine::of(simulation).join(cluster); }

void serve(const Options& options, Cluster& cluster,
           const std::function<void(Simulation&)>& construct) {
  Simulation simulation{options};
  Engine& engine = Engine::of(simulation);
  engine.join(cluster);
  engine.serve([&] { construct(simulation); }, [&] { Watchers::of(engine)->follow(); });
}

}  // namespace skerry::detail
