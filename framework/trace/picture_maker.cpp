#include "picture_maker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "folding.hpp"

namespace skerry::detail {
namespace {

constexpr std::size_t mostAgents = 400;
constexpr std::size_t deepestAgent = 32;
// Of ports, of parts, of connections and of addressed traffic.
constexpr std::size_t mostOfTheRest = 1500;

std::string labelOf(const Cohort& cohort) {
  if (cohort.index == Cohort::noIndex) return cohort.name;
  return cohort.index == Cohort::anyIndex ? cohort.name + "[*]"
                                          : fmt::format("{}[{}]", cohort.name, cohort.index);
}

class PictureMaker {
public:
  explicit PictureMaker(Census census) : census_{std::move(census)} {
    for (const auto& entry : census_.cohorts) contents_[entry.second.parent].push_back(entry.first);
    for (auto& entry : contents_) {
      std::ranges::sort(entry.second, {}, [this](Key key) {
        const Cohort& cohort = census_.cohorts.at(key);
        return std::tie(cohort.place, cohort.name, cohort.index, cohort.kind);
      });
    }
  }

  Picture make() && {
    chooseAgents();
    for (const Key key : contents_[Cohort::root]) {
      if (chosen_.contains(key)) addAgent(key, std::nullopt);
    }
    addWays();
    countOmitted();
    return std::move(picture_);
  }

private:
  using Key = Cohort::Key;
  using Id = Picture::Id;

  // Level by level, so that what has no room is the detail.
  void chooseAgents() {
    std::vector<Key> level{Cohort::root};
    for (std::size_t depth = 0; depth < deepestAgent; ++depth) {
      for (const Key parent : std::exchange(level, {})) {
        for (const Key key : contents_[parent]) {
          if (census_.cohorts.at(key).kind != Cohort::Kind::agent) continue;
          if (chosen_.size() == mostAgents) return;
          chosen_.insert(key);
          level.push_back(key);
        }
      }
    }
  }

  void addAgent(Key key, std::optional<Id> parent) {
    const Cohort& agent = census_.cohorts.at(key);
    const Id id = ids_[key] = picture_.agents.size();
    const std::string name = labelOf(agent);
    picture_.agents.push_back({.parent = parent,
                               .name = name,
                               .path = parent ? picture_.agents[*parent].path + "." + name : name,
                               .type = agent.type,
                               .island = agent.island,
                               .block = agent.block,
                               .folded = agent.index == Cohort::anyIndex,
                               .count = agent.living});
    for (const Key inner : contents_[key]) {
      const Cohort& one = census_.cohorts.at(inner);
      if (chosen_.contains(inner)) {
        addAgent(inner, id);
      } else if (one.kind == Cohort::Kind::agent) {
        ++picture_.agents[id].hidden;
      } else if (one.kind == Cohort::Kind::port && picture_.ports.size() < mostOfTheRest) {
        ids_[inner] = picture_.ports.size();
        picture_.ports.push_back(
            {id, labelOf(one), one.type, one.sentType, one.received, one.sent, one.drops});
      } else if (one.kind == Cohort::Kind::part && parts_ < mostOfTheRest) {
        ++parts_;
        picture_.agents[id].parts.push_back({labelOf(one), one.events, one.drops});
      }
    }
  }

  void addWays() {
    std::map<std::pair<Id, Id>, Traffic> connected;
    std::map<std::pair<Id, Id>, Traffic> addressed;
    for (const auto& [way, traffic] : census_.ways) {
      const auto [from, to] = way;
      if (ids_.contains(from) && ids_.contains(to)) {
        (chosen_.contains(from) ? addressed : connected)[{ids_[from], ids_[to]}] = traffic;
      } else if (from <= to || !census_.ways.contains({to, from})) {
        ++picture_.omitted.connections;
      }
    }
    for (const auto& [ends, traffic] : connected) {
      const auto [from, to] = ends;
      const auto back = connected.find({to, from});
      if (back == connected.end()) {
        addConnection({from, to, false, traffic.messages, 0, traffic.connections, traffic.delay});
      } else if (from == to) {
        // Each joins two ports of one type, and so has been found from both.
        addConnection(
            {from, to, true, traffic.messages, 0, traffic.connections / 2, traffic.delay});
      } else if (from < to) {
        Traffic both = traffic;
        both.merge(back->second);
        addConnection({from, to, true, traffic.messages, back->second.messages,
                       std::max(traffic.connections, back->second.connections), both.delay});
      }
    }
    for (const auto& [ends, traffic] : addressed) {
      addIfRoom(picture_.addressed, {ends.first, ends.second, traffic.messages,
                                     traffic.delay.value_or(Picture::Delays{})});
    }
  }

  void addConnection(const Picture::Connection& connection) {
    addIfRoom(picture_.connections, connection);
  }

  template <class Way>
  void addIfRoom(std::vector<Way>& ways, const Way& way) {
    if (ways.size() < mostOfTheRest) return ways.push_back(way);
    ++picture_.omitted.connections;
  }

  void countOmitted() {
    const auto countOf = [this](Cohort::Kind kind) {
      return static_cast<std::uint64_t>(std::ranges::count(
          census_.cohorts, kind, [](const auto& entry) { return entry.second.kind; }));
    };
    picture_.omitted.agents = countOf(Cohort::Kind::agent) - picture_.agents.size();
    picture_.omitted.ports = countOf(Cohort::Kind::port) - picture_.ports.size();
    picture_.omitted.parts = countOf(Cohort::Kind::part) - parts_;
  }

  Census census_;
  std::map<Key, std::vector<Key>> contents_;  // by owner, in order of declaration
  std::set<Key> chosen_;                      // the agents that have room
  std::map<Key, Id> ids_;
  std::size_t parts_ = 0;
  Picture picture_;
};

}  // namespace

Picture pictureOf(const Census& census) { return PictureMaker{folded(census)}.make(); }

}  // namespace skerry::detail
