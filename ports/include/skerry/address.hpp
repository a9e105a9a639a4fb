#pragma once

#include <compare>
#include <functional>
#include <iosfwd>
#include <skerry/detail/hash.hpp>
#include <skerry/detail/island_state.hpp>

namespace skerry {

namespace detail {

/// Where a port is in the model. It means the same in every process.
struct PortPlace {
  IslandId island;
  Listing listing;

  friend constexpr std::strong_ordering operator<=>(const PortPlace& a, const PortPlace& b) {
    if (a.island != b.island) return a.island <=> b.island;
    if (a.number() != b.number() || a.listing.serial < Listing::firstRepeated)
      return a.number() <=> b.number();
    return a.listing.slot <=> b.listing.slot;
  }
  friend constexpr bool operator==(const PortPlace& a, const PortPlace& b) {
    return std::is_eq(a <=> b);
  }

  /// Tells the port from the others of its island, whichever slot it was given.
  [[nodiscard]] constexpr std::uint64_t number() const {
    return listing.serial | (listing.isFixed() ? std::uint64_t{listing.slot} << 32U : 0);
  }
  [[nodiscard]] constexpr std::size_t hash() const {
    return combineHash(combineHash(island.outer, island.inner), number());
  }
};

std::ostream& operator<<(std::ostream& out, const PortPlace& place);

}  // namespace detail

/// Names a port that receives `T`, for `Agent::send`. It is a small value that may be kept for any
/// time and may travel in a message; what is sent to a port that is gone is a counted drop.
/// Addresses compare, hash and print by their place in the model.
template <class T>
class Address {
public:
  /// The address of nothing.
  constexpr Address() = default;
  explicit constexpr Address(detail::PortPlace place) : place_{place} {}

  explicit constexpr operator bool() const { return *this != Address{}; }
  [[nodiscard]] constexpr const detail::PortPlace& place() const { return place_; }

  [[nodiscard]] detail::PortPlace encode() const { return place_; }
  static Address decode(detail::PortPlace place) { return Address{place}; }

  friend constexpr auto operator<=>(const Address&, const Address&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Address& address) {
    return out << address.place_;
  }

private:
  detail::PortPlace place_;
};

}  // namespace skerry

template <class T>
struct std::hash<skerry::Address<T>> {
  std::size_t operator()(const skerry::Address<T>& address) const noexcept {
    return address.place().hash();
  }
};
