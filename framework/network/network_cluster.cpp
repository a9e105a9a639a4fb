#include "network_cluster.hpp"

#include <algorithm>
#include <condition_variable>
#include <skerry/error.hpp>

#include "islands/cores.hpp"

namespace skerry::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Wait = Links::Wait;

constexpr Time longestTick = 100ms;
constexpr int leastTicksPerSilenceLimit = 20;
// After a failure: how long the others get to hear of it, and the model to come to an end.
constexpr Time farewellWait = 500ms;
constexpr Time overstay = 1s;
// To sleep and be woken costs more than the wait for a process that is as fast as this one, unless
// that one needs our core.
constexpr auto spinTime = 200us;

}  // namespace

NetworkCluster::NetworkCluster(Enrolment enrolment)
    : enrolment_{std::move(enrolment)},
      tick_{std::min(longestTick, enrolment_.silenceLimit / leastTicksPerSilenceLimit)},
      links_{enrolment_.credentials, enrolment_.rank, enrolment_.size},
      mesh_{links_, enrolment_.rank, enrolment_.size, enrolment_.silenceLimit},
      joining_{std::in_place, enrolment_, links_, mesh_} {}

NetworkCluster::~NetworkCluster() { leave(); }

void NetworkCluster::join() {
  const std::scoped_lock lock{driving_};
  timekeeper_ = std::jthread{[this](const std::stop_token& stop) { keepTime(stop); }};
  while (!mesh_.failure() && !joining_->advance()) {
    if (!mesh_.failure()) step(Wait::untilWoken);
  }
  joining_.reset();
  if (sizeOnThisHost() <= usableCores()) spinTime_ = spinTime;
  // The others wait for the roster, which would otherwise leave with the next tick.
  while (!mesh_.failure() && step(Wait::no)) {
  }
  throwIfFailed();
}

std::optional<std::string> NetworkCluster::leave() {
  const std::scoped_lock lock{driving_};
  if (timekeeper_.joinable()) {
    mesh_.sayFarewell();
    while (!mesh_.haveAllLeft() && mesh_.sinceFailure() < farewellWait) step(Wait::untilWoken);
    timekeeper_ = {};
  }
  return mesh_.failure();
}

std::size_t NetworkCluster::sizeOnThisHost() const {
  std::size_t count = 0;
  for (std::size_t other = 0; other < size(); ++other) {
    if (mesh_.member(other).host == mesh_.member(rank()).host) ++count;
  }
  return count;
}

std::vector<Cluster::Bytes> NetworkCluster::exchange(std::vector<Bytes> out) {
  const std::scoped_lock lock{driving_};
  throwIfFailed();
  mesh_.beginExchange(std::move(out));
  for (auto lastActive = Clock::now();;) {
    auto in = mesh_.continueExchange();
    throwIfFailed();
    if (in) return std::move(*in);
    if (step(Clock::now() - lastActive < spinTime_ ? Wait::no : Wait::untilWoken)) {
      lastActive = Clock::now();
    }
  }
}

void NetworkCluster::fail(const std::string& reason) {
  const std::scoped_lock lock{driving_};
  mesh_.fail(reason);
}

bool NetworkCluster::firstKnows() {
  const std::scoped_lock lock{driving_};
  return mesh_.reaches(0);
}

bool NetworkCluster::step(Wait wait) {
  const bool active = links_.poll(wait, events_);
  for (LinkEvent& event : events_) {
    if (!mesh_.handle(event) && joining_) joining_->handle(event);
  }
  events_.clear();
  if (!tickIsDue_.exchange(false)) return active;
  mesh_.tick(tick_);
  return true;
}

void NetworkCluster::throwIfFailed() const {
  if (mesh_.failure()) throw Error{*mesh_.failure()};
}

void NetworkCluster::keepTime(const std::stop_token& stop) {
  const std::chrono::nanoseconds period{tick_.nanoseconds()};
  std::mutex unshared;
  std::unique_lock asleep{unshared};
  std::condition_variable_any alarm;
  while (!alarm.wait_for(asleep, stop, period, [&stop] { return stop.stop_requested(); })) {
    tickIsDue_ = true;
    const std::unique_lock lock{driving_, std::try_to_lock};
    if (!lock) {
      links_.wake();
      continue;
    }
    for (const auto end = Clock::now() + period / 4; step(Wait::no) && Clock::now() < end;) {
    }
    if (mesh_.sinceFailure() >= overstay) enrolment_.onOverstay(*mesh_.failure(), mesh_.reaches(0));
  }
}

}  // namespace skerry::detail
