// How a port is found from its address.

#include <fmt/core.h>

#include <optional>
#include <skerry/detail/port_row.hpp>

namespace skerry::detail {
namespace {

constexpr std::size_t mostPortsInARow = std::size_t{1} << 31U;

// If `element` is a member of its island's outermost agent, at any depth.
std::optional<Listing> fixedListingOf(const ModelElement& element) {
  IslandState& island = ModelTree::islandOfPart(element);
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(&element) -
                             reinterpret_cast<std::uintptr_t>(island.outermostAgent());
  if (island.built || offset >= island.outermostSize) return std::nullopt;
  const auto listing = Listing::fixedAt(offset);
  if (island.directory && island.directory->isVacated(listing)) return std::nullopt;
  return listing;
}

ModelElement* fixedElement(IslandState& island, Listing listing) {
  if ((island.directory && island.directory->isVacated(listing)) ||
      !endsWithListing(island, listing, listing.serial == 0 ? sizeof(PortBase) : sizeof(PortRow))) {
    return nullptr;
  }
  return std::launder(reinterpret_cast<ModelElement*>(island.outermostAgent() + listing.offset()));
}

void vacate(const ModelElement& element, Listing listing) {
  IslandState& island = ModelTree::islandOfPart(element);
  if (!island.scheduler->isClosing()) island.ensureDirectory().vacate(listing, element.path());
}

}  // namespace

PortBase::PortBase(AgentBase* owner, const Name& name) : ModelElement{owner, name} {
  if (const auto fixed = fixedListingOf(*this)) {
    serial_ = fixed->serial;
    slot_ = fixed->slot;
  } else {
    std::uint32_t& serials = island().serials;
    if (++serials == 0) serials = Listing::firstRepeated;
    serial_ = serials;
  }
}

PortBase* PortBase::fixedAt(IslandState& island, Listing listing) {
  ModelElement* element = fixedElement(island, listing);
  if (listing.serial == 0 || element == nullptr) return static_cast<PortBase*>(element);
  auto& row = static_cast<PortRow&>(*element);
  return listing.serial <= row.size() ? &row.portAt(listing.serial - 1) : nullptr;
}

std::string PortBase::formerPath(IslandState& island, Listing listing) {
  if (const auto* path = island.directory ? island.directory->formerPath(listing) : nullptr)
    return *path;
  if (const auto* row = listing.isFixed() ? fixedElement(island, listing) : nullptr) {
    return fmt::format("{}[{}]", row->path(), listing.serial - 1);
  }
  return "(a port of another simulation)";
}

void PortBase::enterDirectory() const {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): an address is a way to send to it
  slot_ = island().ensureDirectory().add(const_cast<PortBase&>(*this), serial_).slot;
  if (ModelTree::isStopped(*this)) leaveDirectory();
}

void PortBase::leaveDirectory() const {
  const Listing listing{serial_, slot_};
  if (slot_ == unlisted || scheduler().isClosing()) return;
  if (!listing.isFixed()) return island().directory->remove(listing);
  if (serial_ == 0) vacate(*this, listing);
}

PortRow::PortRow(AgentBase* owner, const Name& name, std::size_t count)
    : ModelElement{owner, name}, listing_{fixedListingOf(*this).value_or(Listing{})} {
  if (count >= mostPortsInARow)
    elementRefuse("it cannot have that many ports; is the count negative?");
}

PortRow::~PortRow() {
  if (listing_.isFixed()) vacate(*this, listing_);
}

void PortRow::enlist(PortBase& port) const {
  if (!listing_.isFixed()) return;
  port.serial_ = static_cast<std::uint32_t>(port.index() + 1);
  port.slot_ = listing_.slot;
}

void PortRow::refuseIndex(std::size_t index) const {
  elementRefuse(fmt::format("it has {} ports, counted from 0, so there is no port {}", size(),
                            static_cast<std::ptrdiff_t>(index)));
}

void PortRow::elementParts(std::vector<ModelElement*>& parts) {
  for (std::size_t i = 0; i < size(); ++i) parts.push_back(&portAt(i));
}

}  // namespace skerry::detail
