#pragma once

#include <bit>
#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace skerry::detail {

class ModelElement;

/// Refers to an element of one island, and never to a newer one once that is gone.
///
/// A member of an island's outermost agent has a *fixed* listing, which the island's parent can
/// work out although the island may never be constructed in its process.
struct Listing {
  static constexpr std::uint32_t fixedBit = std::uint32_t{1} << 31U;
  /// Serials wrap around to this one. Elements that share a serial never share a slot.
  static constexpr std::uint32_t firstRepeated = std::uint32_t{1} << 31U;

  /// The element's number in order of construction. If fixed: 0, or 1 + its index in a row.
  std::uint32_t serial = 0;
  /// Its slot in the directory. If fixed: its offset in that agent, with `fixedBit`.
  std::uint32_t slot = 0;

  static constexpr Listing fixedAt(std::size_t offset, std::size_t serial = 0) {
    return {static_cast<std::uint32_t>(serial), static_cast<std::uint32_t>(offset) | fixedBit};
  }
  [[nodiscard]] constexpr bool isFixed() const { return (slot & fixedBit) != 0; }
  [[nodiscard]] constexpr std::uint32_t offset() const { return slot & ~fixedBit; }

  friend constexpr auto operator<=>(Listing, Listing) = default;
  friend constexpr bool operator==(Listing a, Listing b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  }
};

/// The elements of one island that a message on its way may refer to.
class Directory {
public:
  Listing add(ModelElement& element, std::uint32_t serial);
  void remove(Listing listing);

  /// A fixed listing needs no slot, and is noted only if its element goes before its island does.
  void vacate(Listing listing, std::string path) { vacated_[listing.slot] = std::move(path); }
  [[nodiscard]] bool isVacated(Listing listing) const {
    return !vacated_.empty() && vacated_.contains(listing.slot);
  }

  [[nodiscard]] ModelElement* find(Listing listing) const {
    if (listing.slot >= slots_.size()) return nullptr;
    const Slot& slot = slots_[listing.slot];
    return slot.serial == listing.serial ? slot.element : nullptr;
  }

  /// The path of a listed element that is gone, as in "shop.tills[removed].in"; null if none was.
  [[nodiscard]] const std::string* formerPath(Listing listing) const;

  void prefetch(Listing listing) const { __builtin_prefetch(slots_.data() + listing.slot); }

private:
  // A slot is reused only by elements whose paths differ in nothing but indices. So a stale listing
  // still tells what it referred to, although nothing is kept for each removed element.
  struct Slot {
    ModelElement* element;
    std::uint32_t serial;
    std::uint32_t family;
  };
  struct Family {
    std::string path;
    std::set<Listing> freeSlots;  // with their last serials
  };

  std::vector<Slot> slots_;
  std::vector<Family> families_;
  std::unordered_map<std::uint32_t, std::string> vacated_;
  std::unordered_map<std::uint64_t, std::uint32_t> familyByHash_;
};

}  // namespace skerry::detail
