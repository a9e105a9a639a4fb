#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <skerry/detail/population_base.hpp>
#include <skerry/error.hpp>

namespace skerry::detail {

PopulationBase::PopulationBase(AgentBase* owner, const Name& name, Destroy destroy)
    : AgentContainer{owner, name}, destroy_{destroy} {
  // Destructors recurse, and only populations can nest without end.
  constexpr int deepest = 4000;
  int depth = -1;  // the engine's own root does not count
  for (const AgentBase* above = owner; above != nullptr; above = ModelTree::ownerOf(*above)) {
    if (++depth > deepest)
      throw Error{fmt::format("agents may nest {} deep; flatten the model", deepest)};
  }
}

PopulationBase::~PopulationBase() {
  elementSweep();
  Pool& pool = ModelTree::schedulerOf(elementOwner()).pool();
  while (!seats_.empty()) {
    Agent* member = seats_.back().member;
    seats_.pop_back();
    if (member == nullptr) continue;
    --size_;
    destroy_(*member, pool);
  }
}

// The seat is taken before the constructor runs, which may itself add members.
std::size_t PopulationBase::reserveSeat() {
  if (ModelTree::isStopped(*this))
    elementRefuse("its owner has been removed, so it takes no member");
  seats_.push_back({nextIndex_});
  ++reserved_;
  return nextIndex_++;
}

void PopulationBase::seat(Agent& member, std::size_t index) {
  const std::size_t position = positionOf(index);
  seats_[position].member = &member;
  firstTaken_ = size_++ == 0 ? position : std::min(firstTaken_, position);
  --reserved_;
}

// For a constructor that has thrown.
void PopulationBase::giveUpSeat(std::size_t index) {
  --reserved_;
  if (index + 1 == nextIndex_) {
    seats_.pop_back();
    --nextIndex_;
  }
  IslandState& island = ModelTree::islandOf(elementOwner());
  island.scheduler->rethrowFrom(fmt::format("{}[{}]", path(), index), island);
}

// Of the first seat with this index or a later one.
std::size_t PopulationBase::positionOf(std::size_t index) const {
  // Indices rise by at least one a seat, so it is no further from the end than its index is.
  const std::size_t fromEnd = std::min(nextIndex_ - std::min(index, nextIndex_), seats_.size());
  const auto least = seats_.end() - static_cast<std::ptrdiff_t>(fromEnd);
  const auto seat = least != seats_.end() && least->index == index
                        ? least
                        : std::ranges::lower_bound(least, seats_.end(), index, {}, &Seat::index);
  return static_cast<std::size_t>(seat - seats_.begin());
}

Agent* PopulationBase::findMember(std::size_t index) const {
  const std::size_t position = positionOf(index);
  if (position == seats_.size() || seats_[position].index != index) return nullptr;
  return seats_[position].member;
}

Agent& PopulationBase::memberAt(std::size_t index) const {
  if (Agent* member = findMember(index)) return *member;
  elementRefuse(fmt::format(
      "it has no member {}: {}; use find() where that may be so",
      static_cast<std::ptrdiff_t>(index),
      index < nextIndex_ ? "it has been removed" : fmt::format("{} have been added", nextIndex_)));
}

Agent& PopulationBase::randomMember(RandomStream& random) const {
  if (empty()) elementRefuse("it is empty, so there is no member to pick");
  while (true) {
    if (Agent* member = seats_[random.uniformInt(firstTaken_, seats_.size() - 1)].member) {
      return *member;
    }
  }
}

void PopulationBase::removeMember(Agent& member) {
  const bool ours = ModelTree::isMemberOf(member, *this);
  if (ours && ModelTree::isStopped(member)) return;
  const std::size_t position = positionOf(member.index());
  if (!ours || position == seats_.size() || seats_[position].member != &member) {
    elementRefuse(member.path() + (ours ? " cannot be removed in its own constructor"
                                        : " is not one of its members, so it cannot remove it"));
  }
  if (ModelTree::holdsIslands(member)) {
    elementRefuse(member.path() + " holds islands, which are fixed, so it cannot be removed");
  }
  seats_[position].member = nullptr;
  --size_;
  if (reserved_ == 0 && 2 * size_ < seats_.size()) {
    std::erase_if(seats_, [](const Seat& seat) { return seat.member == nullptr; });
    firstTaken_ = 0;
  }
  while (firstTaken_ < seats_.size() && seats_[firstTaken_].member == nullptr) ++firstTaken_;

  try {
    ModelTree::schedulerOf(member).lifecycle().stop(member);
  } catch (...) {
    bury(member);
    throw;
  }
  bury(member);
}

void PopulationBase::bury(Agent& member) {
  if (removed_.empty()) ModelTree::schedulerOf(member).lifecycle().sweepLater(*this);
  removed_.push_back(&member);
}

void PopulationBase::elementSweep() {
  Pool& pool = ModelTree::schedulerOf(elementOwner()).pool();
  // NOLINTNEXTLINE(modernize-loop-convert): a destructor may remove more
  for (std::size_t i = 0; i < removed_.size(); ++i) {
    destroy_(*std::exchange(removed_[i], nullptr), pool);
  }
  removed_.clear();
}

void PopulationBase::elementParts(std::vector<ModelElement*>& parts) {
  for (const Seat& seat : seats_) {
    if (Agent* member = seat.member) parts.push_back(member);
  }
  // Their figures count until they are freed.
  std::ranges::copy_if(removed_, std::back_inserter(parts), std::identity{});
}

PopulationBase::Cursor PopulationBase::first() const {
  Cursor cursor{.limit = nextIndex_};
  settleOn(cursor, firstTaken_);
  return cursor;
}

void PopulationBase::advance(Cursor& cursor) const {
  const bool moved =
      cursor.position >= seats_.size() || seats_[cursor.position].index != cursor.index;
  settleOn(cursor, moved ? positionOf(cursor.index + 1) : cursor.position + 1);
}

void PopulationBase::settleOn(Cursor& cursor, std::size_t position) const {
  while (position < seats_.size() && seats_[position].member == nullptr) ++position;
  if (position >= seats_.size() || seats_[position].index >= cursor.limit) {
    cursor = {};
  } else {
    cursor = {seats_[position].member, seats_[position].index, position, cursor.limit};
  }
}

}  // namespace skerry::detail
