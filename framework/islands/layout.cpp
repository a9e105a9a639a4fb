#include "layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <skerry/detail/crossings.hpp>
#include <skerry/error.hpp>

#include "lookahead.hpp"
#include "partition.hpp"

namespace skerry::detail {
namespace {

constexpr std::uint32_t nowhere = IslandMap::nowhere;

// The groups of the island whose outermost agent is `agent`, in order of declaration.
std::vector<IslandGroup*> groupsIn(Agent& agent) {
  std::vector<IslandGroup*> groups;
  if (!ModelTree::holdsIslands(agent)) return groups;
  ModelTree::forEach(agent, [&](ModelElement& element) {
    if (auto* group = dynamic_cast<IslandGroup*>(&element)) groups.push_back(group);
  });
  return groups;
}

template <class Visit>
void forEachIsland(const std::vector<IslandGroup*>& groups, Visit visit) {
  for (IslandGroup* group : groups) {
    for (std::size_t index = 0; index < group->size(); ++index) visit(*group, index);
  }
}

// What a process says before any island is built.
struct Declared {
  std::optional<IslandFailure> failure;
  std::array<std::uint64_t, 3> shape{};
  std::vector<std::uint32_t> processes;  // of the outer islands; only the first process says
};

// What a process says when it has built its islands.
struct Placed {
  std::optional<IslandFailure> failure;
  std::uint32_t actorCount = 1;
  std::vector<std::pair<IslandId, std::uint32_t>> actors;  // counted within the process
  std::vector<std::pair<std::uint32_t, std::uint32_t>> innerCounts;
};

class Builder {
public:
  Builder(Layout& layout, Agent& root, SchedulerActors& actors, const Ranks& ranks)
      : layout_{layout},
        actors_{actors},
        ranks_{ranks},
        model_{actors[0].model()},
        registry_{model_.attachments.get<IslandRegistry>()},
        crossings_{model_.attachments.get<Crossings>()},
        outerGroups_{groupsIn(root)} {}

  std::optional<IslandFailure> run(std::optional<IslandFailure> failure) {
    if (auto first = chooseProcesses(std::move(failure))) return first;
    Placed mine = buildIslands();
    model_.islands.sealed = true;
    if (!mine.failure) chooseActors(mine);
    const auto all = ranks_.share(std::move(mine));
    std::optional<IslandFailure> first;
    for (const Placed& placed : all) IslandFailure::keepFirst(first, placed.failure);
    if (first) return first;
    mapIslands(all);
    moveIslands(all[ranks_.mine()]);
    return connectIslands();
  }

private:
  std::optional<IslandFailure> chooseProcesses(std::optional<IslandFailure> failure) {
    Declared mine{std::move(failure),
                  {registry_.outerCount, crossings_.all.size(), actors_[0].agentCount()},
                  {}};
    if (ranks_.mine() == 0) mine.processes = partitionOuterIslands();
    auto all = ranks_.share(std::move(mine));
    for (std::size_t rank = 0; rank < all.size(); ++rank) {
      try {
        if (all[rank].failure) all[rank].failure->raise();
        if (all[rank].shape != all[0].shape || all[0].processes.size() != all[0].shape[0]) {
          throw Error{
              "it has constructed another model than the first process; a constructor may "
              "depend only on parameters and random streams"};
        }
      } catch (const std::exception& fault) {
        return IslandFailure{fmt::format("{}: {}", ranks_.cluster().nameOf(rank), fault.what())};
      }
    }
    processes_ = std::move(all[0].processes);
    return std::nullopt;
  }

  // What lies inside an outer island is not known yet, so each counts as one agent. It may hold far
  // more, so the main island can displace no more than a quarter of the first process's share.
  [[nodiscard]] std::vector<std::uint32_t> partitionOuterIslands() const {
    std::vector<std::uint32_t> weights(registry_.outerCount, 1);
    weights[0] = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(actors_[0].agentCount(), (weights.size() - 1) / ranks_.size() / 4));
    std::vector<Edge> edges;
    edges.reserve(crossings_.all.size());
    for (const auto& [halves, delay] : crossings_.all) {
      edges.emplace_back(halves[0].place.island.outer, halves[1].place.island.outer);
    }
    auto processes = partition(weights, edges, ranks_.size());
    forEachIsland(outerGroups_, [&](const IslandGroup& group, std::size_t index) {
      if (const auto pin = group.pinOf(index)) {
        processes[nthIsland(group.firstId(), index).outer] =
            static_cast<std::uint32_t>(*pin % ranks_.size());
      }
    });
    return processes;
  }

  Placed buildIslands() {
    Placed mine;
    if (ranks_.mine() == 0) weights_.push_back(static_cast<std::uint32_t>(actors_[0].agentCount()));
    std::uint32_t position = 0;
    try {
      forEachIsland(outerGroups_, [&](IslandGroup& group, std::size_t index) {
        ++position;
        const std::uint32_t outer = nthIsland(group.firstId(), index).outer;
        if (processes_[outer] != ranks_.mine()) return;
        registry_.innerCount = 0;
        buildIsland(group, index);
        if (registry_.innerCount != 0) mine.innerCounts.emplace_back(outer, registry_.innerCount);
      });
      // What a constructor has removed waits on this scheduler, which its island may now leave.
      actors_[0].settle();
    } catch (...) {
      mine.failure = IslandFailure{{}, position};
    }
    return mine;
  }

