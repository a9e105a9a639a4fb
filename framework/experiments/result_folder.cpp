#include "result_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <skerry/error.hpp>
#include <sstream>

#include "report/page.hpp"
#include "summary_json.hpp"

namespace skerry::detail {
namespace {

namespace fs = std::filesystem;

constexpr auto journalName = "runs.journal";
constexpr auto tableName = "runs.csv";
constexpr auto summaryName = "summary.json";
constexpr auto reportName = "report.html";

}  // namespace

ResultFolder::ResultFolder(const Study& study, Identity identity)
    : study_{&study}, path_{study.experiment.out}, identity_{std::move(identity)} {
  const auto refusal = [this](std::string_view cause) {
    const bool resumes = study_->experiment.earlierResults == EarlierResults::resume;
    return OptionError{fmt::format("cannot {} {}: {}", resumes ? "resume" : "write the results to",
                                   path_.string(), cause)};
  };
  try {
    claim();
  } catch (const std::system_error& fault) {
    throw refusal(fault.code().message());
  } catch (const Error& fault) {
    throw refusal(fault.what());
  }
}

void ResultFolder::claim() {
  const EarlierResults earlier = study_->experiment.earlierResults;
  const auto refuseEarlier = [] {
    throw Error{
        "it holds results already; choose another folder, go on with --resume, or replace them "
        "with --overwrite"};
  };
  fs::create_directories(path_);
  if (access(path_.c_str(), W_OK | X_OK) != 0)
    throw std::system_error{errno, std::generic_category()};
  // Before the journal is made, so that a refusal leaves someone else's folder as it was.
  if (earlier != EarlierResults::overwrite && !fs::exists(path_ / journalName) && holdsOutput()) {
    if (earlier == EarlierResults::refuse) refuseEarlier();
    throw Error{fmt::format("it has no {}", journalName)};
  }
  OutputFile file{path_ / journalName};
  if (!file.tryLock()) throw Error{"another program is writing to it"};
  const bool isUsed = file.size() > 0 || holdsOutput();
  journal_.emplace(std::move(file));
  if (isUsed && earlier == EarlierResults::refuse) refuseEarlier();
  isResumed_ = isUsed && earlier == EarlierResults::resume;
  if (isResumed_) journal_->recover(identity_, *study_);
}

bool ResultFolder::holdsOutput() const {
  return std::ranges::any_of(std::array{tableName, summaryName, reportName}, [this](auto name) {
    return fs::exists(fs::symlink_status(path_ / name));
  });
}

void ResultFolder::begin() {
  journal_->begin(identity_);
  for (const auto* name : {summaryName, reportName}) fs::remove(path_ / name);
  table_.emplace(*study_, path_ / tableName);
}

void ResultFolder::finish(const Findings& findings) {
  journal_->commit();
  table_->commit();
  const std::string summary = summaryJson(*study_, findings);
  replaceFile(path_ / summaryName, summary);
  PageData data{.summary = summary};
  if (const auto first = findings.shownRuns().find(0); first != findings.shownRuns().end()) {
    data.picture = first->second.picture;
    data.sequence = first->second.sequence;
  }
  std::ostringstream page;
  writePage(page, data);
  replaceFile(reportIn(path_), page.view());
}

bool isResultFile(const fs::path& file, const fs::path& folder) {
  std::error_code absent;
  return fs::equivalent(fs::absolute(file).parent_path(), folder, absent) &&
         std::ranges::any_of(std::array{journalName, tableName, summaryName, reportName},
                             [&](auto name) { return file.filename() == name; });
}

fs::path reportIn(const fs::path& folder) { return folder / reportName; }

}  // namespace skerry::detail
