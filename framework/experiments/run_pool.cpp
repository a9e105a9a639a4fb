#include "run_pool.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "brief_lock.hpp"

namespace skerry::detail {
namespace {

// Hands out the runs, and puts their results back in order.
class RunOrder {
public:
  RunOrder(const PoolWork& work, std::size_t jobs) : work_{&work}, spent_(jobs) {}

  void work(std::size_t job) noexcept {
    try {
      const std::stop_token stopped = stop_.get_token();
      while (const auto number = take(job, stopped)) {
        if (auto run = work_->perform(*number, stopped)) handIn(job, std::move(*run));
      }
    } catch (...) {
      const std::scoped_lock lock{failing_};
      if (!failure_) failure_ = std::current_exception();
      stop();
    }
  }

  void stop() { stop_.request_stop(); }

  std::optional<Unfinished> outcome() {
    if (failure_) std::rethrow_exception(failure_);
    if (enough_) return std::nullopt;
    Unfinished unfinished{.gap = delivered_};
    for (auto& [number, done] : waiting_) unfinished.finished.emplace(number, std::move(done.run));
    return unfinished;
  }

private:
  struct Done {
    std::size_t job;
    StoredRun run;
  };
  using Runs = std::map<std::uint64_t, Done>;

  std::optional<std::uint64_t> take(std::size_t job, const std::stop_token& stopped) {
    // This bounds the memory of the results that wait for a slow run.
    const auto hasRoom = [this] { return next_ < delivered_ + (256 * spent_.size()); };
    Runs toFree;
    std::unique_lock lock{mutex_};
    toFree.swap(spent_[job]);
    if (!hasRoom()) room_.wait(lock, stopped, hasRoom);
    if (stopped.stop_requested() || next_ == work_->runs) return std::nullopt;
    return next_++;
  }

  // Whoever has the run that is due delivers it and all that follow, while the others go on
  // working.
  void handIn(std::size_t job, StoredRun run) {
    const std::uint64_t number = run.number;
    std::unique_lock lock{mutex_};
    waiting_.emplace(number, Done{job, std::move(run)});
    if (number != delivered_) return;
    while (auto due = waiting_.extract(delivered_)) {
      lock.unlock();
      enough_ = work_->deliver(due.mapped().run);
      if (enough_) return stop();
      lock.lock();
      Runs& owners = spent_[due.mapped().job];
      owners.insert(std::move(due));
      ++delivered_;
    }
    lock.unlock();
    room_.notify_all();
  }

  const PoolWork* work_;
  std::stop_source stop_;
  BriefLock mutex_;
  std::condition_variable_any room_;
  std::uint64_t next_ = 0;
  std::uint64_t delivered_ = 0;
  Runs waiting_;
  // By job. Each frees its own, because threads that free each other's memory queue at the heap.
  std::vector<Runs> spent_;
  bool enough_ = false;  // only the one who delivers uses it
  std::mutex failing_;
  std::exception_ptr failure_;
};

}  // namespace

std::optional<Unfinished> runInPool(const PoolWork& work) {
  const std::size_t jobs = std::min(static_cast<std::uint64_t>(work.jobs), work.runs);
  RunOrder order{work, jobs};
  {
    const std::stop_callback passOn{work.stop, [&order] { order.stop(); }};
    caf::actor_system_config config;
    // With "stealing", an actor could wait behind a busy thread while the idle ones sleep.
    config.set("scheduler.policy", caf::atom("sharing")).set("scheduler.max-threads", jobs);
    caf::actor_system system{config};
    // CAF 0.17 follows a null pointer when it calls a function that has no argument.
    for (std::size_t job = 0; job < jobs; ++job)
      system.spawn([&order](std::size_t own) { order.work(own); }, job);
    system.await_all_actors_done();
  }
  return order.outcome();
}

}  // namespace skerry::detail
