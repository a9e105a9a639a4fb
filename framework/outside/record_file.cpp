#include "record_file.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "files/checksum.hpp"

namespace skerry::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array fileMark{'S', 'K', 'E', 'R', 'R', 'Y', 'I', 'N'};
constexpr std::uint32_t formatVersion = 1;

}  // namespace

RecordFileWriter::RecordFileWriter(std::string path)
    : path_{std::move(path)}, file_{std::fopen(path_.c_str(), "abe")} {
  if (const std::string obstacle = obstacleToBeginning(file_); !obstacle.empty()) {
    throw OptionError{fmt::format("cannot record to {}: {}", inQuotes(path_), obstacle)};
  }
  put(fileMark.data(), fileMark.size());
  put(&formatVersion, sizeof formatVersion);
}

void RecordFileWriter::refuseSize() {
  throw Error{
      fmt::format("an input is too large: a recording holds none over {} bytes", largestRecord)};
}

void RecordFileWriter::write(std::span<const std::byte> record) {
  if (record.size() > largestRecord) refuseSize();
  const auto size = static_cast<std::uint32_t>(record.size());
  const std::array head{size, checksumOf(&size, sizeof size)};
  const std::uint32_t check = checksumOf(record.data(), record.size());
  put(head.data(), sizeof head);
  put(record.data(), record.size());
  put(&check, sizeof check);
}

// A failure stays with the stream, and flush() reports it.
void RecordFileWriter::put(const void* data, std::size_t size) {
  if (std::ferror(file_.get()) == 0) static_cast<void>(std::fwrite(data, 1, size, file_.get()));
}

void RecordFileWriter::flush() {
  if (std::fflush(file_.get()) == 0 && std::ferror(file_.get()) == 0) return;
  throw Error{fmt::format("cannot write the recording {}: {}", inQuotes(path_), systemsReason())};
}

RecordFileReader::RecordFileReader(std::string path)
    : path_{std::move(path)}, file_{std::fopen(path_.c_str(), "rbe")} {
  if (!file_) refuse(systemsReason());
  std::array<char, fileMark.size()> mark{};
  std::uint32_t version = 0;
  if (!get(mark.data(), mark.size()) || mark != fileMark || !get(&version, sizeof version)) {
    refuse("it is not a recording");
  }
  if (version != formatVersion) {
    refuse(fmt::format("it has format version {}, and this Skerry reads version {}", version,
                       formatVersion));
  }
}

std::optional<std::span<const std::byte>> RecordFileReader::next() {
  const auto refuseDamage = [this] { refuse(fmt::format("it is damaged in record {}", count_)); };
  ++count_;
  std::array<std::uint32_t, 2> head{};
  if (!get(head.data(), sizeof head)) return std::nullopt;
  const auto [size, sizeCheck] = head;
  if (sizeCheck != checksumOf(&size, sizeof size) || size == 0 || size > largestRecord)
    refuseDamage();
  record_.resize(size);
  std::uint32_t check = 0;
  if (!get(record_.data(), size) || !get(&check, sizeof check)) return std::nullopt;
  if (check != checksumOf(record_.data(), size)) refuseDamage();
  return record_;
}

bool RecordFileReader::get(void* data, std::size_t size) {
  if (std::fread(data, 1, size, file_.get()) == size) return true;
  if (std::ferror(file_.get()) != 0) refuse(systemsReason());
  return false;
}

void RecordFileReader::refuse(std::string_view cause) const {
  throw OptionError{fmt::format("cannot replay {}: {}", inQuotes(path_), cause)};
}

}  // namespace skerry::detail
