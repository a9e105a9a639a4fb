#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <skerry/blocks/internal/storage.hpp>
#include <skerry/time.hpp>

namespace skerry::blocks::internal {

/// Slots in order of service. Any may leave. Without priorities each call takes constant time, and
/// with them the logarithm of how many different ones are in line.
class WaitingLine {
public:
  static constexpr Slot none = ~Slot{};

  /// `newestFirst` is the order among equals.
  explicit WaitingLine(bool ranked = false, bool newestFirst = false);

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] Slot front() const { return front_; }
  [[nodiscard]] Slot back() const { return back_; }
  [[nodiscard]] Slot behind(Slot slot) const { return places_[slot].behind; }

  void add(Slot slot, Time now, double priority = 0) {
    Place& place = entryFor(places_, slot);
    const Slot ahead = isPlain_ ? back_ : joinRank(slot, priority);
    const Slot behind = std::exchange(ahead != none ? places_[ahead].behind : front_, slot);
    (behind != none ? places_[behind].ahead : back_) = slot;
    place = {ahead, behind, now};
    ++size_;
  }

  /// Returns when it was added.
  Time remove(Slot slot) {
    if (!isPlain_) leaveRank(slot);
    const Place place = places_[slot];
    (place.ahead != none ? places_[place.ahead].behind : front_) = place.behind;
    (place.behind != none ? places_[place.behind].ahead : back_) = place.ahead;
    --size_;
    return place.since;
  }

  /// `slot` will be removed after the next few that were announced like this.
  void expectRemoval(Slot slot);

private:
  struct Place {
    Slot ahead = none;
    Slot behind = none;
    Time since;
  };
  struct Ranks {
    std::pmr::unsynchronized_pool_resource memory;
    std::pmr::map<double, Slot, std::greater<>> lastOf{&memory};
    std::vector<double> priorities;  // by slot
  };

  Slot joinRank(Slot slot, double priority);
  void leaveRank(Slot slot);

  Slot front_ = none;
  Slot back_ = none;
  std::int64_t size_ = 0;
  std::vector<Place> places_;
  std::unique_ptr<Ranks> ranks_;
  bool newestFirst_;
  bool isPlain_;  // first in, first out
  std::array<Slot, 3> expected_{none, none, none};
};

}  // namespace skerry::blocks::internal
