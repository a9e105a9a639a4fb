#include <exception>

#include "bench.hpp"

int main(int argc, char** argv) {
  try {
    if (argc > 1 && std::string_view{argv[1]}.starts_with("--"))
      return bench::runPholdProgram(argc, argv);
    const auto args = workload::parse(argc, argv);
    for (const auto run :
         {bench::runTimers, bench::runMessages, bench::runBlocks, bench::runStatecharts,
          bench::runIslands, bench::runActors, bench::runExperiments}) {
      if (run(args)) return 0;
    }
    return workload::refuse(args);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
