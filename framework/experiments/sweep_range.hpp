#pragma once

#include <optional>
#include <skerry/parameter_value.hpp>
#include <string_view>
#include <vector>

namespace skerry::detail {

/// The numbers, durations or rates from `first` towards `last`. Only whole numbers need no `step`.
/// Throws an `Error` that says what is wrong.
std::vector<ParameterValue> valuesOfRange(std::string_view first, std::string_view last,
                                          std::optional<std::string_view> step);

}  // namespace skerry::detail
