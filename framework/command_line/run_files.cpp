#include "run_files.hpp"

#include <fmt/core.h>

#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "repeat_command.hpp"
#include "standard_streams.hpp"

namespace skerry::detail {

RunFiles::RunFiles(const ModelProgram& program, const Invocation& call)
    : study_{experimentOf(call), program.name, program.build} {
  if (call.resume && (call.realTime || !call.record.empty() || !call.replay.empty())) {
    throw OptionError{"--resume cannot go on with a run whose input comes from outside"};
  }
  if (!call.out.empty()) {
    study_.command = commandOf(program, call);
    study_.commandOf = [this](const ExperimentRun&) { return *study_.command; };
    folder_.emplace(study_, study_.identity());
  }
  views_.emplace(study_, folder_ && folder_->isResumed());
}

void RunFiles::begin() {
  if (folder_) folder_->begin();
}

std::vector<std::string> RunFiles::finish(const RunReport& report) {
  StoredRun run{.partial = report.partial};
  views_->collect(run);
  if (folder_) {
    condense(report.results, /*withPlots=*/true, run);
    save(run);
  }
  return run.unusedTracePaths;
}

void RunFiles::finishFailed(const std::string& error) {
  StoredRun run{.row{.error = error}};
  views_->salvage(run);
  if (folder_) save(std::move(run));
}

void RunFiles::save(StoredRun run) {
  run.row.replication = study_.replicationOf(0);
  folder_->addRow(run);
  Findings findings{study_};
  findings.add(run);
  findings.close(run.partial);
  folder_->finish(findings);
}

void complainOfUntraced(std::string_view program, std::span<const std::string> paths) {
  for (const std::string& path : paths)
    complain(program, fmt::format("nothing was traced for --trace-path {}", inQuotes(path)));
}

std::string whereResultsAre(const Invocation& call) {
  return call.out.empty() ? "" : fmt::format("\nThe report is {}\n", reportIn(call.out).string());
}

}  // namespace skerry::detail
