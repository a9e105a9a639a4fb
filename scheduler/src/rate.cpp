#include <fmt/core.h>

#include <cmath>
#include <ostream>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <skerry/rate.hpp>

namespace skerry {

Rate Rate::parse(std::string_view text) {
  const auto refusal = [text](std::string_view cause) {
    return Error{fmt::format("{} is not a rate: {}; write it like 5/min, 0.2/h or 3/10s",
                             detail::inQuotes(text), cause)};
  };
  const auto slash = text.find('/');
  if (slash == std::string_view::npos) throw refusal("a unit is missing");

  const auto number = detail::trimmed(text.substr(0, slash));
  if (number.find(',') != std::string_view::npos)
    throw refusal("use a decimal point, and no comma");
  const auto count = detail::numberIn<double>(number);
  if (!count || !std::isfinite(*count)) throw refusal("it does not start with a number");

  std::string unit{detail::trimmed(text.substr(slash + 1))};
  if (unit.find_first_of(".0123456789") != 0) unit.insert(0, 1, '1');
  Time span;
  try {
    span = Time::parse(unit);
  } catch (const Error&) {
    throw refusal("what follows the slash is not a unit of time");
  }
  if (span == Time{}) throw refusal("its span of time is zero");
  const Rate rate{*count, span};
  if (!std::isfinite(rate.perSecond_)) throw refusal("it is too large");
  return rate;
}

std::string Rate::toString() const {
  // The shortest text that reads back as exactly this rate.
  auto best = fmt::format("{}/s", perSecond_);
  if (!std::isfinite(per<Days>())) return best;
  for (const auto& text :
       {fmt::format("{:.12g}/min", per<Minutes>()), fmt::format("{:.12g}/h", per<Hours>()),
        fmt::format("{:.12g}/d", per<Days>())}) {
    if (text.find('/') < best.find('/') && parse(text) == *this) best = text;
  }
  return best;
}

std::ostream& operator<<(std::ostream& out, Rate rate) { return out << rate.toString(); }

}  // namespace skerry
