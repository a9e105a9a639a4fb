// A trace or a diagram beside any workload.
#include <cstdlib>
#include <skerry/diagram.hpp>
#include <skerry/trace.hpp>

#include "bench.hpp"

namespace bench {
namespace {

class TimedDiagram {
public:
  explicit TimedDiagram(skerry::Simulation& sim) : diagram_{sim} {}
  TimedDiagram(const TimedDiagram&) = delete;
  TimedDiagram& operator=(const TimedDiagram&) = delete;
  ~TimedDiagram() {
    std::size_t bytes = 0;
    const double seconds = workload::secondsOf([&] { bytes = diagram_.picture().toJson().size(); });
    std::printf("picture_s=%.3f picture_bytes=%zu\n", seconds, bytes);
  }

private:
  skerry::Diagram diagram_;
};

}  // namespace

std::shared_ptr<void> watch(skerry::Simulation& sim) {
  const char* asked = std::getenv("WATCH");  // NOLINT(concurrency-mt-unsafe): no thread sets any
  if (asked == nullptr) return nullptr;
  if (std::string_view{asked} == "diagram") return std::make_shared<TimedDiagram>(sim);
  return std::make_shared<skerry::Trace>(sim, asked);
}

}  // namespace bench
