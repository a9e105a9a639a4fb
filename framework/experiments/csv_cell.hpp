#pragma once

#include <string>
#include <string_view>

namespace skerry::detail {

/// `text` in double quotes, with each of its own doubled.
std::string inCsvQuotes(std::string_view text);

/// Users' text as a cell. What a spreadsheet would take for a formula gets an apostrophe in front.
std::string csvCell(std::string_view text);

/// Whether it is a whole number with more digits than a spreadsheet keeps.
bool isLongNumber(std::string_view text);

}  // namespace skerry::detail
