#include "trace_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <system_error>

namespace skerry::detail {

TraceFile::TraceFile(std::string path, bool overwrite)
    : path_{std::move(path)}, file_{std::fopen(path_.c_str(), overwrite ? "wbe" : "abe")} {
  if (!file_) throw OptionError{complaint(std::generic_category().message(errno))};
  if (std::ftell(file_.get()) > 0) {
    throw OptionError{complaint("it exists already; remove it, or choose another name")};
  }
}

void TraceFile::write(std::span<const std::byte> text) {
  if (hasFailed() || !file_) return;
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
      std::fflush(file_.get()) != 0) {
    failure_ = errno;
  }
}

void TraceFile::close() {
  if (file_ && std::fclose(file_.release()) != 0 && !hasFailed()) failure_ = errno;
}

void TraceFile::throwIfFailed() const {
  if (hasFailed()) throw Error{complaint(std::generic_category().message(failure_))};
}

std::string TraceFile::complaint(std::string_view cause) const {
  return fmt::format("cannot write the trace {}: {}", inQuotes(path_), cause);
}

}  // namespace skerry::detail
