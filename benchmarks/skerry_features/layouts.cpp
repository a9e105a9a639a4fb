// Any feature's model as two islands of a model program, to time it through each interface.
#include "features.hpp"
#include "skerry_bench/scratch_folder.hpp"

namespace bench {
namespace {

using namespace skerry;

struct Half : Agent {
  Half(Agent* parent, const Name& name, const std::string& feature, std::uint32_t size)
      : Agent{parent, name}, model{allFeatures().at(feature).make(this, size)} {}
  std::unique_ptr<Agent> model;
};

struct Halves : Agent {
  Halves(Agent* parent, const Name& name) : Agent{parent, name} {
    halves.create(2, *feature, *agents / 2);
  }
  Parameter<std::string> feature{this, "feature", "cyclic"};
  Parameter<std::uint32_t> agents{this, "agents", 1000};
  Islands<Half> halves{this, "halves"};
};

}  // namespace

int runFeatureProgram(int argc, char** argv) {
  return runMain<Halves>(argc, argv, "model", {}, Seconds{1});
}

bool runInLayout(const workload::Arguments& args) {
  const ScratchFolder folder;
  const std::map<std::string_view, std::string> layouts{{"program", ""},
                                                        {"threads2", "--threads 2"},
                                                        {"processes2", "--processes 2"},
                                                        {"out", R"(--out "$SKERRY_OUT")"}};
  for (const auto& [name, feature] : allFeatures()) {
    for (const auto& [layout, options] : layouts) {
      if (!feature.make || args.name != fmt::format("{}@{}", name, layout)) continue;
      setenv("SKERRY_OUT", folder.path.c_str(), 1);
      measureProgram(args, fmt::format("--set model.feature={} {}", name, options));
      return true;
    }
  }
  return false;
}

}  // namespace bench
