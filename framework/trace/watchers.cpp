#include "watchers.hpp"

#include <skerry/error.hpp>

#include "census_taker.hpp"
#include "trace_output.hpp"
#include "trace_recorder.hpp"

namespace skerry::detail {

std::shared_ptr<Watchers> Watchers::of(Engine& engine) {
  auto& shared = engine.attachments.get<std::shared_ptr<Watchers>>();
  if (!shared) shared = std::make_shared<Watchers>(engine);
  return shared;
}

Watchers::Watchers(Engine& engine) : engine_{&engine} {
  engine.beforeClosing([this] { leaveEngine(); });
}

Watchers::~Watchers() = default;

void Watchers::leaveEngine() noexcept {
  try {
    endTrace();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the run has reported the loss
  }
  recorder_.reset();
  taker_.reset();
  engine_ = nullptr;
}

void Watchers::checkBetweenRuns(std::string_view what) const {
  if (engine_ != nullptr) engine_->refuseDuringRun(what);
}

void Watchers::tellOthers(Errand errand, const TraceOptions& options) const {
  engine_->callWatchers();
  engine_->ranks().share(std::pair{errand, options});
}

void Watchers::follow() {
  const auto [errand, options] = engine_->ranks().share(std::pair<Errand, TraceOptions>{}).front();
  switch (errand) {
    case Errand::beginTrace:
      recorder_ = std::make_unique<TraceRecorder>(*engine_, options, nullptr);
      return;
    case Errand::endTrace:
      return std::exchange(recorder_, nullptr)->collect();
    case Errand::beginCounting:
      taker_ = std::make_unique<CensusTaker>(*engine_);
      return;
    case Errand::endCounting:
      return taker_.reset();
    case Errand::takeCensus:
      return static_cast<void>(taker_->take());
  }
}

std::shared_ptr<TraceOutput> Watchers::beginTrace(const std::string& file,
                                                  const TraceOptions& options) {
  checkBetweenRuns("begin a trace");
  if (recorder_) throw Error{"the simulation has a Trace already; close that first"};
  auto output = std::make_shared<TraceOutput>(file, options);
  tellOthers(Errand::beginTrace, options);
  recorder_ = std::make_unique<TraceRecorder>(*engine_, options, output);
  return output_ = std::move(output);
}

void Watchers::endTrace() {
  const auto output = std::exchange(output_, nullptr);
  if (!output) return;
  const auto recorder = std::exchange(recorder_, nullptr);
  try {
    tellOthers(Errand::endTrace);
    recorder->collect();
  } catch (...) {
    output->close();  // with all that came before a process was lost
    throw;
  }
  output->close();
}

void Watchers::beginCounting() {
  checkBetweenRuns("begin a diagram");
  if (taker_) throw Error{"the simulation has a Diagram already; use that, or destroy it first"};
  tellOthers(Errand::beginCounting);
  taker_ = std::make_unique<CensusTaker>(*engine_);
}

void Watchers::endCounting() {
  checkBetweenRuns("end a diagram");
  if (std::exchange(taker_, nullptr)) tellOthers(Errand::endCounting);
}

Census Watchers::takeCensus() {
  if (engine_ == nullptr) throw Error{"the simulation is gone; take its picture before that"};
  checkBetweenRuns("take a picture");
  engine_->buildIslandsIfAny();
  tellOthers(Errand::takeCensus);
  return taker_->take();
}

}  // namespace skerry::detail
