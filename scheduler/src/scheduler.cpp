#include <fmt/format.h>

#include <algorithm>
#include <skerry/detail/failure.hpp>
#include <skerry/detail/model_tree.hpp>
#include <skerry/detail/scheduler.hpp>
#include <skerry/error.hpp>
#include <typeinfo>

#include "firing.hpp"

namespace skerry::detail {
namespace {

// How many of the last events before the limit are remembered, to name the loop.
constexpr std::uint64_t watchedSpins = 64;

}  // namespace

Scheduler::Scheduler(ModelContext& model)
    : model_{&model}, queue_{TieOrder{model.ties, model.seed}} {
  // Far more than any stack holds, but it also bounds the search for a route.
  calls_.limit = std::min(model.limits.nestedSends, 1U << 24U);
  noteObservers();
}

void Scheduler::noteObservers() {
  const auto& observers = model_->observers;
  noteworthy_ = observers.empty() ? 1 : ~std::uint64_t{};
  counter_ = observers.size() == 1 && observers.front()->onlyCounts() ? observers.front() : nullptr;
  calls_.forgetRoutes();
}

void Scheduler::setQuota(std::uint64_t least, std::uint64_t most) {
  pastQuota_ = eventCount() - most;
  leastEvents_ = least;
  mostEvents_ = most;
  if (eventCount() >= most) alert();
}

template <class Work>
auto Scheduler::run(Work work) {
  struct Scope {
    Scheduler* scheduler;
    Scheduler* outer;
    ~Scope() {
      onThisThread = outer;
      scheduler->running_ = false;
      scheduler->calls_.quickFloor = CallChain::closed;
      scheduler->blame_.exception = nullptr;
      scheduler->instant_ = Time::fromNanoseconds(-1);
    }
  } const scope{this, std::exchange(onThisThread, this)};
  running_ = true;
  calls_.open(!isObserved());
  if (model_->islands.outerCount > 1) queue_.expectAnyOrder();
  try {
    return work();
  } catch (...) {
    if (blame_.exception != std::current_exception()) throw;
    rethrowAsError(blame_.path, now_);
  }
}

void Scheduler::rethrowFrom(const ModelElement& element) {
  AgentBase& agent = ModelTree::agentOf(element);
  // The code may have changed something before it threw. Its exception is the one to report.
  if (running_ && !std::exchange(rethrowing_, true)) {
    const Blame blame = blame_;
    try {
      agent.onChange();
    } catch (...) {
      blame_ = blame;
    }
    rethrowing_ = false;
  }
  if (running_ && blame_.exception == std::current_exception()) throw;
  rethrowFrom(element.path(), ModelTree::islandOf(agent));
}

void Scheduler::rethrowFrom(const std::string& path, IslandState& island) {
  if (!running_) rethrowAsError(path, now_);
  if (blame_.exception != std::current_exception())
    blame_ = {std::current_exception(), path, &island};
  throw;
}

// Does what waits for the end of an event. Returns false if the run should stop.
bool Scheduler::attend() {
  lifecycle_.settle();
  checkSpin();
  if (skipping_) {
    while (queue_.size() != 0 && queue_.top().occurrence->island->failed) {
      Occurrence* skipped = queue_.top().occurrence;
      queue_.pop();
      skipped->discard(*this);
    }
    lifecycle_.unsettle();
  }
  return eventCount() < mostEvents_ && (eventCount() < leastEvents_ || !takeHalt());
}

bool Scheduler::advance(Time last) {
  const std::int64_t limit = std::min(last.nanoseconds(), EventQueue::never - 1);
  return run([this, limit] {
    const auto fire = [this](QueueEntry next) __attribute__((always_inline)) {
      const auto time = std::bit_cast<Time>(next.time);
      // The commonest kind is spared a call.
      using Timeout = Timer<EventOriginator>::Entry;
      Occurrence& occurrence = *next.occurrence;
      if (&typeid(occurrence) == &typeid(Timeout)) [[likely]] {
        return static_cast<Timeout&>(occurrence).fire(*this, time);
      }
      occurrence.fire(*this, time);
    };
    const auto isCalm = [this] {
      return lifecycle_.isSettled() && eventCount() < mostEvents_ && !halted_;
    };
    while (true) {
      if (!isCalm() && !attend()) return false;
      queue_.setFootprint(pool_.bytesHeld());
      const QueueEntry next = queue_.top();
      if (next.time > limit) return true;
      // The gate opens before the second look, so that no halt can slip between them.
      if (gate_.load(std::memory_order_relaxed) != limit) gate_ = limit;
      if (isCalm()) {
        queue_.popReady(gate_, fire);
      } else {
        queue_.pop();
        next.occurrence->fire(*this, std::bit_cast<Time>(next.time));
      }
    }
  });
}

bool Scheduler::step() {
  return run([this] {
    lifecycle_.settle();
    const Time time = nextTime();
    if (time == Time::infinity()) return false;
    Occurrence* next = queue_.top().occurrence;
    queue_.pop();
    next->fire(*this, time);
    lifecycle_.settle();
    checkSpin();
    return true;
  });
}

void Scheduler::startAdded() {
  run([this] { lifecycle_.startAdded(); });
}

void Scheduler::settle() {
  run([this] { lifecycle_.settle(); });
}

Time Scheduler::nextTime() {
  while (true) {
    const QueueEntry next = queue_.top();
    const auto time = Time::fromNanoseconds(next.time);
    if (time == Time::infinity() || next.occurrence->standing() == Occurrence::Standing::due) {
      return time;
    }
    queue_.pop();
    next.occurrence->fire(*this, time);
  }
}

std::uint32_t Scheduler::nextRank() {
  return queue_.size() != 0 ? queue_.top().occurrence->island->rank : 0;
}

std::uint32_t Scheduler::stopFailedIsland() {
  // Whatever waits was left by the failed event, since all is settled after each.
  lifecycle_.forgetAll();
  lifecycle_.unsettle();
  skipping_ = true;
  IslandState* island = std::exchange(blame_.island, nullptr);
  if (island == nullptr) return 0;
  island->failed = true;
  return island->rank;
}

void Scheduler::runFromOutside(const ModelElement& element, const std::function<void()>& work) {
  if (!closing_) model_->start();
  run([&] {
    if (!ModelTree::isStopped(element)) lifecycle_.settle();
    runAs(element, work);
    lifecycle_.settle();
  });
}

[[gnu::noinline]] void Scheduler::noteEvent(const Occurrence& occurrence,
                                            const ModelElement* target) {
  tell(&Observer::onEvent, *occurrence.island, now_, target);
  if ((occurrence.sequence & 1U) != 0 && target != nullptr) noteSpin(*occurrence.island, *target);
}

void Scheduler::noteSpin(IslandState& island, const ModelElement& element) {
  if (spin_.time != now_ || spin_.island != &island) spin_ = {now_, &island, 0, {}};
  const std::uint64_t limit = model_->limits.eventsPerInstant;
  if (++spin_.count + watchedSpins > limit) spin_.lastPaths.push_back(element.path());
  // The event has left the queue, so it still runs, and the error follows it.
  if (spin_.count > limit) lifecycle_.unsettle();
}

void Scheduler::countSpin(const ModelElement& element) {
  noteSpin(ModelTree::islandOf(ModelTree::agentOf(element)), element);
  checkSpin();
}

void Scheduler::checkSpin() {
  const std::uint64_t limit = model_->limits.eventsPerInstant;
  if (spin_.count <= limit) return;
  blame_.island = spin_.island;
  const auto paths = std::exchange(spin_, {}).lastPaths;
  throw Error{paths.back(), now_,
              fmt::format("time has stopped advancing: more than {} events at one instant, in the "
                          "loop {}; give it a delay, or raise Options::limits.eventsPerInstant",
                          limit, describeLoop(paths))};
}

void Scheduler::discardCancelled() {
  const auto isCancelled = [](const Occurrence& occurrence) {
    return occurrence.standing() == Occurrence::Standing::cancelled;
  };
  if (closing_) return;
  for (Occurrence* occurrence : queue_.extract(isCancelled)) occurrence->discard(*this);
  cancelled_ = 0;
}

void Scheduler::beginClosing() noexcept {
  closing_ = true;
  lifecycle_.forgetAll();
}

void Scheduler::discardAll() noexcept {
  while (queue_.size() != 0) {
    Occurrence* occurrence = queue_.top().occurrence;
    queue_.pop();
    occurrence->discard(*this);
  }
}

}  // namespace skerry::detail
