#include "record_spool.hpp"

#include <algorithm>
#include <skerry/error.hpp>

#include "files/write_all.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t blockSize = std::size_t{1} << 20U;

// The next record of a spool.
struct SpoolHead {
  bool advance() {
    if (rest.atEnd()) rest = ByteReader{spool->takeBlock()};
    if (rest.atEnd()) return false;
    record = TraceRecord::readFrom(rest);
    return true;
  }

  RecordSpool* spool;
  ByteReader rest{{}};
  TraceRecord record;
};

}  // namespace

void RecordSpool::add(const TraceRecord& record) {
  record.writeTo(last_);
  storeIfFull();
}

void RecordSpool::add(Block block) {
  last_.write(block.data(), block.size());
  storeIfFull();
}

// To throw here would blame the model, so what the disk does not take stays in memory.
void RecordSpool::storeIfFull() {
  if (last_.size() < blockSize || !canStore_) return;
  if (!file_) file_.reset(std::tmpfile());
  const auto bytes = last_.bytes();
  canStore_ = file_ && writeAll(fileno(file_.get()),
                                {reinterpret_cast<const char*>(bytes.data()), bytes.size()}) == 0;
  if (!canStore_) return;
  storedSizes_.push_back(bytes.size());
  last_.cutTo(0);
}

std::size_t RecordSpool::blockCount() const {
  return storedSizes_.size() + (last_.size() == 0 ? 0 : 1);
}

RecordSpool::Block RecordSpool::takeBlock() {
  const std::size_t block = taken_++;
  if (block >= storedSizes_.size()) return block == storedSizes_.size() ? last_.bytes() : Block{};
  loaded_.resize(storedSizes_[block]);
  if ((block == 0 && std::fseek(file_.get(), 0, SEEK_SET) != 0) ||
      std::fread(loaded_.data(), loaded_.size(), 1, file_.get()) != 1) {
    throw Error{"the trace cannot read its temporary file back"};
  }
  return loaded_;
}

void RecordSpool::clear() {
  last_.cutTo(0);
  file_.reset();
  storedSizes_.clear();
  canStore_ = true;
  taken_ = 0;
}

// A queue orders events by time and then by island, and no island is in two spools.
void mergeRecords(std::span<RecordSpool* const> spools,
                  const std::function<void(const TraceRecord&)>& visit) {
  const auto isLater = [](const SpoolHead& a, const SpoolHead& b) {
    return std::pair{a.record.facts.time, a.record.facts.rank} >
           std::pair{b.record.facts.time, b.record.facts.rank};
  };
  std::vector<SpoolHead> heads;
  for (RecordSpool* spool : spools) {
    if (SpoolHead head{.spool = spool}; head.advance()) heads.push_back(head);
  }
  std::ranges::make_heap(heads, isLater);
  while (!heads.empty()) {
    std::ranges::pop_heap(heads, isLater);
    SpoolHead& head = heads.back();
    bool more = true;
    while (more && !isLater(head, heads.front())) {
      visit(head.record);
      more = head.advance();
    }
    if (more) {
      std::ranges::push_heap(heads, isLater);
    } else {
      heads.pop_back();
    }
  }
}

}  // namespace skerry::detail
