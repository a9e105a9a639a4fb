#include <fmt/core.h>

#include <ranges>
#include <skerry/detail/failure.hpp>
#include <skerry/detail/island_group.hpp>
#include <skerry/detail/island_mail.hpp>
#include <skerry/error.hpp>

namespace skerry::detail {
namespace {

constexpr std::int64_t mostIslands = std::int64_t{1} << 30U;
constexpr std::int64_t mostActors = 1'000'000;
// A process may build only some of a group's islands, and so takes memory for them in pieces.
constexpr std::size_t largestRoom = std::size_t{32} << 20U;

}  // namespace

IslandGroup::IslandGroup(Agent* owner, const Name& name, bool indexed)
    : AgentContainer{owner, name}, indexed_{indexed} {}

IslandGroup::~IslandGroup() {
  if (!built_.empty()) noteLoss();
  for (IslandState* island : std::views::reverse(built_)) {
    if (island->built) blueprint_.destroy(island->outermostAgent());
    // The engine may still point to it. It now owns nothing, and lasts as long as the pool.
    *island = {.scheduler = island->scheduler, .rank = island->rank};
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): nothing is safe while other threads may run them
void IslandGroup::noteLoss() const noexcept {
  Scheduler& scheduler = ModelTree::schedulerOf(elementOwner());
  if (scheduler.isClosing()) return;
  if (scheduler.isRunning()) elementRefuse("islands cannot be destroyed while their model runs");
  auto& lost = scheduler.model().attachments.get<IslandRegistry>().lostGroup;
  if (!lost) lost = path();
}

void IslandGroup::checkNotSealed() const {
  if (ModelTree::schedulerOf(elementOwner()).model().islands.sealed) {
    elementRefuse(
        "islands are made and placed before the start; use a Population for what changes");
  }
}

void IslandGroup::declare(std::int64_t count, Blueprint blueprint) {
  checkNotSealed();
  if (blueprint_.construct != nullptr) elementRefuse("its islands have been created already");
  auto& registry = ModelTree::schedulerOf(elementOwner()).model().attachments.get<IslandRegistry>();
  const std::uint32_t outer = ModelTree::islandOf(elementOwner()).id.outer;
  std::uint32_t& made = outer == 0 ? registry.outerCount : registry.innerCount;
  const std::int64_t declared = outer == 0 ? made - 1 : made;  // without the main island
  if (count < 0 || count > mostIslands - declared) {
    elementRefuse(
        fmt::format("it cannot have {} islands; a model has from 0 to {}", count, mostIslands));
  }
  first_ = outer == 0 ? IslandId{made, 0} : IslandId{outer, made + 1};
  made += static_cast<std::uint32_t>(count);
  count_ = static_cast<std::size_t>(count);
  blueprint_ = std::move(blueprint);
  if (count != 0) ModelTree::noteIslandsIn(elementOwner());
}

void IslandGroup::refuseArgument(const std::type_info& type) const {
  elementRefuse("an island shares no memory, so its constructor's arguments are encoded, but " +
                whyNotEncodable(nameOf(type)));
}

std::size_t IslandGroup::checked(std::size_t index) const {
  if (index < count_) return index;
  elementRefuse(fmt::format("it has {} islands, so there is no island {}{}", count_,
                            static_cast<std::ptrdiff_t>(index),
                            blueprint_.construct == nullptr ? "; call create() first" : ""));
}

void IslandGroup::pin(std::size_t index, std::int64_t actor) {
  checkNotSealed();
  if (actor < 0 || actor > mostActors) {
    elementRefuse(
        fmt::format("there is no scheduler actor {}; they count from 0 to {}", actor, mostActors));
  }
  pins_[index] = static_cast<std::uint32_t>(actor);
}

std::optional<std::uint32_t> IslandGroup::pinOf(std::size_t index) const {
  const auto pinned = pins_.find(index);
  return pinned != pins_.end() ? std::optional{pinned->second} : std::nullopt;
}

// Islands lie side by side, whatever their constructors allocate, so that `IslandMap::find` can
// work out where each one is. Each begins a cache line, and so has the fewest of them.
void* IslandGroup::roomForState(std::size_t index, Pool& pool) {
  const std::size_t alignment = std::max<std::size_t>(blueprint_.alignment, cacheLine);
  const auto rounded = [&](std::size_t size) { return (size + alignment - 1) & ~(alignment - 1); };
  const std::size_t before = rounded(sizeof(IslandState));
  const std::size_t step = before + rounded(blueprint_.size);
  if (room_.empty()) {
    const std::size_t size = std::min(count_ - index, (largestRoom / step) + 1) * step;
    room_ = {static_cast<std::byte*>(pool.reserve(size, alignment)), size};
  }
  return &std::exchange(room_, room_.subspan(step))[before - sizeof(IslandState)];
}

IslandGroup::Built IslandGroup::build(std::size_t index, Scheduler& scheduler) {
  auto* island = new (roomForState(index, scheduler.pool()))
      IslandState{.scheduler = &scheduler,
                  .id = nthIsland(first_, index),
                  .outermostSize = static_cast<std::uint32_t>(blueprint_.size)};
  built_.push_back(island);

  const Scheduler::Construction construction{scheduler};
  try {
    // Only now, so that they may name islands that were created after these.
    if (arguments_.size() == 0) blueprint_.encode(arguments_);
    ByteReader arguments{arguments_.bytes()};
    Agent* agent =
        blueprint_.construct(island->outermostAgent(), static_cast<Agent*>(&elementOwner()),
                             ModelTree::islandName(*this, shownIndex(index), *island), arguments);
    island->built = true;
    return {island, agent};
  } catch (...) {
    rethrowAsError(indexed_ ? fmt::format("{}[{}]", path(), index) : path(), {});
  }
}

}  // namespace skerry::detail
