#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/open_file.hpp"

// A file of records. It begins with "SKERRYIN" and a format version of four bytes. Each record is a
// length, the CRC-32 of that length, as many bytes, and their CRC-32. The length has its own check
// so that damage to it is not taken for a file that was cut short. Numbers are little-endian.

namespace skerry::detail {

inline constexpr std::size_t largestRecord = std::size_t{256} << 20U;

class RecordFileWriter {
public:
  explicit RecordFileWriter(std::string path);

  void write(std::span<const std::byte> record);
  /// Hands what was written to the system, where it survives this process.
  void flush();

  [[noreturn]] static void refuseSize();

private:
  void put(const void* data, std::size_t size);

  std::string path_;
  OpenFile file_;
};

class RecordFileReader {
public:
  explicit RecordFileReader(std::string path);

  /// Nothing at the end of the file, or of its last whole record. It holds until the next call.
  std::optional<std::span<const std::byte>> next();

  /// Throws an `OptionError` about this file.
  [[noreturn]] void refuse(std::string_view cause) const;

private:
  bool get(void* data, std::size_t size);

  std::string path_;
  OpenFile file_;
  std::vector<std::byte> record_;
  std::uint64_t count_ = 0;
};

}  // namespace skerry::detail
