#include "bench.hpp"

int main(int argc, char** argv) {
  return bench::guarded([&] {
    if (bench::isProgramCall(argc, argv)) return bench::runPholdProgram(argc, argv);
    const auto args = workload::parse(argc, argv);
    for (const auto run :
         {bench::runTimers, bench::runMessages, bench::runBlocks, bench::runStatecharts,
          bench::runIslands, bench::runActors, bench::runExperiments, bench::runChurn}) {
      if (run(args)) return 0;
    }
    return workload::refuse(args);
  });
}
