#pragma once

#include <iosfwd>
#include <string_view>

namespace skerry::detail {

/// What a report shows, each part as JSON text. The page leaves out a part that is empty.
struct PageData {
  std::string_view summary;
  std::string_view picture;
  std::string_view sequence;
};

/// Writes report.html: one file that needs no other, and no network. The caller checks the stream.
void writePage(std::ostream& out, const PageData& data);

}  // namespace skerry::detail