  void buildIsland(IslandGroup& group, std::size_t index) {
    const std::uint64_t agentsBefore = actors_[0].agentCount();
    const auto built = group.build(index, actors_[0]);
    if (const auto pin = group.pinOf(index)) pins_.emplace_back(layout_.islands.size(), *pin);
    layout_.islands.push_back(built);
    weights_.push_back(static_cast<std::uint32_t>(actors_[0].agentCount() - agentsBefore));
    forEachIsland(groupsIn(*built.agent),
                  [this](IslandGroup& inner, std::size_t i) { buildIsland(inner, i); });
  }

  [[nodiscard]] std::vector<Edge> localEdges() const {
    std::vector<Edge> edges;
    if (actors_.threads() == 1 || crossings_.all.empty()) return edges;
    std::map<IslandId, std::uint32_t> indices;
    for (const auto& island : layout_.islands) indices.emplace(island.state->id, indices.size());
    for (const auto& [halves, delay] : crossings_.all) {
      const auto a = indices.find(halves[0].place.island);
      const auto b = indices.find(halves[1].place.island);
      if (a != indices.end() && b != indices.end()) edges.emplace_back(a->second, b->second);
    }
    return edges;
  }

  void chooseActors(Placed& mine) const {
    auto chosen = partition(weights_, localEdges(), actors_.threads());
    for (const auto& [index, pin] : pins_)
      chosen[index] = static_cast<std::uint32_t>(pin / ranks_.size());
    // Numbers that nothing uses get no actor.
    const std::set<std::uint32_t> used{chosen.begin(), chosen.end()};
    const std::vector<std::uint32_t> inOrder{used.begin(), used.end()};
    mine.actorCount = std::max(1U, static_cast<std::uint32_t>(used.size()));
    mine.actors.reserve(chosen.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      mine.actors.emplace_back(layout_.islands[i].state->id,
                               std::ranges::lower_bound(inOrder, chosen[i]) - inOrder.begin());
    }
  }

  void mapIslands(const std::vector<Placed>& all) {
    IslandMap& map = model_.islands;
    map.outerCount = registry_.outerCount;
    layout_.firstActors = {0};
    for (const Placed& placed : all) {
      layout_.firstActors.push_back(layout_.firstActors.back() + placed.actorCount);
      for (const auto& [outer, count] : placed.innerCounts) {
        map.firstNested.resize(map.outerCount + 1);
        map.firstNested.at(outer + 1) = count;
      }
    }
    if (!map.firstNested.empty()) {
      map.firstNested[0] = registry_.outerCount;
      std::partial_sum(map.firstNested.begin(), map.firstNested.end(), map.firstNested.begin());
    }
    map.actors.assign(map.firstNested.empty() ? map.outerCount : map.firstNested.back(), nowhere);
    for (std::size_t rank = 0; rank < all.size(); ++rank) {
      for (const auto& [id, actor] : all[rank].actors) {
        map.actors.at(map.numberOf(id)) = layout_.firstActors[rank] + actor;
      }
    }
  }

  void moveIslands(const Placed& mine) {
    IslandMap& map = model_.islands;
    actors_.growTo(mine.actorCount);
    for (std::size_t actor = 0; actor < actors_.size(); ++actor) {
      actors_[actor].setNumber(layout_.firstActors[ranks_.mine()] +
                               static_cast<std::uint32_t>(actor));
    }

    // An outer island's rank leaves room for the islands inside those before it.
    std::vector<std::uint32_t> outerRanks(map.outerCount);
    std::uint32_t rank = 1;
    forEachIsland(outerGroups_, [&](const IslandGroup& group, std::size_t index) {
      const std::uint32_t outer = nthIsland(group.firstId(), index).outer;
      outerRanks[outer] = rank++;
      if (!map.firstNested.empty()) rank += map.firstNested[outer + 1] - map.firstNested[outer];
    });
    map.states.resize(map.actors.size());
    for (std::size_t i = 0; i < layout_.islands.size(); ++i) {
      IslandState& island = *layout_.islands[i].state;
      island.rank = outerRanks[island.id.outer]++;
      island.scheduler = &actors_[mine.actors[i].second];
      map.states[map.numberOf(island.id)] = &island;
    }
    map.summarise();
    // Connections bear the version of the scheduler on which they were made.
    for (std::size_t actor = 1; actor < actors_.size(); ++actor) {
      actors_[actor].calls().wiringVersion = actors_[0].calls().wiringVersion;
    }
  }

  std::optional<IslandFailure> connectIslands() {
    std::optional<IslandFailure> failure;
    try {
      crossings_.attachAll(model_.islands);
    } catch (...) {
      failure = IslandFailure{{}, 0};
    }
    std::optional<IslandFailure> first;
    for (const auto& other : ranks_.share(failure)) IslandFailure::keepFirst(first, other);
    std::tie(layout_.lookahead, layout_.lookaheadSource) =
        agreeOnLookahead(crossings_, model_.islands, ranks_);
    crossings_ = {};
    return first;
  }

  // NOLINTBEGIN(cppcoreguidelines-avoid-const-or-ref-data-members): it lives for one call
  Layout& layout_;
  SchedulerActors& actors_;
  const Ranks& ranks_;
  ModelContext& model_;
  IslandRegistry& registry_;
  Crossings& crossings_;
  // NOLINTEND(cppcoreguidelines-avoid-const-or-ref-data-members)
  std::vector<IslandGroup*> outerGroups_;
  std::vector<std::uint32_t> processes_;
  std::vector<std::uint32_t> weights_;                       // of layout_.islands
  std::vector<std::pair<std::size_t, std::uint32_t>> pins_;  // by index in layout_.islands
};

}  // namespace

std::optional<IslandFailure> layOut(Layout& layout, Agent& root, SchedulerActors& actors,
                                    const Ranks& ranks, std::optional<IslandFailure> failure) {
  return Builder{layout, root, actors, ranks}.run(std::move(failure));
}

}  // namespace skerry::detail
