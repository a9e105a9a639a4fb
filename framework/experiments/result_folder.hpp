#pragma once

#include "findings.hpp"
#include "journal.hpp"
#include "runs_csv.hpp"
#include "study.hpp"

namespace skerry::detail {

/// The folder of a study's results, which one program has at a time.
class ResultFolder {
public:
  /// Makes and locks the folder, and changes no result in it. Throws `OptionError` if it cannot be
  /// written, is in use, or has results that may not be replaced or cannot be resumed.
  ResultFolder(const Study& study, Identity identity);

  /// Whether it holds an earlier call's results, which this one goes on with.
  [[nodiscard]] bool isResumed() const { return isResumed_; }

  /// Puts an empty table in the place of earlier results.
  void begin();
  RunJournal& journal() { return *journal_; }
  /// In the order of the runs.
  void addRow(const StoredRun& run) { table_->add(run); }
  /// Writes the summary and the report.
  void finish(const Findings& findings);

private:
  void claim();
  [[nodiscard]] bool holdsOutput() const;

  const Study* study_;
  std::filesystem::path path_;
  Identity identity_;
  bool isResumed_ = false;
  std::optional<RunJournal> journal_;
  std::optional<RunsCsv> table_;
};

/// Whether `file` is one of those that a study writes into `folder`.
bool isResultFile(const std::filesystem::path& file, const std::filesystem::path& folder);

/// Where the page of a folder's results is.
std::filesystem::path reportIn(const std::filesystem::path& folder);

}  // namespace skerry::detail
