#include "columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace skerry::detail {
namespace {

std::size_t widthOf(const std::string& cell) {
  const auto startsCharacter = [](char byte) { return (byte & 0xc0) != 0x80; };
  return static_cast<std::size_t>(std::ranges::count_if(cell, startsCharacter));
}

}  // namespace

std::string inColumns(const std::vector<Row>& rows, std::size_t textColumns) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], widthOf(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text +=
          fmt::format(fmt::runtime(i < textColumns ? "{:<{}}  " : "{:>{}}  "), row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string figure(double value, int digits) {
  if (std::isnan(value)) return "-";
  const bool large = std::abs(value) >= 1e5 && std::abs(value) < 1e15;
  return large ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits);
}

}  // namespace skerry::detail
