#include "runs_csv.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "csv_cell.hpp"

namespace skerry::detail {
namespace {

constexpr int csvFormat = 1;
// A file of settings for each member of a population would make the table too wide to open.
constexpr std::size_t mostSettingColumns = 100;
constexpr double emptyCell = std::numeric_limits<double>::quiet_NaN();

// Every figure of its kind has a column at once, even if no run defines it.
bool isColumnOf(const Figures<double>& figures, Figure figure) {
  using Kind = StatisticSummary::Kind;
  if (figure >= Figure::p50) return !std::isnan(figures[figure]);
  return figures.kind != (figure == Figure::count ? Kind::level : Kind::counter);
}

void appendCell(std::string& line, double number) {
  line += ',';
  if (std::isnan(number)) return;
  // Counts stay whole numbers to a reader, where the shortest form of 1000000 would be 1e+06.
  std::array<char, 32> digits{};
  const bool isWhole = std::abs(number) < 0x1p53 && number == std::trunc(number);
  char* const limit = digits.data() + digits.size();
  line.append(digits.data(),
              isWhole ? std::to_chars(digits.data(), limit, static_cast<std::int64_t>(number)).ptr
                      : std::to_chars(digits.data(), limit, number).ptr);
}

std::uint64_t unintendedDropsOf(const ExperimentRun& row) {
  std::uint64_t total = 0;
  for (const auto& drop : row.drops) total += drop.cause == DropCause::filter ? 0 : drop.count;
  return total;
}

void noteIfLong(std::string& notes, std::string_view name, std::string_view value) {
  if (isLongNumber(value)) notes += fmt::format("{}{}={}", notes.empty() ? "" : " ", name, value);
}

}  // namespace

RunsCsv::RunsCsv(const Study& study, const std::filesystem::path& path)
    : study_{&study}, path_{path}, file_{OutputFile::draftOf(path)} {
  for (const Sweep& sweep : study.experiment.sweeps) header_ += csvCell(sweep.path) + ',';
  if (const auto& shared = study.experiment.options.parameters;
      shared.size() <= mostSettingColumns) {
    for (const auto& [parameter, value] : shared) {
      header_ += csvCell(parameter) + ',';
      sharedCells_ += csvCell(value.text()) + ',';
      noteIfLong(sharedLongNumbers_, parameter, value.text());
    }
  }
  noteIfLong(sharedLongNumbers_, "seed", std::to_string(study.experiment.options.seed));
  for (std::size_t scenario = 0; scenario < study.scenarios && !hasLongNumbers_; ++scenario)
    hasLongNumbers_ = !longNumbersOf(scenario, study.replicationOf(study.runs() - 1)).empty();
  header_ += "replication,scenario,seed,format,status,error,fingerprint,events,endSeconds,dropped";
  if (hasLongNumbers_) header_ += ",longNumbers";
  file_.append(header_ + '\n');
  file_.publish();
}

void RunsCsv::add(const StoredRun& run) {
  const ExperimentRun& row = run.row;
  const Experiment& experiment = study_->experiment;
  placeFigures(row);
  std::string line;
  const auto parameters = parametersOf(experiment.sweeps, row.scenario);
  for (const Sweep& sweep : experiment.sweeps)
    line += csvCell(parameters.at(sweep.path).text()) + ',';
  const auto out = std::back_inserter(line);
  fmt::format_to(out, "{}{},{},{},{},", sharedCells_, row.replication, row.scenario,
                 experiment.options.seed, csvFormat);
  if (row.error) {
    fmt::format_to(out, "failed,{},,,,", csvCell(*row.error));
  } else {
    // Without the #, a reader would round a fingerprint that happens to look like a number.
    fmt::format_to(out, "{},,#{:016x},{}", run.partial ? "partial" : "ok", row.fingerprint,
                   row.events);
    appendCell(line, row.end.in<Seconds>());
    fmt::format_to(out, ",{}", unintendedDropsOf(row));
  }
  if (hasLongNumbers_) line += ',' + csvCell(longNumbersOf(row.scenario, row.replication));
  for (const double figure : figures_) appendCell(line, figure);
  file_.append(line += '\n');
}

// A spreadsheet rounds these in their own cells, and they are what repeats the run.
std::string RunsCsv::longNumbersOf(std::size_t scenario, std::uint64_t replication) const {
  std::string notes = sharedLongNumbers_;
  noteIfLong(notes, "replication", std::to_string(replication));
  for (const auto& [path, value] : parametersOf(study_->experiment.sweeps, scenario))
    noteIfLong(notes, path, value.text());
  return notes;
}

void RunsCsv::placeFigures(const ExperimentRun& row) {
  const std::size_t oldWidth = figures_.size();
  const std::size_t oldHeaderSize = header_.size();
  figures_.assign(oldWidth, emptyCell);
  for (const auto& [path, figures] : row.statistics) {
    Columns& columns = columns_[path];
    for (const Figure figure : allFigures) {
      if (!isColumnOf(figures, figure)) continue;
      auto& column = columns[static_cast<std::size_t>(figure)];
      if (!column) {
        column = figures_.size();
        figures_.push_back(emptyCell);
        header_ += ',' + csvCell(fmt::format("{}.{}", path, toString(figure)));
      }
      figures_[*column] = figures[figure];
    }
  }
  if (figures_.size() > oldWidth) widenBy(figures_.size() - oldWidth, oldHeaderSize);
}

void RunsCsv::widenBy(std::size_t columns, std::size_t oldHeaderSize) {
  constexpr std::size_t blockSize = 1 << 16;
  OutputFile wider = OutputFile::draftOf(path_);
  wider.append(header_ + '\n');
  bool quoted = false;
  for (std::uint64_t offset = oldHeaderSize + 1; offset < file_.size(); offset += blockSize) {
    std::string block;
    for (const char letter : file_.read(offset, blockSize)) {
      if (letter == '"') quoted = !quoted;
      if (letter == '\n' && !quoted) block.append(columns, ',');
      block += letter;
    }
    wider.append(block);
  }
  wider.publish();
  file_ = std::move(wider);
}

}  // namespace skerry::detail
