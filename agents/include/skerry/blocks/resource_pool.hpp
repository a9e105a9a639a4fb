#pragma once

#include <optional>
#include <skerry/blocks/lease.hpp>
#include <skerry/blocks/per_item.hpp>
#include <skerry/blocks/schedule.hpp>
#include <skerry/blocks/utilisation.hpp>
#include <skerry/dynamic_event.hpp>
#include <skerry/event_timeout.hpp>

namespace skerry::blocks {

namespace internal {
class ClaimDesk;
class ScheduleFollower;
struct Roster;
}  // namespace internal

/// What a busy unit does when the capacity falls.
enum class AtShiftEnd : std::uint8_t {
  finish,   ///< it stays until it is released
  preempt,  ///< it is taken from its item
};

/// Give `capacity` or `schedule`; with neither there is one unit.
struct ResourcePoolSettings {
  std::optional<std::int64_t> capacity{};
  Schedule<std::int64_t> schedule{};
  AtShiftEnd atShiftEnd = AtShiftEnd::finish;
  /// With these two, each unit fails and is repaired by its own clock, whether it is busy, idle or
  /// off shift. If too few are left for the work in hand, a failure preempts.
  Drawn<Time> uptime{};
  Drawn<Time> repair{};
};

/// Units that are all alike, such as nurses, for which `Seize` and `Service` blocks of its island
/// compete.
class ResourcePool final : public Agent {
public:
  ResourcePool(Agent* parent, const Name& name, ResourcePoolSettings settings = {});
  ~ResourcePool() override;

  /// The units on shift, failed ones included.
  [[nodiscard]] std::int64_t capacity() const { return capacity_; }
  /// It holds until the next entry of the schedule, if there is one.
  void setCapacity(std::int64_t units);
  /// Those on shift that have not failed.
  [[nodiscard]] std::int64_t working() const { return capacity_ - failed_; }
  /// May be more than are working, while some finish after their shift.
  [[nodiscard]] std::int64_t busy() const { return busy_; }
  [[nodiscard]] std::int64_t idle() const { return std::max<std::int64_t>(working() - busy_, 0); }

  Utilisation utilisation{this, "utilisation"};
  Level busyUnits{this, "busyUnits"};
  Level workingUnits{this, "workingUnits"};
  Counter failures{this, "failures"};
  /// How often it has taken units from an item.
  Counter preemptions{this, "preemptions"};

private:
  friend class internal::Claim;
  friend class internal::ClaimDesk;

  void onStartup() override;
  void checkCapacity(std::int64_t units) const;
  void startClocks();
  void failOrRecover(std::size_t unit);
  void changeBusy(std::int64_t change);
  void noteWorking();
  [[nodiscard]] std::int64_t overdraft() const { return busy_ - working() - overtime_; }
  [[nodiscard]] bool isOverdrawn() const { return overdraft() > 0; }
  /// Has `review` run when the current event is over, if there is anything to decide.
  void reviewSoon();
  void review();

  ResourcePoolSettings settings_;
  std::int64_t capacity_ = 0;
  std::int64_t failed_ = 0;  // among those on shift, which are the first `capacity_`
  std::int64_t busy_ = 0;
  std::int64_t overtime_ = 0;
  bool started_ = false;
  std::vector<bool> isDown_;
  std::unique_ptr<internal::Roster> roster_;
  EventTimeout review_{this, "review", Manual{Time{}}, [this] { review(); }};
  DynamicEvent<std::size_t> breakdown_{this, "breakdown",
                                       [this](std::size_t unit) { failOrRecover(unit); }};
  std::unique_ptr<internal::ScheduleFollower> follower_;
  std::shared_ptr<void> life_ = std::make_shared<char>();  // tells the blocks when it is gone
};

}  // namespace skerry::blocks
