#pragma once

#include <fstream>
#include <skerry/diagram.hpp>

#include "stored_run.hpp"
#include "study.hpp"

namespace skerry::detail {

/// The trace and the diagram of a study's first run, for their files and for the report.
class RunViews {
public:
  /// Throws `OptionError` for a file that cannot or may not be written, and changes none.
  /// If the study `isResumed`, what the files hold is taken to be its own.
  RunViews(const Study& study, bool isResumed);

  [[nodiscard]] bool hasFiles() const { return traceFile_.is_open() || diagramFile_.is_open(); }

  /// Once the model is built, and before it starts.
  void attach(Simulation& simulation);
  /// While the simulation lives. Completes the files, and throws an `Error` if that fails.
  void collect(StoredRun& run);
  /// The same for a run that has failed, whose own error matters more than any of these.
  void salvage(StoredRun& run);

private:
  void writeDiagram(const Picture& picture);

  const Experiment* experiment_;
  std::ofstream traceFile_;  // only keeps a pipe open until the trace takes it
  std::ofstream diagramFile_;
  std::optional<Trace> trace_;
  std::optional<Diagram> diagram_;
};

}  // namespace skerry::detail
