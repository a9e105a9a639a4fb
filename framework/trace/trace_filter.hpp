#pragma once

#include <skerry/trace.hpp>
#include <string_view>

namespace skerry::detail {

/// Whether `path` is that of an element which `pattern` names, or of something in one.
bool liesIn(std::string_view path, std::string_view pattern);

/// Throws an `OptionError` for options that could let nothing through.
void checkFilter(const TraceOptions& options);

}  // namespace skerry::detail
