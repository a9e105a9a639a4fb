#include "table_unit.hpp"

#include <array>
#include <cmath>

#include "columns.hpp"

namespace skerry::detail {

TableUnit TableUnit::of(StatisticSummary::Unit unit, double typical) {
  if (unit != StatisticSummary::Unit::seconds) return {};
  if (!std::isnormal(typical)) return {"s"};
  constexpr std::array<TableUnit, 6> units{
      {{"d", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}, {"ms", 1e-3}, {"us", 1e-6}}};
  for (const TableUnit& one : units) {
    if (std::abs(typical) >= 2 * one.size) return one;
  }
  return {"ns", 1e-9};
}

std::string TableUnit::show(double value, int digits) const {
  return figure(value / size, digits).append(std::isnan(value) ? "" : name);
}

}  // namespace skerry::detail
