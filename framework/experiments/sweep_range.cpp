// A range is counted in whole multiples of its finest digit, so that 0.1..0.3:0.1 ends with 0.3.

#include "sweep_range.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <skerry/detail/parameter_text.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <skerry/experiment.hpp>

namespace skerry::detail {
namespace {

// The first value, the last and the step.
template <class T>
using Bounds = std::array<T, 3>;

std::vector<std::int64_t> countOff(const Bounds<std::int64_t>& bounds) {
  const auto [first, last, step] = bounds;
  if (step == 0) throw Error{"the step is 0"};
  if (step < 0 && first < last) throw Error{"the step leads away from the end"};
  // Unsigned, because the distance between two durations may not fit a duration.
  const auto from = static_cast<std::uint64_t>(first);
  const auto to = static_cast<std::uint64_t>(last);
  const auto stride = static_cast<std::uint64_t>(std::abs(step));
  const std::uint64_t steps = (first < last ? to - from : from - to) / stride;
  if (steps >= Experiment::mostScenarios) {
    throw Error{
        fmt::format("it has {} values, and the most is {}", steps + 1, Experiment::mostScenarios)};
  }
  std::vector<std::int64_t> values;
  for (std::uint64_t i = 0; i <= steps; ++i) {
    values.push_back(
        static_cast<std::int64_t>(first < last ? from + (i * stride) : from - (i * stride)));
  }
  return values;
}

std::vector<ParameterValue> durationsOf(const Bounds<std::string_view>& texts) {
  Bounds<std::int64_t> bounds{};
  std::ranges::transform(texts, bounds.begin(), [](std::string_view text) {
    const Time time = Time::parse(text);
    if (!time.isFinite()) throw Error{"a range must be finite"};
    return time.nanoseconds();
  });
  std::vector<ParameterValue> values;
  for (const std::int64_t count : countOff(bounds))
    values.emplace_back(Time::fromNanoseconds(count));
  return values;
}

// The shortest digits that read back as `number`, without an exponent.
std::string inPlainDigits(double number) {
  std::array<char, 400> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       std::chars_format::fixed)
                             .ptr};
}

int decimalsOf(double number) {
  const std::string digits = inPlainDigits(number);
  const auto point = digits.find('.');
  return point == std::string::npos ? 0 : static_cast<int>(digits.size() - point - 1);
}

std::vector<ParameterValue> numbersOf(const Bounds<std::string_view>& texts,
                                      std::string_view unit) {
  Bounds<double> numbers{};
  std::ranges::transform(texts, numbers.begin(), parseReal);
  const int decimals = decimalsOf(std::ranges::max(numbers, {}, decimalsOf));
  Bounds<std::int64_t> bounds{};
  std::ranges::transform(numbers, bounds.begin(), [decimals](double number) {
    const double scaled = number * std::pow(10.0, decimals);
    if (!(std::abs(scaled) < 1e15)) throw Error{"its values would have more than 15 digits"};
    return std::llround(scaled);
  });
  std::vector<ParameterValue> values;
  for (const std::int64_t count : countOff(bounds)) {
    const auto value = parseParameter<double>(fmt::format("{}e-{}", count, decimals));
    values.emplace_back(inPlainDigits(value).append(unit));
  }
  return values;
}

// Counts in the first of their units in which all three are short decimals.
std::vector<ParameterValue> ratesOf(const Bounds<std::string_view>& texts) {
  std::vector<std::string_view> units;
  for (const std::string_view text : texts) {
    Rate::parse(text);
    units.push_back(text.substr(text.find('/')));
  }
  for (const std::string_view unit : units) {
    const double one = Rate::parse(fmt::format("1{}", unit)).per<Seconds>();
    Bounds<std::string> counts;
    const auto convert = [&](std::size_t i) {
      const double count = Rate::parse(texts[i]).per<Seconds>() / one;
      counts[i] = fmt::format("{:.12g}", count);
      return std::abs(parseParameter<double>(counts[i]) - count) <= std::abs(count) * 1e-15;
    };
    if (convert(0) && convert(1) && convert(2))
      return numbersOf({counts[0], counts[1], counts[2]}, unit);
  }
  throw Error{"its rates need one unit and at most 12 digits, as in 1/min..5/min:0.5/min"};
}

bool isRate(std::string_view text) { return text.find('/') != std::string_view::npos; }
bool hasUnit(std::string_view text) {
  return text.find_first_not_of("+-.0123456789eE") != std::string_view::npos;
}

}  // namespace

std::vector<ParameterValue> valuesOfRange(std::string_view first, std::string_view last,
                                          std::optional<std::string_view> step) {
  const Bounds<std::string_view> texts{trimmed(first), trimmed(last), trimmed(step.value_or("1"))};
  const auto isWhole = [](std::string_view text) {
    return text.find_first_not_of("+-0123456789") == std::string_view::npos;
  };
  if (!step && !std::ranges::all_of(texts, isWhole)) {
    throw Error{"it needs a step, as in 0.5..2:0.25 or 1min..5min:30s"};
  }
  if (std::ranges::any_of(texts, isRate)) return ratesOf(texts);
  return std::ranges::any_of(texts, hasUnit) ? durationsOf(texts) : numbersOf(texts, "");
}

}  // namespace skerry::detail
