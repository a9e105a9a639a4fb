#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// Where blocks keep items. Both reuse their memory, and ask only that an item can be constructed by
// moving.

namespace skerry::blocks::internal {

/// Stands for an item in code that does not know its type.
using Slot = std::uint32_t;

template <class T>
T takeFrom(std::optional<T>& place) {
  T item(std::move(*place));
  place.reset();
  return item;
}

/// Asks the cache for the entry for `slot`, if there is one.
void prefetchEntry(const auto& table, Slot slot) {
  if (slot < table.size()) __builtin_prefetch(&table[slot]);
}

/// Items by slot. Until it needs a second place it has no memory elsewhere, which saves a single
/// server a cache miss.
template <class T>
class Shelf {
public:
  Shelf() = default;
  Shelf(const Shelf&) = delete;
  Shelf& operator=(const Shelf&) = delete;
  ~Shelf() = default;

  Slot put(T&& item) {
    if (firstFree_ == none) [[unlikely]] {
      addPlace();
    }
    Place& place = places_[firstFree_];
    place.item.emplace(std::move(item));
    return std::exchange(firstFree_, place.nextFree);
  }

  T take(Slot slot) {
    Place& place = places_[slot];
    place.nextFree = std::exchange(firstFree_, slot);
    return takeFrom(place.item);
  }

  T& operator[](Slot slot) { return *places_[slot].item; }
  const T& operator[](Slot slot) const { return *places_[slot].item; }
  void prefetch(Slot slot) const { prefetchEntry(places_, slot); }

  void forEach(const auto& visit) const {
    for (const Place& place : places_) {
      if (place.item) visit(*place.item);
    }
  }

private:
  static constexpr Slot none = ~Slot{};

  struct Place {
    std::optional<T> item;
    Slot nextFree = none;
  };

  [[gnu::noinline]] void addPlace() {
    several_.resize(places_.size() + 1);
    if (sole_.item) several_.front().item.emplace(takeFrom(sole_.item));
    places_ = several_;
    firstFree_ = static_cast<Slot>(places_.size() - 1);
  }

  std::span<Place> places_{&sole_, 1};
  Slot firstFree_ = 0;
  Place sole_;
  std::vector<Place> several_;
};

/// Items in order of arrival.
template <class T>
class Fifo {
public:
  [[nodiscard]] std::size_t size() const { return size_; }

  void push(T&& item) {
    if (size_ == ring_.size()) grow();
    ring_[(head_ + size_) % ring_.size()].emplace(std::move(item));
    ++size_;
  }

  T pop() {
    --size_;
    return takeFrom(ring_[std::exchange(head_, (head_ + 1) % ring_.size())]);
  }

  void forEach(const auto& visit) const {
    for (std::size_t i = 0; i < size_; ++i) visit(*ring_[(head_ + i) % ring_.size()]);
  }

private:
  void grow() {
    std::vector<std::optional<T>> larger((2 * size_) + 1);
    for (std::size_t i = 0; i < size_; ++i) larger[i].emplace(takeFrom(ring_[(head_ + i) % size_]));
    ring_ = std::move(larger);
    head_ = 0;
  }

  std::vector<std::optional<T>> ring_;
  std::size_t head_ = 0;
  std::size_t size_ = 0;
};

template <class Entry>
[[gnu::noinline]] void extendTo(std::vector<Entry>& table, Slot slot) {
  table.resize(std::size_t{slot} + 1);
}

/// The entry for `slot` in a table that grows with a shelf.
template <class Entry>
Entry& entryFor(std::vector<Entry>& table, Slot slot) {
  if (slot >= table.size()) [[unlikely]] {
    extendTo(table, slot);
  }
  return table[slot];
}

}  // namespace skerry::blocks::internal
