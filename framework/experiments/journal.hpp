#pragma once

#include <optional>

#include "brief_lock.hpp"
#include "network/identity.hpp"
#include "output_file.hpp"
#include "stored_run.hpp"
#include "study.hpp"

namespace skerry::detail {

/// The runs that have finished, in the order in which they did, for a later call to resume from.
///
/// It starts with a line that gives its format. Records follow, each a length, a CRC-32 and as many
/// bytes: first the study's identity, then the runs. Only the build that wrote it reads the runs.
class RunJournal {
public:
  explicit RunJournal(OutputFile file) : file_{std::move(file)} {}

  /// Takes note of the runs up to the first record that is not whole. Throws an `Error` with the
  /// reason if they are not of a study with this identity and at least as many runs.
  void recover(const Identity& identity, const Study& study);
  /// Drops all that was not recovered.
  void begin(const Identity& identity);
  /// Before `begin`: lets a run be done again.
  void forget(std::uint64_t number);
  void commit() { file_.commit(); }

  // Any thread may call these.
  void add(const StoredRun& run);
  [[nodiscard]] std::optional<StoredRun> recovered(std::uint64_t number) const;
  [[nodiscard]] std::uint64_t recoveredCount() const { return recoveredCount_; }
  /// No run from this number on was recovered.
  [[nodiscard]] std::uint64_t recoveredEnd() const { return offsets_.size(); }

private:
  [[nodiscard]] std::optional<std::string> recordAt(std::uint64_t offset, std::uint64_t end) const;

  OutputFile file_;
  BriefLock mutex_;
  bool isWriting_ = false;  // stays so after a failure, which ends the study
  std::string waiting_;
  std::vector<std::uint64_t> offsets_;  // by the run's number; 0 if it is not there
  std::uint64_t recoveredCount_ = 0;
  std::uint64_t recoveredSize_ = 0;
};

}  // namespace skerry::detail
