#include "standard_streams.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <system_error>

#include "files/write_all.hpp"

namespace skerry::detail {
namespace {

[[noreturn]] void refuseOutput(int cause) {
  throw std::system_error{cause, std::generic_category(), "cannot write to standard output"};
}

void flushModelOutput() {
  std::cout.flush();
  std::fflush(stdout);
}

// A closed pipe is an error too, and does not end the process.
int writeToStream(int descriptor, std::string_view text) {
  struct sigaction ignore{};
  struct sigaction before{};
  ignore.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &ignore, &before);
  const int cause = writeAll(descriptor, text);
  sigaction(SIGPIPE, &before, nullptr);
  return cause;
}

}  // namespace

void writeError(std::string_view text) { writeToStream(STDERR_FILENO, text); }

void complain(std::string_view program, std::string_view message) {
  writeError(fmt::format("{}: {}\n", program, message));
}

// The copy also shows a closed standard output, before a run is spent on it.
ResultOutput::ResultOutput(bool exclusive)
    : descriptor_{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)} {
  if (descriptor_ < 0) refuseOutput(errno);
  flushModelOutput();
  if (exclusive) dup2(STDERR_FILENO, STDOUT_FILENO);
}

ResultOutput::~ResultOutput() {
  flushModelOutput();
  dup2(descriptor_, STDOUT_FILENO);
  close(descriptor_);
}

void ResultOutput::write(std::string_view text) const {
  flushModelOutput();
  if (const int cause = writeToStream(descriptor_, text); cause != 0) refuseOutput(cause);
}

}  // namespace skerry::detail
