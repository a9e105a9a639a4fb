#include "features.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  return guarded([&] {
    const auto args = workload::parse(argc, argv);
    for (const Features& some : {eventFeatures(), portFeatures(), structureFeatures(),
                                 libraryFeatures(), interfaceFeatures()}) {
      if (const auto found = some.find(args.name); found != some.end()) {
        found->second(args);
        return 0;
      }
    }
    return workload::refuse(args);
  });
}
