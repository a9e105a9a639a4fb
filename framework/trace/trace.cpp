#include <algorithm>
#include <skerry/trace.hpp>

#include "simulation/engine.hpp"
#include "trace_filter.hpp"
#include "trace_output.hpp"
#include "watchers.hpp"

namespace skerry {

Trace::Trace(Simulation& simulation, const std::string& file, const TraceOptions& options)
    : watchers_{detail::Watchers::of(detail::Engine::of(simulation))} {
  detail::checkFilter(options);
  TraceOptions fromNow = options;
  fromNow.from = std::max(options.from, simulation.now());
  output_ = watchers_->beginTrace(file, fromNow);
}

Trace::~Trace() {
  try {
    close();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): close() is there to report it
  }
}

void Trace::close() {
  if (watchers_) {
    watchers_->checkBetweenRuns("close a trace");
    std::exchange(watchers_, nullptr)->endTrace();
  }
  output_->throwIfFailed();
}

std::string Trace::excerptJson() const { return toJson(output_->excerpt()); }

std::vector<std::string> Trace::unusedPaths() const { return output_->unusedPaths(); }

}  // namespace skerry
