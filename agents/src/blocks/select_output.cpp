#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <skerry/blocks/select_output.hpp>

namespace skerry::blocks::internal {

std::size_t SelectOutputBase::countExits(std::size_t conditions,
                                         std::span<const double> probabilities, bool chooses,
                                         std::int64_t exits) const {
  const std::array given{conditions != 0, !probabilities.empty(), chooses};
  if (std::ranges::count(given, true) != 1) {
    refuse("give it exactly one of `.conditions`, `.probabilities` and `.choose`");
  }
  if (chooses) return static_cast<std::size_t>(atLeast(1, exits, "number of `.exits`"));
  if (exits != 0) refuse("`.exits` goes only with `.choose`");
  if (conditions != 0) return conditions + 1;
  const double sum = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  if (!(std::abs(sum - 1) < 1e-9) || std::ranges::min(probabilities) < 0) {
    refuse(fmt::format("its probabilities are {}; they must not be negative, and must add up to 1",
                       fmt::join(probabilities, ", ")));
  }
  return probabilities.size();
}

void SelectOutputBase::accumulate(std::vector<double>& probabilities) {
  std::partial_sum(probabilities.begin(), probabilities.end(), probabilities.begin());
}

std::size_t SelectOutputBase::draw(std::span<const double> sums) {
  // Less than the last sum, however it rounds.
  const double point = sums.back() * random().uniform();
  return static_cast<std::size_t>(std::ranges::upper_bound(sums, point) - sums.begin());
}

}  // namespace skerry::blocks::internal
