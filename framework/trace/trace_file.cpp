#include "trace_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "files/write_all.hpp"

namespace skerry::detail {

TraceFile::TraceFile(std::string path, bool overwrite, std::string_view ending)
    : path_{std::move(path)},
      ending_{std::as_bytes(std::span{ending})},
      file_{std::fopen(path_.c_str(), overwrite ? "wbe" : "abe")} {
  if (const std::string obstacle = obstacleToBeginning(file_); !obstacle.empty()) {
    throw OptionError{complaint(obstacle)};
  }
  // Without O_APPEND, which has only kept the file from being emptied.
  isRegular_ = std::filesystem::is_regular_file(path_) && fcntl(descriptor(), F_SETFL, 0) == 0;
}

void TraceFile::write(ByteWriter& text) {
  if (const auto size = static_cast<off_t>(text.size()); size != 0 && file_ && !hasFailed()) {
    if (isRegular_) text.write(ending_.data(), ending_.size());
    if (put(text.bytes())) {
      size_ += size;
    } else if (isRegular_ && ftruncate(descriptor(), size_) == 0 && size_ != 0) {
      put(ending_);
    }
  }
  text.cutTo(0);
}

bool TraceFile::put(std::span<const std::byte> bytes) {
  if (isRegular_) lseek(descriptor(), size_, SEEK_SET);
  const int cause =
      writeAll(descriptor(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (!hasFailed()) failure_ = cause;
  return cause == 0;
}

void TraceFile::close() {
  if (!file_) return;
  if (!isRegular_ && !hasFailed()) put(ending_);
  if (std::fclose(file_.release()) != 0 && !hasFailed()) failure_ = errno;
}

void TraceFile::throwIfFailed() const {
  if (hasFailed()) throw Error{complaint(systemsReason(failure_))};
}

std::string TraceFile::complaint(std::string_view cause) const {
  return fmt::format("cannot write the trace {}: {}", inQuotes(path_), cause);
}

}  // namespace skerry::detail
