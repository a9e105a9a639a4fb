#pragma once

#include <skerry/address_list.hpp>
#include <skerry/detail/island_group.hpp>

namespace skerry {

/// The address of the same port in each of some `Islands`. It is small however many they are, and
/// may be a constructor's argument or travel in a message.
template <class T>
class Addresses {
  struct Plain {
    detail::PortPlace first;
    std::uint32_t count = 0;
  };

public:
  Addresses() = default;
  Addresses(const detail::IslandGroup& islands, detail::Listing port)
      : plain_{{{}, port}}, islands_{&islands} {
    if (!islands.empty()) *this = decode(encode());
  }

  [[nodiscard]] std::size_t size() const { return encode().count; }

  /// An index past the end is an `Error`.
  template <std::integral Index>
  Address<T> operator[](Index index) const {
    const Plain all = encode();
    const auto i = static_cast<std::size_t>(index);
    if (i >= all.count) detail::refuseAddressIndex(i, all.count);
    return Address<T>{{detail::nthIsland(all.first.island, i), all.first.listing}};
  }

  [[nodiscard]] Plain encode() const {
    if (islands_ == nullptr) return plain_;
    return {{islands_->firstId(), plain_.first.listing},
            static_cast<std::uint32_t>(islands_->size())};
  }
  static Addresses decode(Plain plain) {
    Addresses addresses;
    addresses.plain_ = plain;
    return addresses;
  }

private:
  Plain plain_;
  const detail::IslandGroup* islands_ = nullptr;  // only if they had not been created yet
};

}  // namespace skerry
