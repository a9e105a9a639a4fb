#pragma once

#include "experiments/result_folder.hpp"
#include "experiments/run_views.hpp"
#include "invocation.hpp"
#include "run_report.hpp"

namespace skerry::detail {

/// The files that a single run writes: those of an experiment with one run.
class RunFiles {
public:
  /// Before the model is built. Throws `OptionError` for a file that cannot or may not be written,
  /// and changes none.
  RunFiles(const ModelProgram& program, const Invocation& call);

  /// Once the model is built, and before it starts.
  void attach(Simulation& simulation) { views_->attach(simulation); }
  /// Once nothing can refuse the run any more.
  void begin();
  /// Returns the paths of the trace for which nothing was traced.
  std::vector<std::string> finish(const RunReport& report);
  void finishFailed(const std::string& error);

private:
  void save(StoredRun run);

  Study study_;
  std::optional<ResultFolder> folder_;
  std::optional<RunViews> views_;
};

void complainOfUntraced(std::string_view program, std::span<const std::string> paths);

/// A line with the path of the report, if `call` asks for one.
std::string whereResultsAre(const Invocation& call);

}  // namespace skerry::detail
