#pragma once

#include <span>
#include <string>

#include "results/families.hpp"
#include "run_report.hpp"

namespace skerry::detail {

/// The report for people: statistics, drops and totals. Large populations are folded. `show` has
/// the texts of `--show`.
std::string toTable(const RunReport& report, std::span<const std::string> show = {});

/// Nothing if no message was dropped, other than by a handler.
std::string dropsTable(const ByPath<DropCounts>& drops);

}  // namespace skerry::detail
