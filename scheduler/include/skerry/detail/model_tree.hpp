#pragma once

#include <functional>
#include <optional>
#include <skerry/detail/agent_base.hpp>
#include <skerry/detail/declarations.hpp>
#include <skerry/run_results.hpp>

namespace skerry::detail {

/// The engine's view of the tree of elements. It stands apart so that agents inherit none of it.
class ModelTree {
public:
  static AgentBase* ownerOf(const ModelElement& element) { return element.owner_; }
  static IslandState& islandOf(const AgentBase& agent) { return *agent.island_; }
  static IslandState& islandOfPart(const ModelElement& part) { return *part.owner_->island_; }
  static Scheduler& schedulerOf(const AgentBase& agent) { return *agent.island_->scheduler; }
  static Attachments& attachmentsOf(AgentBase& agent) { return agent.attachments_; }
  static const std::string& nameOf(const ModelElement& element) {
    return element.declaration_->name;
  }
  /// The `hashText` of that.
  static std::uint64_t nameHashOf(const ModelElement& element) {
    return element.declaration_->hash;
  }
  /// Some bits of its `pathHash`, which are at hand.
  static std::uint32_t identityOf(const ModelElement& element) { return element.identity_; }
  static const std::string& textOf(const Name& name) { return name.text_; }
  static bool isIndexed(const ModelElement& element) { return element.indexed_; }
  static bool isMemberOf(const ModelElement& element, const ModelElement& container) {
    return element.owner_ == container.owner_ && element.declaration_ == container.declaration_;
  }
  static bool isStopped(const ModelElement& element) {
    return element.phase_ == ModelElement::ElementPhase::stopped;
  }
  /// Whether its events are scheduled, or are being scheduled.
  static bool hasBegun(const ModelElement& element) {
    return element.phase_ >= ModelElement::ElementPhase::starting;
  }

  [[noreturn]] static void refuse(const ModelElement& element, std::string_view problem) {
    element.elementRefuse(problem);
  }
  [[noreturn]] static void refuseNegative(const ModelElement& element, Time delay) {
    element.elementRefuseNegative(delay);
  }

  /// Cache lines around an agent, counted from its start.
  struct Lines {
    std::uint8_t before;
    std::uint8_t count;  ///< less than 128
  };
  /// Roughly those that the events of `agent` may touch, up to a number worth fetching.
  static Lines linesOf(const AgentBase& agent);

  /// The agent that it is, or that it is a part of.
  static AgentBase& agentOf(const ModelElement& element);

  /// The name of the element at `index` in a container.
  static Name memberName(const ModelElement& container, std::size_t index);

  /// The name of the outermost agent of `island`, which has an index unless it is the only one that
  /// `container` can hold.
  static Name islandName(const ModelElement& container, std::optional<std::size_t> index,
                         IslandState& island);
  static bool isOutermost(const AgentBase& agent) {
    return agent.owner_ == nullptr || agent.owner_->island_ != agent.island_;
  }
  /// Whether there are islands below it, in which case it cannot be removed.
  static bool holdsIslands(const AgentBase& agent) { return agent.holdsIslands_; }
  static void noteIslandsIn(AgentBase& agent);
  static void forgetIslandsIn(AgentBase& root) { root.holdsIslands_ = false; }

  static std::uint64_t pathHash(const ModelElement& element);
  /// For one of the element's random streams. It depends on nothing but `stream`, the path, the
  /// seed and the replication.
  static std::uint64_t seedOf(const ModelElement& element, std::uint64_t stream = 0);

  /// Elements whose paths differ only in the indices of agents are a family, whose path has `[*]`
  /// in their place.
  static std::string familyPath(const ModelElement& element) {
    return pathOf(element, Indices::any);
  }
  /// Where the figures of a removed element go: "shop.lanes[*].cars[removed].wait". The indices of
  /// islands stay, so that no two islands add to one figure.
  static std::string removedPath(const ModelElement& element) {
    return pathOf(element, Indices::removed);
  }
  static std::uint64_t familyHash(const ModelElement& element);

  /// Visits `root` and all that it holds in its island, owners first. `visit` must not change the
  /// tree.
  static void forEach(ModelElement& root, const std::function<void(ModelElement&)>& visit);

  /// The element at `path` below `root`, in the same island; null if there is none.
  static ModelElement* find(ModelElement& root, std::string_view path);

  /// Whether its `onChange()` has anything to do.
  static bool isWatched(const AgentBase& agent) { return agent.watched_; }
  /// Makes `owner.onChange()` reach `element`.
  static void watchOwner(ModelElement& element);
  static void unwatchOwner(ModelElement& element);

  /// Adds the statistics and drops of the island whose outermost agent is `root`.
  static void report(AgentBase& root, RunResults& results);
  static void report(const ModelElement& element, const DropCounts& drops, RunResults& results);

  static StatisticSummary& removedFamily(RunResults& results, std::string path,
                                         StatisticSummary::Kind kind);

  /// Keeps the figures of an element that is going, merged with those of its family.
  static void bequeath(const ModelElement& element, const StatisticSummary& summary);
  static void bequeath(const ModelElement& element, const DropCounts& drops);
  static void bequeath(IslandState& island, const std::string& path, DropCause cause);
  static void forgetBequeathedStatistics(IslandState& island);

private:
  friend class ModelElement;

  static void link(ModelElement& element);
  static void unlink(ModelElement& element);
  enum class Indices : std::uint8_t { shown, any, removed };
  static std::string pathOf(const ModelElement& element, Indices indices);
};

}  // namespace skerry::detail
