#include "csv_cell.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <limits>
#include <skerry/detail/text.hpp>

#include "results/utf8.hpp"

namespace skerry::detail {
namespace {

bool isPlainNumber(std::string_view text) {
  const auto number = numberIn<double>(text);
  return number && std::isfinite(*number);
}

// An apostrophe counts too, so that taking one off always gives the text back.
bool looksLikeFormula(std::string_view text) {
  return text.find_first_of("\t\r'") == 0 ||
         (trimmed(text).find_first_of("=+-@") == 0 && !isPlainNumber(text));
}

}  // namespace

std::string inCsvQuotes(std::string_view text) {
  return '"' + boost::replace_all_copy(std::string{text}, "\"", "\"\"") + '"';
}

std::string csvCell(std::string_view text) {
  std::string cell = (looksLikeFormula(text) ? "'" : "") + asUtf8(text);
  boost::replace_all(cell, std::string_view{"\0", 1}, "\\x00");
  // Some spreadsheets also split at semicolons and tabs.
  const bool isPlain = cell.find_first_of(",;\"\t\r\n") == std::string::npos;
  return isPlain && trimmed(cell).size() == cell.size() ? cell : inCsvQuotes(cell);
}

bool isLongNumber(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return text.size() > std::numeric_limits<double>::digits10 &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace skerry::detail
