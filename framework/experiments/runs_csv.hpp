#pragma once

#include "output_file.hpp"
#include "stored_run.hpp"
#include "study.hpp"

namespace skerry::detail {

/// runs.csv, which is a whole table after every row. A figure gets its column when a run first has
/// it, and the earlier rows then get an empty cell.
class RunsCsv {
public:
  /// Replaces the file with one that has only the header.
  RunsCsv(const Study& study, const std::filesystem::path& path);

  void add(const StoredRun& run);
  void commit() { file_.commit(); }

private:
  /// By figure: its column among those of the statistics.
  using Columns = std::array<std::optional<std::size_t>, allFigures.size()>;

  [[nodiscard]] std::string longNumbersOf(std::size_t scenario, std::uint64_t replication) const;
  void placeFigures(const ExperimentRun& row);
  void widenBy(std::size_t columns, std::size_t oldHeaderSize);

  const Study* study_;
  std::filesystem::path path_;
  std::string header_;
  std::string sharedCells_;
  std::string sharedLongNumbers_;
  bool hasLongNumbers_ = false;
  std::map<std::string, Columns, std::less<>> columns_;
  std::vector<double> figures_;  // of the current row
  OutputFile file_;
};

}  // namespace skerry::detail
