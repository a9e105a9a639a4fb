#include "journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/codec.hpp>
#include <skerry/error.hpp>
#include <utility>

#include "files/checksum.hpp"

namespace skerry::detail {
namespace {

constexpr std::string_view journalMark = "Skerry journal, format 1\n";

struct RecordHead {
  std::uint32_t size;
  std::uint32_t check;
};

template <class Value>
std::string recordOf(const Value& value) {
  ByteWriter out;
  encode(out, value);
  const std::string_view bytes{reinterpret_cast<const char*>(out.bytes().data()), out.size()};
  const RecordHead head{static_cast<std::uint32_t>(bytes.size()),
                        checksumOf(bytes.data(), bytes.size())};
  return std::string{reinterpret_cast<const char*>(&head), sizeof head}.append(bytes);
}

template <class Value>
Value valueOf(const std::string& record) {
  return decodeAll<Value>(std::as_bytes(std::span{record}));
}

// These fields are used as indices, and a checksum does not show that they make sense.
bool isSound(const StoredRun& run, const Study& study) {
  const ExperimentRun& row = run.row;
  const auto hasKind = [](const auto& statistic) {
    return statistic.second.kind <= StatisticSummary::Kind::level;
  };
  const auto hasCause = [](const auto& drop) { return drop.cause <= dropCauses.back(); };
  return row.scenario == study.scenarioOf(run.number) &&
         row.replication == study.replicationOf(run.number) &&
         std::ranges::all_of(row.statistics, hasKind) && std::ranges::all_of(row.drops, hasCause);
}

}  // namespace

void RunJournal::recover(const Identity& identity, const Study& study) {
  const std::uint64_t end = file_.size();
  std::uint64_t offset = journalMark.size();
  const auto first = recordAt(offset, end);
  if (file_.read(0, journalMark.size()) != journalMark || !first) {
    throw Error{"its journal is missing, damaged or of another format"};
  }
  if (const auto difference = firstDifference(valueOf<Identity>(*first), identity)) {
    throw Error{
        fmt::format("its runs are of another model or other settings: {} was {}, and is now {}",
                    difference->what, difference->theirs, difference->ours)};
  }
  offset += sizeof(RecordHead) + first->size();
  while (const auto record = recordAt(offset, end)) {
    const auto run = valueOf<StoredRun>(*record);
    const std::uint64_t number = run.number;
    if (number >= study.runs()) throw Error{"it holds more replications than are now asked for"};
    if (!isSound(run, study)) throw Error{fmt::format("its journal is damaged in run {}", number)};
    if (number >= offsets_.size()) offsets_.resize(number + 1);
    if (std::exchange(offsets_[number], offset) == 0) ++recoveredCount_;
    offset += sizeof(RecordHead) + record->size();
  }
  recoveredSize_ = offset;
}

void RunJournal::begin(const Identity& identity) {
  file_.cutTo(recoveredSize_);
  if (recoveredSize_ == 0) file_.append(std::string{journalMark} + recordOf(identity));
}

void RunJournal::forget(std::uint64_t number) {
  if (number < offsets_.size() && std::exchange(offsets_[number], 0) != 0) --recoveredCount_;
}

// A job that finds another writing leaves its record to that one, so no job waits for the disk.
void RunJournal::add(const StoredRun& run) {
  std::string records = recordOf(run);
  std::unique_lock lock{mutex_};
  if (std::exchange(isWriting_, true)) {
    waiting_ += records;
    return;
  }
  while (!records.empty()) {
    lock.unlock();
    file_.append(records);
    lock.lock();
    records = waiting_;
    waiting_.clear();
  }
  isWriting_ = false;
}

std::optional<StoredRun> RunJournal::recovered(std::uint64_t number) const {
  if (number >= offsets_.size() || offsets_[number] == 0) return std::nullopt;
  const auto record = recordAt(offsets_[number], recoveredSize_);
  return record ? std::optional{valueOf<StoredRun>(*record)} : std::nullopt;
}

std::optional<std::string> RunJournal::recordAt(std::uint64_t offset, std::uint64_t end) const {
  if (offset + sizeof(RecordHead) > end) return std::nullopt;
  const std::string front = file_.read(offset, sizeof(RecordHead));
  const auto head = ByteReader{std::as_bytes(std::span{front})}.read<RecordHead>();
  offset += sizeof head;
  // A power cut may leave zeros, which would pass the check.
  if (head.size == 0 || head.size > end - offset) return std::nullopt;
  std::string bytes = file_.read(offset, head.size);
  return checksumOf(bytes.data(), bytes.size()) == head.check ? std::optional{std::move(bytes)}
                                                              : std::nullopt;
}

}  // namespace skerry::detail
