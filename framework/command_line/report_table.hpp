#pragma once

#include <string>

#include "results/families.hpp"
#include "run_report.hpp"

namespace skerry::detail {

/// The report for people: statistics, drops and totals. Large populations are folded.
std::string toTable(const RunReport& report);

/// Nothing if no message was dropped, other than by a handler.
std::string dropsTable(const ByPath<DropCounts>& drops);

}  // namespace skerry::detail
