#include "partition.hpp"

#include <metis.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>

namespace skerry::detail {
namespace {

using Parts = std::vector<std::uint32_t>;
using Weights = std::span<const std::uint32_t>;

std::uint64_t totalOf(Weights weights) {
  return std::reduce(weights.begin(), weights.end(), std::uint64_t{0});
}

// Each part takes the next vertices, until it has its share of what is left.
Parts inBlocks(Weights weights, std::size_t count) {
  Parts parts;
  parts.reserve(weights.size());
  std::uint64_t left = totalOf(weights);
  std::uint64_t load = 0;
  std::uint32_t part = 0;
  for (const std::uint64_t weight : weights) {
    if (load != 0 && part + 1 < count && (2 * load + weight) * (count - part) > 2 * left) {
      left -= std::exchange(load, 0);
      ++part;
    }
    parts.push_back(part);
    load += weight;
  }
  return parts;
}

Parts byMetis(Weights weights, std::span<const Edge> edges, std::size_t count) {
  std::vector<Edge> arcs;
  arcs.reserve(2 * edges.size());
  for (const auto& [a, b] : edges) {
    if (a != b) arcs.insert(arcs.end(), {{a, b}, {b, a}});
  }
  std::ranges::sort(arcs);
  std::vector<idx_t> starts(weights.size() + 1);
  std::vector<idx_t> neighbours;
  std::vector<idx_t> multiplicities;
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    if (i == 0 || arcs[i] != arcs[i - 1]) {
      ++starts[arcs[i].first + 1];
      neighbours.push_back(static_cast<idx_t>(arcs[i].second));
      multiplicities.push_back(0);
    }
    ++multiplicities.back();
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());

  // METIS prints complaints if a vertex outweighs a part, which would leave another empty.
  std::vector<idx_t> loads(weights.size());
  for (std::uint64_t cap = totalOf(weights), before = 0; cap != before;) {
    std::ranges::transform(weights, loads.begin(), [cap](std::uint64_t weight) {
      return static_cast<idx_t>(std::clamp<std::uint64_t>(weight, 1, cap));
    });
    const auto total = std::reduce(loads.begin(), loads.end(), std::uint64_t{0});
    before = std::exchange(cap, std::clamp<std::uint64_t>(total / count / 2, 1, cap));
  }

  auto vertices = static_cast<idx_t>(weights.size());
  auto partCount = static_cast<idx_t>(count);
  idx_t constraints = 1;
  idx_t cut = 0;
  std::vector<idx_t> parts(weights.size());
  static std::mutex onlyOne;  // it draws from the C library's generator
  const std::lock_guard lock{onlyOne};
  const int status = METIS_PartGraphRecursive(
      &vertices, &constraints, starts.data(), neighbours.data(), loads.data(), nullptr,
      multiplicities.data(), &partCount, nullptr, nullptr, nullptr, &cut, parts.data());
  if (status != METIS_OK) throw std::bad_alloc{};
  return {parts.begin(), parts.end()};
}

std::uint64_t heaviestOf(const Parts& parts, Weights weights, std::size_t count) {
  std::vector<std::uint64_t> loads(count);
  for (std::size_t i = 0; i < parts.size(); ++i) loads[parts[i]] += weights[i];
  return std::ranges::max(loads);
}

}  // namespace

Parts partition(Weights weights, std::span<const Edge> edges, std::size_t parts) {
  Parts blocks = inBlocks(weights, parts);
  if (parts == 1 || edges.empty() || weights.size() < 2 * parts) return blocks;
  Parts cut = byMetis(weights, edges, parts);
  // Every window waits for the heaviest part, so balance comes before the cut.
  const std::uint64_t even = heaviestOf(blocks, weights, parts);
  if (heaviestOf(cut, weights, parts) > even + (even / 8)) return blocks;
  const std::uint32_t first = cut.front();
  for (std::uint32_t& part : cut) {
    if (part == first || part == 0) part = first - part;
  }
  return cut;
}

}  // namespace skerry::detail
