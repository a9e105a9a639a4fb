#include "precision.hpp"

#include <fmt/core.h>

#include <cmath>
#include <skerry/detail/parameter_text.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

namespace skerry {

Precision Precision::parse(std::string_view text) {
  using namespace detail;
  const auto equals = text.rfind('=');
  const bool named = equals != std::string_view::npos;
  std::string_view width = trimmed(named ? text.substr(equals + 1) : text);
  Precision precision{.statistic = std::string{named ? trimmed(text.substr(0, equals)) : ""},
                      .relative = width.ends_with('%')};
  if (precision.statistic.empty() && !precision.relative) {
    throw Error{
        fmt::format("{} is not a precision; write it like shop.wait=0.5, shop.wait=2%, or 2% for "
                    "every statistic",
                    inQuotes(text))};
  }
  if (precision.relative) width.remove_suffix(1);
  const bool isTime = !precision.relative && !width.empty() && width.back() >= 'a';
  precision.halfWidth = isTime ? Time::parse(width).in<Seconds>()
                               : parseParameter<double>(width) / (precision.relative ? 100 : 1);
  if (std::isinf(precision.halfWidth))
    throw Error{fmt::format("{} is not finite", inQuotes(width))};
  if (precision.halfWidth <= 0) throw Error{fmt::format("{} is not above 0", inQuotes(width))};
  return precision;
}

std::string Precision::toString() const {
  return fmt::format("{}{}{:.15g}{}", statistic, statistic.empty() ? "" : "=",
                     relative ? halfWidth * 100 : halfWidth, relative ? "%" : "");
}

detail::Attainment detail::attainmentOf(const Precision& precision,
                                        const ExperimentResults& results) {
  Attainment attainment = Attainment::hopeless;
  for (const ScenarioResults& scenario : results.scenarios) {
    for (const auto& [path, figures] : scenario.statistics) {
      const Estimate& estimate = figures.main();
      if (precision.statistic.empty() ? estimate.count() == 0 : path != precision.statistic)
        continue;
      const double wanted =
          precision.halfWidth * (precision.relative ? std::abs(estimate.mean()) : 1);
      if (estimate.count() < leastForPrecision || !(estimate.halfWidth() <= wanted))
        return Attainment::notYet;
      attainment = Attainment::reached;
    }
  }
  return attainment;
}

}  // namespace skerry
