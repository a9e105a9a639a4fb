#include "json_parts.hpp"

namespace skerry::detail {

void addCurves(Json& object, std::span<const ValueDistribution::Bin> bins,
               std::span<const SeriesPoint> series) {
  for (const auto& bin : bins) {
    object["bins"].push_back({{"min", bin.min}, {"max", bin.max}, {"count", bin.count}});
  }
  for (const SeriesPoint& point : series) {
    object["series"].push_back({{"startSeconds", point.start.in<Seconds>()},
                                {"mean", point.mean},
                                {"min", point.min},
                                {"max", point.max}});
  }
}

Json dropsByCause(const DropCounts& counts) {
  Json byCause = Json::object();
  for (const DropCause cause : dropCauses) {
    if (counts[cause] > 0) byCause[std::string{toString(cause)}] = counts[cause];
  }
  return byCause;
}

Json arrayOf(std::span<const std::string> texts) {
  Json array = Json::array();
  for (const std::string& text : texts) array.push_back(asUtf8(text));
  return array;
}

}  // namespace skerry::detail
