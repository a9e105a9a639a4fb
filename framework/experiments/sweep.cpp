#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <skerry/experiment.hpp>

#include "sweep_range.hpp"

namespace skerry {
namespace {

using detail::inQuotes;
using detail::trimmed;

constexpr std::string_view decimalDigits = "0123456789";

// Takes a value in double quotes, in which "" stands for one, from the front of `rest`.
std::string takeQuoted(std::string_view& rest) {
  std::string value;
  while (true) {
    const auto end = rest.find('"', 1);
    if (end == std::string_view::npos) throw Error{"a closing \" is missing"};
    value += rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
    if (!rest.starts_with('"')) break;
    value += '"';
  }
  rest = trimmed(rest);
  if (rest.empty() || rest.starts_with(',')) return value;
  throw Error{fmt::format("{} follows a closing quote", inQuotes(rest))};
}

std::vector<ParameterValue> valuesOfItem(std::string_view item) {
  if (item.empty()) throw Error{"a value is missing; write \"\" for an empty one"};
  const auto dots = item.find("..");
  // "../data.csv" is no range.
  const bool startsAsNumber = item.find_first_of(decimalDigits) == item.find_first_not_of("+-.");
  if (dots == std::string_view::npos || dots == 0 || !startsAsNumber) return {item};
  const auto colon = item.find(':', dots);
  try {
    if (item.substr(dots).starts_with("...")) throw Error{"write it with two dots"};
    return detail::valuesOfRange(
        item.substr(0, dots), item.substr(dots + 2, colon - dots - 2),
        colon == std::string_view::npos ? std::nullopt : std::optional{item.substr(colon + 1)});
  } catch (const Error& fault) {
    throw Error{fmt::format("{} is not a range: {}", inQuotes(item), fault.what())};
  }
}

// "0,5" could be a list. "0,5, 1,5", "0,5;1,5" and "1,000" hardly are.
void refuseCommaInNumber(std::string_view list) {
  if (list.find('"') != std::string_view::npos) return;
  const auto isDigitAt = [list](std::size_t at) {
    return at < list.size() && decimalDigits.find(list[at]) != std::string_view::npos;
  };
  const bool hasOtherSeparator =
      list.find(", ") != std::string_view::npos || list.find(';') != std::string_view::npos;
  for (std::size_t at = 1; at < list.size(); ++at) {
    if (list[at] != ',' || !isDigitAt(at - 1) || !isDigitAt(at + 1)) continue;
    const auto end = std::min(list.find_first_not_of(decimalDigits, at + 1), list.size());
    const bool isPadded = list[at + 1] == '0' && end > at + 2 && !list.substr(end).starts_with(':');
    if (hasOtherSeparator || isPadded) {
      throw Error{
          fmt::format("{} seems to have a comma inside a number; use a decimal point, and commas "
                      "only between values",
                      inQuotes(list))};
    }
  }
}

}  // namespace

Sweep Sweep::parse(std::string_view text) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw Error{
        fmt::format("{} has no values; write PATH=A,B,C or PATH=FIRST..LAST:STEP", inQuotes(text))};
  }
  Sweep sweep{.path = std::string{trimmed(text.substr(0, equals))}};
  std::string_view rest = text.substr(equals + 1);
  refuseCommaInNumber(rest);
  for (;; rest.remove_prefix(1)) {
    rest = trimmed(rest);
    if (rest.starts_with('"')) {
      sweep.values.emplace_back(takeQuoted(rest));
    } else {
      const auto item = rest.substr(0, rest.find(','));
      std::ranges::move(valuesOfItem(trimmed(item)), std::back_inserter(sweep.values));
      rest.remove_prefix(item.size());
    }
    if (sweep.values.size() > Experiment::mostScenarios) {
      throw Error{fmt::format("it has more than {} values", Experiment::mostScenarios)};
    }
    if (rest.empty()) return sweep;
  }
}

Sweep Sweep::range(std::string path, const ParameterValue& first, const ParameterValue& last,
                   const ParameterValue& step) {
  try {
    auto values = detail::valuesOfRange(first.text(), last.text(), step.text());
    return {std::move(path), std::move(values)};
  } catch (const Error& fault) {
    throw Error{fmt::format("{}..{}:{} is not a range: {}", first.text(), last.text(), step.text(),
                            fault.what())};
  }
}

}  // namespace skerry
