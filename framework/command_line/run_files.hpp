#pragma once

#include "experiments/result_folder.hpp"
#include "invocation.hpp"
#include "run_report.hpp"

namespace skerry::detail {

/// The files that a single run writes: the folder of `--out`, as for an experiment of one run.
class RunFiles {
public:
  /// Before the model is built. Throws `OptionError` for a file that cannot or may not be written,
  /// and changes none.
  RunFiles(const ModelProgram& program, const Invocation& call);

  /// Once nothing can refuse the run any more.
  void begin();
  void finish(const RunReport& report);
  void finishFailed(const std::string& error);

private:
  void save(StoredRun run);

  Study study_;
  std::optional<ResultFolder> folder_;
};

/// A line with the path of the report, if `call` asks for one.
std::string whereResultsAre(const Invocation& call);

}  // namespace skerry::detail
