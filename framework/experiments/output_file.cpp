#include "output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <skerry/error.hpp>
#include <utility>

#include "files/write_all.hpp"

namespace skerry::detail {

OutputFile::OutputFile(std::filesystem::path path)
    : path_{std::move(path)}, file_{std::fopen(path_.c_str(), "a+be")} {
  if (!file_) refuse(errno);
  size_ = sizeOnDisk();
}

OutputFile OutputFile::draftOf(const std::filesystem::path& path) {
  OutputFile file{path.parent_path() / fmt::format(".{}.draft", path.filename().string())};
  file.draft_ = std::exchange(file.path_, path);
  file.cutTo(0);
  return file;
}

OutputFile::~OutputFile() {
  if (file_ && !draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::append(std::string_view bytes) {
  if (const int cause = writeAll(descriptor(), bytes); cause != 0) {
    cutTo(size_);
    refuse(cause);
  }
  // Each stretch sets out for the disk once it is full, so that `commit` has little to wait for.
  // That is also where a failure of this shows.
  constexpr off_t stretch = off_t{512} * 1024;
  const off_t from = static_cast<off_t>(size_) / stretch * stretch;
  size_ += bytes.size();
  if (const off_t to = static_cast<off_t>(size_) / stretch * stretch; to > from)
    sync_file_range(descriptor(), from, to - from, SYNC_FILE_RANGE_WRITE);
}

void OutputFile::cutTo(std::uint64_t size) {
  if (ftruncate(descriptor(), static_cast<off_t>(size)) != 0) refuse(errno);
  size_ = size;
}

void OutputFile::commit() {
  if (fsync(descriptor()) != 0) refuse(errno);
}

void OutputFile::publish() {
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) refuse(errno);
  draft_.clear();
}

bool OutputFile::tryLock() {
  if (flock(descriptor(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) refuse(errno);
    return false;
  }
  size_ = sizeOnDisk();
  return true;
}

std::string OutputFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  const auto got = pread(descriptor(), bytes.data(), count, static_cast<off_t>(offset));
  if (got < 0) refuse(errno);
  bytes.resize(static_cast<std::size_t>(got));
  return bytes;
}

std::uint64_t OutputFile::sizeOnDisk() const {
  const off_t size = lseek(descriptor(), 0, SEEK_END);
  if (size < 0) refuse(errno);
  return static_cast<std::uint64_t>(size);
}

void OutputFile::refuse(int cause) const {
  throw Error{
      fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(cause))};
}

void replaceFile(const std::filesystem::path& path, std::string_view content) {
  OutputFile file = OutputFile::draftOf(path);
  file.append(content);
  file.commit();
  file.publish();
}

}  // namespace skerry::detail
