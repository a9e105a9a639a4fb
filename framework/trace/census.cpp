#include "census.hpp"

#include <algorithm>

namespace skerry::detail {

void Cohort::merge(const Cohort& other) {
  // The order of merging depends on the layout, so it must not decide.
  const auto precedence = [](const Cohort& one) {
    return std::tuple{!one.isDescribed, one.place, std::string_view{one.type},
                      std::string_view{one.sentType}};
  };
  if (precedence(other) < precedence(*this)) {
    isDescribed = other.isDescribed;
    place = other.place;
    type = other.type;
    sentType = other.sentType;
  }
  island = island || other.island;
  block = block || other.block;
  living += other.living;
  events += other.events;
  received += other.received;
  sent += other.sent;
  drops += other.drops;
}

void Traffic::merge(const Traffic& other) {
  messages += other.messages;
  connections += other.connections;
  if (!other.delay) return;
  const Picture::Delays own = delay.value_or(*other.delay);
  delay = {std::min(own.least, other.delay->least), std::max(own.most, other.delay->most)};
}

void Census::add(Cohort::Key key, const Cohort& cohort) {
  const auto [known, isNew] = cohorts.try_emplace(key, cohort);
  if (!isNew) known->second.merge(cohort);
}

void Census::merge(const Census& other) {
  for (const auto& [key, cohort] : other.cohorts) add(key, cohort);
  for (const auto& [way, traffic] : other.ways) ways[way].merge(traffic);
}

}  // namespace skerry::detail
