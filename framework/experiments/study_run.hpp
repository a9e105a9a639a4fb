#pragma once

#include <atomic>

#include "findings.hpp"
#include "result_folder.hpp"
#include "run_views.hpp"

namespace skerry::detail {

/// Does the runs of a study, and writes its folder if it has one.
class StudyRun {
public:
  /// Checks the model and claims the folder. Throws `OptionError`.
  explicit StudyRun(const Study& study);

  const Findings& run();

  /// How many runs an earlier call has done.
  [[nodiscard]] std::uint64_t recovered() const { return recovered_; }
  /// How many this call has done so far. Any thread may ask.
  [[nodiscard]] std::uint64_t performed() const { return performed_; }

private:
  std::optional<StoredRun> recoverOrPerform(std::uint64_t number, const std::stop_token& stop);
  bool simulate(StoredRun& run, const std::stop_token& stop);
  [[nodiscard]] std::optional<StoredRun> recover(std::uint64_t number);
  void deliver(const StoredRun& run);

  const Study* study_;
  std::optional<ResultFolder> folder_;
  std::optional<RunViews> views_;
  Findings findings_;
  std::uint64_t recovered_ = 0;
  std::atomic<std::uint64_t> performed_ = 0;
};

}  // namespace skerry::detail
