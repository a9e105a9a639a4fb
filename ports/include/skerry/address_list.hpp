#pragma once

#include <bit>
#include <concepts>
#include <skerry/address.hpp>
#include <vector>

namespace skerry {

namespace detail {

[[noreturn]] void refuseAddressIndex(std::size_t index, std::size_t size);

}  // namespace detail

/// A list of addresses. The ports of agents that were made alike, one after another, have evenly
/// spaced addresses, and such a run takes no memory: picking from it cannot miss the cache.
template <class T>
class AddressList {
public:
  [[nodiscard]] std::size_t size() const { return even_ + rest_.size(); }

  void add(Address<T> address) {
    const detail::Listing listing = address.place().listing;
    if (even_ == 0) first_ = address.place();
    if (even_ == 1) step_ = bitsOf(listing) - bitsOf(first_.listing);
    if (const auto next = evenAt(even_);
        rest_.empty() && next.island == address.place().island && next.listing == listing) {
      ++even_;
    } else {
      rest_.push_back(address);
    }
  }

  /// An index past the end is an `Error`.
  template <std::integral Index>
  Address<T> operator[](Index index) const {
    const auto i = static_cast<std::size_t>(index);
    if (i < even_) [[likely]]
      return Address<T>{evenAt(i)};
    if (i >= size()) detail::refuseAddressIndex(i, size());
    return rest_[i - even_];
  }

private:
  static std::uint64_t bitsOf(detail::Listing listing) {
    return std::bit_cast<std::uint64_t>(listing);
  }
  [[nodiscard]] detail::PortPlace evenAt(std::size_t index) const {
    return {first_.island,
            std::bit_cast<detail::Listing>(bitsOf(first_.listing) + (index * step_))};
  }

  detail::PortPlace first_;
  std::uint64_t step_ = 0;
  std::size_t even_ = 0;
  std::vector<Address<T>> rest_;
};

}  // namespace skerry
