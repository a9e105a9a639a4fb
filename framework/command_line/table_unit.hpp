#pragma once

#include <skerry/summary.hpp>
#include <string>
#include <string_view>

namespace skerry::detail {

/// The unit in which a table shows all the figures of one statistic.
struct TableUnit {
  /// For times, the largest of which `typical` holds at least two.
  static TableUnit of(StatisticSummary::Unit unit, double typical);

  /// The value in this unit and with its name, or a dash if it is not defined.
  [[nodiscard]] std::string show(double value, int digits = 6) const;

  std::string_view name;
  double size = 1;
};

}  // namespace skerry::detail
