#include <skerry/detail/directory.hpp>
#include <skerry/detail/model_tree.hpp>

namespace skerry::detail {

Listing Directory::add(ModelElement& element, std::uint32_t serial) {
  const auto [known, isNew] = familyByHash_.try_emplace(
      ModelTree::familyHash(element), static_cast<std::uint32_t>(families_.size()));
  if (isNew) families_.push_back({ModelTree::removedPath(element), {}});
  const std::uint32_t family = known->second;

  auto& free = families_[family].freeSlots;
  // A slot's serials only ever rise, even when the island's count wraps around. The closest fit
  // leaves the lower slots to old elements that are listed late.
  const auto tooHigh = free.lower_bound({serial, 0});
  if (tooHigh == free.begin()) {
    slots_.push_back({&element, serial, family});
    return {serial, static_cast<std::uint32_t>(slots_.size() - 1)};
  }
  const std::uint32_t slot = free.extract(std::prev(tooHigh)).value().slot;
  slots_[slot] = {&element, serial, family};
  return {serial, slot};
}

void Directory::remove(Listing listing) {
  Slot& slot = slots_[listing.slot];
  slot.element = nullptr;
  families_[slot.family].freeSlots.insert(listing);
}

const std::string* Directory::formerPath(Listing listing) const {
  if (isVacated(listing)) return &vacated_.at(listing.slot);
  return listing.slot < slots_.size() ? &families_[slots_[listing.slot].family].path : nullptr;
}

}  // namespace skerry::detail
