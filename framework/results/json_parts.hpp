#pragma once

#include <nlohmann/json.hpp>
#include <skerry/run_results.hpp>
#include <span>

#include "utf8.hpp"

// What the JSON of a run, an experiment and a picture have in common.

namespace skerry::detail {

/// It writes NaN as null, as we want.
using Json = nlohmann::ordered_json;

/// Adds `bins` and `series`, unless they are empty.
void addCurves(Json& object, std::span<const ValueDistribution::Bin> bins,
               std::span<const SeriesPoint> series);
Json dropsByCause(const DropCounts& counts);
Json arrayOf(std::span<const std::string> texts);

template <class Map, class Describe>
Json objectOf(const Map& byPath, Describe describe) {
  // Appends, because inserting by key searches all the earlier ones.
  Json::object_t object;
  object.reserve(byPath.size());
  for (const auto& [path, value] : byPath) object.emplace_back(asUtf8(path), describe(value));
  return object;
}

}  // namespace skerry::detail
