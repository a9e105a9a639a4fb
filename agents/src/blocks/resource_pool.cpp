#include <fmt/core.h>

#include <algorithm>
#include <skerry/blocks/resource_pool.hpp>
#include <skerry/error.hpp>

#include "claim.hpp"
#include "schedule_follower.hpp"

namespace skerry::blocks {

using internal::Claim;

ResourcePool::ResourcePool(Agent* parent, const Name& name, ResourcePoolSettings settings)
    : Agent{parent, name},
      settings_{std::move(settings)},
      roster_{std::make_unique<internal::Roster>()} {
  if (static_cast<bool>(settings_.uptime) != static_cast<bool>(settings_.repair)) {
    throw Error{path(), now(), "failures need both `.uptime` and `.repair`"};
  }
  // After any change of shift at this instant, and before all else.
  review_.setPriority(std::numeric_limits<int>::max() - 1);
  if (settings_.schedule.empty()) {
    setCapacity(settings_.capacity.value_or(1));
    return;
  }
  if (settings_.capacity)
    throw Error{path(), now(), "give it `.capacity` or `.schedule`, not both"};
  for (const std::int64_t units : settings_.schedule.values()) checkCapacity(units);
  follower_ = std::make_unique<internal::ScheduleFollower>(
      this, settings_.schedule.timetable(),
      [this](std::size_t entry) { setCapacity(settings_.schedule.values()[entry]); });
}

ResourcePool::~ResourcePool() {
  for (const auto& [rank, claim] : roster_->waiting) claim->forget(*this);
  roster_->holders.forEach([this](Claim* claim) { claim->forget(*this); });
}

void ResourcePool::checkCapacity(std::int64_t units) const {
  // Each unit that can fail has an event of its own.
  const std::int64_t most = settings_.uptime ? 10'000'000 : 1'000'000'000'000'000;
  if (units < 0 || units > most) {
    throw Error{path(), now(),
                fmt::format("its capacity is {}, and must be from 0 to {}", units, most)};
  }
}

void ResourcePool::onStartup() {
  started_ = true;
  startClocks();
}

void ResourcePool::startClocks() {
  while (started_ && settings_.uptime && std::ssize(isDown_) < capacity_) {
    breakdown_.create(settings_.uptime(nullptr, random()), isDown_.size());
    isDown_.push_back(false);
  }
}

void ResourcePool::setCapacity(std::int64_t units) {
  checkCapacity(units);
  const std::int64_t before = working();
  capacity_ = units;
  failed_ =
      std::count(isDown_.begin(), isDown_.begin() + std::min(units, std::ssize(isDown_)), true);
  if (settings_.atShiftEnd == AtShiftEnd::finish && working() < before) {
    overtime_ += before - working();
  }
  noteWorking();
  startClocks();
}

void ResourcePool::failOrRecover(std::size_t unit) {
  const bool fails = !isDown_[unit];
  breakdown_.create((fails ? settings_.repair : settings_.uptime)(nullptr, random()), unit);
  isDown_[unit] = fails;
  if (fails) failures.add();
  if (std::cmp_greater_equal(unit, capacity_)) return;
  failed_ += fails ? 1 : -1;
  noteWorking();
}

void ResourcePool::noteWorking() {
  workingUnits.set(static_cast<double>(working()));
  changeBusy(0);
  reviewSoon();
}

void ResourcePool::changeBusy(std::int64_t change) {
  busy_ += change;
  overtime_ = std::clamp<std::int64_t>(busy_ - working(), 0, overtime_);
  busyUnits.set(static_cast<double>(busy_));
  utilisation.set(busy_, working());
}

void ResourcePool::reviewSoon() {
  if ((!roster_->waiting.empty() || isOverdrawn()) && !review_.isActive()) review_.restart();
}

void ResourcePool::review() {
  Claim::seizeFromVictims(*this, overdraft(), nullptr);
  Claim::interruptVictims(*this);
  try {
    while (Claim* next = Claim::nextToServe(*this)) next->serve();
  } catch (...) {
    reviewSoon();  // for the others, if the model runs on
    throw;
  }
}

}  // namespace skerry::blocks
