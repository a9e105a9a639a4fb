// Whether the results of a scenario depend on the order of ties, and from when.

#include <array>
#include <map>
#include <set>
#include <skerry/error.hpp>

#include "result_difference.hpp"
#include "results/path_family.hpp"
#include "trial.hpp"
#include "wording.hpp"

namespace skerry {
namespace {

using detail::Trial;

// A mean of the same values in another order differs in its last digits.
constexpr double roundingTolerance = 1e-9;
constexpr std::size_t mostComparisons = 100;  // in one run

// The targets of each of the two runs, by time.
using Instants = std::map<Time, std::array<std::vector<std::string>, 2>>;

// The cause may lie long before its effect, as when items swap places early in a line.
std::string describeEarlierTies(const Instants& instants, Instants::const_iterator last) {
  std::set<std::string> seen;
  std::vector<std::string> targets;
  for (auto tie = std::reverse_iterator{last}; tie != instants.rend(); ++tie) {
    if (tie->second[0].size() < 2) continue;
    for (const std::string& target : tie->second[0]) {
      std::string family = detail::familyOf(target);
      if (seen.insert(family).second) targets.push_back(std::move(family));
    }
  }
  return targets.empty() ? "" : "\n    in earlier ties, latest first: " + detail::listed(targets);
}

std::string describeLastTie(const Instants& instants, Time until, std::string_view rule) {
  const auto lastWhere = [&](auto test) {
    return std::find_if(std::reverse_iterator{instants.upper_bound(until)}, instants.rend(),
                        [&](const auto& instant) { return test(instant.second); });
  };
  // Tied occurrences of one event have one target, so their order does not show.
  auto tie = lastWhere([](const auto& runs) { return runs[0] != runs[1] && runs[0].size() > 1; });
  if (tie == instants.rend()) tie = lastWhere([](const auto& runs) { return runs[0].size() > 1; });
  if (tie == instants.rend()) return "";
  return fmt::format(
      "; the latest tie that may have caused it is at {}:\n    fifo: {}\n    {}: {}{}", tie->first,
      detail::listed(tie->second[0]), rule, detail::listed(tie->second[1]),
      describeEarlierTies(instants, std::prev(tie.base())));
}

std::optional<std::string> compareWithFifo(Scenario scenario, Ties ties, std::string_view rule) {
  Scenario reordered = scenario;
  scenario.options.ties = Ties::fifo;
  reordered.options.ties = ties;
  std::array<Trial, 2> whole{Trial{scenario}, Trial{reordered}};
  const auto compareAt = [](std::array<Trial, 2>& runs, Time time) {
    const RunResults first = runs[0].runUntil(time);
    return detail::firstDifference(first, runs[1].runUntil(time), roundingTolerance);
  };
  auto difference = compareAt(whole, scenario.until);
  if (!difference) return std::nullopt;

  Instants instants;
  for (std::size_t run = 0; run < whole.size(); ++run) {
    for (auto& event : whole[run].log.events()) {
      instants[event.time][run].push_back(std::move(event.target));
    }
  }
  std::vector<Time> times;
  for (const auto& instant : instants) times.push_back(instant.first);
  // Both run again, to ever fewer instants, since each comparison reads all statistics.
  Time when = whole[0].simulation.now();
  for (std::span<const Time> suspects = times; !suspects.empty();) {
    const std::size_t stride = (suspects.size() + mostComparisons - 1) / mostComparisons;
    std::array<Trial, 2> stepped{Trial{scenario}, Trial{reordered}};
    while (!suspects.empty()) {
      const auto stretch = suspects.first(std::min(stride, suspects.size()));
      if (auto earlier = compareAt(stepped, stretch.back())) {
        difference = std::move(earlier);
        when = stretch.back();
        suspects = stretch.first(stretch.size() - 1);
        break;
      }
      suspects = suspects.subspan(stretch.size());
    }
  }
  return fmt::format("where at {} of replication {} {} is {} with fifo ties and {} with {} ties{}",
                     when, scenario.options.replication, difference->figure, difference->one,
                     difference->other, rule, describeLastTie(instants, when, rule));
}

}  // namespace

detail::Check<Scenario> IgnoresTieOrder(int shuffles) {
  if (shuffles < 0) throw Error{fmt::format("the number of shuffles, {}, is negative", shuffles)};
  return {"has the same results in any order of ties",
          "has results that depend on the order of ties", [shuffles](Scenario scenario) {
            auto difference = compareWithFifo(scenario, Ties::lifo, "lifo");
            // The shuffled order is drawn from the seed, so another one takes another replication.
            for (int i = 0; i < shuffles && !difference; ++i, ++scenario.options.replication) {
              difference = compareWithFifo(scenario, Ties::shuffled, "shuffled");
            }
            return detail::Finding{!difference, difference.value_or("")};
          }};
}

}  // namespace skerry
