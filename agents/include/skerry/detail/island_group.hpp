#pragma once

#include <map>
#include <optional>
#include <skerry/detail/bytes.hpp>
#include <skerry/detail/population_base.hpp>

namespace skerry::detail {

/// Keeps track of a model's islands. It is attached to the model's context.
struct IslandRegistry {
  std::uint32_t outerCount = 1;
  /// Of the outer island that is being built: how many islands it has in it so far.
  std::uint32_t innerCount = 0;
  /// The path of the first group that was destroyed, with built islands, before the simulation.
  std::optional<std::string> lostGroup;
};

/// The `index`th island of the group whose first is `first`.
constexpr IslandId nthIsland(IslandId first, std::size_t index) {
  (first.inner != 0 ? first.inner : first.outer) += static_cast<std::uint32_t>(index);
  return first;
}

/// The part of `Island` and `Islands` that does not depend on the agents' type. It only declares
/// its islands: they are constructed at the start, each in the process that runs it.
class IslandGroup : public AgentContainer {
public:
  struct Built {
    IslandState* state;
    Agent* agent;
  };

  ~IslandGroup() override;

  [[nodiscard]] std::size_t size() const final { return count_; }

  // The rest is for the engine.

  [[nodiscard]] IslandId firstId() const { return first_; }
  /// The scheduler actor that was chosen for it by hand.
  [[nodiscard]] std::optional<std::uint32_t> pinOf(std::size_t index) const;
  /// Constructs one island, for now on `scheduler`.
  Built build(std::size_t index, Scheduler& scheduler);
  [[nodiscard]] std::optional<std::size_t> shownIndex(std::size_t index) const {
    return indexed_ ? std::optional{index} : std::nullopt;
  }
  [[nodiscard]] std::size_t checked(std::size_t index) const;
  void pin(std::size_t index, std::int64_t actor);

protected:
  /// How to make and end the outermost agent of an island.
  struct Blueprint {
    std::size_t size;
    std::size_t alignment;
    /// Of the constructor's arguments.
    std::function<void(ByteWriter&)> encode;
    Agent* (*construct)(void* memory, Agent* parent, const Name& name, ByteReader& arguments);
    void (*destroy)(void* memory);
  };

  IslandGroup(Agent* owner, const Name& name, bool indexed);

  void declare(std::int64_t count, Blueprint blueprint);
  [[noreturn]] void refuseArgument(const std::type_info& type) const;

private:
  void checkNotSealed() const;
  void noteLoss() const noexcept;
  void* roomForState(std::size_t index, Pool& pool);

  bool indexed_;
  std::size_t count_ = 0;
  IslandId first_;
  Blueprint blueprint_{};
  ByteWriter arguments_;
  std::map<std::size_t, std::uint32_t> pins_;
  std::vector<IslandState*> built_;
  std::span<std::byte> room_;  // for the next ones
};

}  // namespace skerry::detail
