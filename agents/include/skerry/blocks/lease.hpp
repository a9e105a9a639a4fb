#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>

namespace skerry::blocks {

class ResourcePool;

namespace internal {

class Claim;

/// Gives back the units of a claim, and of those before it.
struct ClaimEnd {
  void operator()(Claim* claim) const;
};
using OwnedClaim = std::unique_ptr<Claim, ClaimEnd>;

}  // namespace internal

/// What becomes of an item whose units are taken away.
enum class WhenPreempted : std::uint8_t {
  resume,   ///< it waits for them, and then needs the time that was left
  restart,  ///< it waits for them, and then needs its whole time again
  eject,    ///< it leaves the `Delay` by `preempted`
  never,    ///< they cannot be taken
};

/// A block that works on items and can be interrupted, as `Delay` does. It gives each item a
/// number. These calls must not send; schedule an event for that.
class Workplace {
public:
  [[nodiscard]] virtual bool canInterrupt(std::uint32_t item) const = 0;
  /// The item has lost the units of one `Seize`. Unless it is ejected, `carryOn` follows when it
  /// has them again.
  virtual void interrupt(std::uint32_t item, WhenPreempted rule) = 0;
  virtual void carryOn(std::uint32_t item) = 0;

protected:
  ~Workplace() = default;
};

/// The units that one item has seized. Destroying it gives them back, so none is ever lost.
class Lease {
public:
  /// How many of the pool's units it has now.
  [[nodiscard]] std::int64_t units(const ResourcePool& pool) const;

  void release(const ResourcePool& pool);
  /// Those of the latest `Seize` that it has not undone.
  void releaseLatest() { endFirst(latest_); }
  void releaseAll() { latest_.reset(); }

  /// Its units can be taken only from here until `endWork`, which must come before the item leaves.
  void beginWork(Workplace& place, std::uint32_t item);
  void endWork();

  /// For `Seize`.
  void add(internal::OwnedClaim claim);

private:
  static void endFirst(internal::OwnedClaim& chain);

  internal::OwnedClaim latest_;
};

/// An item with the units that it holds, between a `Seize` and a `Release`. It cannot be copied,
/// nor leave its island.
template <class T>
struct Holding {
  T& operator*() { return item; }
  const T& operator*() const { return item; }
  T* operator->() { return std::addressof(item); }
  const T* operator->() const { return std::addressof(item); }

  T item;
  Lease lease;
};

template <class T>
inline constexpr bool isHolding = false;
template <class T>
inline constexpr bool isHolding<Holding<T>> = true;

/// What a `T` is after a `Seize`: a `Holding<T>`, unless it is one already.
template <class T>
using Held = std::conditional_t<isHolding<T>, T, Holding<T>>;

}  // namespace skerry::blocks
