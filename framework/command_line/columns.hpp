#pragma once

#include <string>
#include <vector>

namespace skerry::detail {

using Row = std::vector<std::string>;

/// Lines with their cells in aligned columns. The first `textColumns` are flush left, and the
/// others flush right. A row may lack its last cells.
std::string inColumns(const std::vector<Row>& rows, std::size_t textColumns);

/// A number for a table, or a dash if it is not defined.
std::string figure(double value, int digits = 6);

}  // namespace skerry::detail
