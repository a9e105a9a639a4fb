#include "run_files.hpp"

#include <fmt/core.h>

#include <skerry/error.hpp>

#include "experiments/summary_json.hpp"
#include "repeat_command.hpp"

namespace skerry::detail {

RunFiles::RunFiles(const ModelProgram& program, const Invocation& call)
    : study_{experimentOf(call), program.name, program.build} {
  if (call.out.empty()) return;
  if (call.resume && (call.realTime || !call.record.empty() || !call.replay.empty())) {
    throw OptionError{"--resume cannot go on with a run whose input comes from outside"};
  }
  study_.command = commandOf(program, call);
  study_.commandOf = [this](const ExperimentRun&) { return *study_.command; };
  folder_.emplace(study_, study_.identity());
}

void RunFiles::begin() {
  if (folder_) folder_->begin();
}

void RunFiles::finish(const RunReport& report) {
  if (!folder_) return;
  StoredRun run{.partial = report.partial};
  condense(report.results, /*withPlots=*/true, run);
  save(std::move(run));
}

void RunFiles::finishFailed(const std::string& error) {
  if (folder_) save({.row{.error = error}});
}

void RunFiles::save(StoredRun run) {
  run.row.replication = study_.replicationOf(0);
  folder_->addRow(run);
  Findings findings{study_};
  findings.add(run);
  findings.close(run.partial);
  folder_->finish(summaryJson(study_, findings), run.picture);
}

std::string whereResultsAre(const Invocation& call) {
  return call.out.empty() ? "" : fmt::format("\nThe report is {}\n", reportIn(call.out).string());
}

}  // namespace skerry::detail
