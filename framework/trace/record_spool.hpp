#pragma once

#include <functional>
#include <span>
#include <vector>

#include "files/open_file.hpp"
#include "trace_record.hpp"

namespace skerry::detail {

/// The records that one scheduler actor makes in a round. A round cannot end within an instant, so
/// nothing bounds their number: all but the last block wait in a temporary file.
class RecordSpool {
public:
  using Block = std::span<const std::byte>;

  void add(const TraceRecord& record);
  /// One that another spool has given.
  void add(Block block);

  [[nodiscard]] std::size_t blockCount() const;
  /// Whole records, which hold until the next call. Empty once all have been taken.
  Block takeBlock();
  /// For the next round.
  void clear();

private:
  void storeIfFull();

  ByteWriter last_;
  OpenFile file_;
  std::vector<std::size_t> storedSizes_;
  bool canStore_ = true;
  std::size_t taken_ = 0;
  std::vector<std::byte> loaded_;
};

/// Takes the records of several scheduler actors in the order in which one would have made them.
void mergeRecords(std::span<RecordSpool* const> spools,
                  const std::function<void(const TraceRecord&)>& visit);

}  // namespace skerry::detail
