#pragma once

#include <filesystem>
#include <string_view>

#include "files/open_file.hpp"

namespace skerry::detail {

/// A file that grows by whole pieces, none of which waits in a buffer of this process. Every
/// failure is an `Error` with the path and the cause.
class OutputFile {
public:
  /// Makes the file, or goes on at its end.
  explicit OutputFile(std::filesystem::path path);
  /// An empty file under another name, which takes the place of `path` at `publish`.
  static OutputFile draftOf(const std::filesystem::path& path);
  OutputFile(OutputFile&&) = default;
  OutputFile& operator=(OutputFile&&) = default;
  /// Removes a draft that was not published.
  ~OutputFile();

  /// If it fails, it leaves none of `bytes` in the file.
  void append(std::string_view bytes);
  void cutTo(std::uint64_t size);
  /// Returns once the content is on the disk.
  void commit();
  void publish();
  /// Whether it has got the file for itself, until it is closed.
  bool tryLock();

  /// Fewer bytes if the file ends sooner. Any thread may call it.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const;
  [[nodiscard]] std::uint64_t size() const { return size_; }

private:
  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }
  [[nodiscard]] std::uint64_t sizeOnDisk() const;
  [[noreturn]] void refuse(int cause) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  OpenFile file_;
  std::uint64_t size_ = 0;
};

/// Writes all of `content`, or else leaves `path` as it was.
void replaceFile(const std::filesystem::path& path, std::string_view content);

}  // namespace skerry::detail
