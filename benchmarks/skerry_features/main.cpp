#include "features.hpp"

bench::Features bench::allFeatures() {
  Features all = eventFeatures();
  all.merge(portFeatures());
  all.merge(structureFeatures());
  all.merge(libraryFeatures());
  all.merge(interfaceFeatures());
  return all;
}

int main(int argc, char** argv) {
  using namespace bench;
  return guarded([&] {
    if (isProgramCall(argc, argv)) return runFeatureProgram(argc, argv);
    const auto args = workload::parse(argc, argv);
    if (const Features all = allFeatures(); all.contains(args.name)) {
      all.at(args.name).time(args);
      return 0;
    }
    return runInLayout(args) ? 0 : workload::refuse(args);
  });
}
