#include "run_pool.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <condition_variable>
#include <mutex>

namespace skerry::detail {
namespace {

// Hands out the runs, and puts their results back in order.
class RunOrder {
public:
  explicit RunOrder(const PoolWork& work) : work_{&work} {}

  void work() noexcept {
    try {
      const std::stop_token stopped = stop_.get_token();
      while (const auto number = take(stopped)) {
        if (auto run = work_->perform(*number, stopped)) handIn(std::move(*run));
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
    return Unfinished{delivered_, std::move(waiting_)};
  }

private:
  std::optional<std::uint64_t> take(const std::stop_token& stopped) {
    // This bounds the memory of the results that wait for a slow run.
    const std::uint64_t mostAhead = 256 * static_cast<std::uint64_t>(work_->jobs);
    std::unique_lock lock{mutex_};
    room_.wait(lock, stopped, [&] { return next_ < delivered_ + mostAhead; });
    if (stopped.stop_requested() || next_ == work_->runs) return std::nullopt;
    return next_++;
  }

  // Whoever has the run that is due delivers it and all that follow, while the others go on working.
  void handIn(StoredRun run) {
    std::unique_lock lock{mutex_};
    if (run.number != delivered_) {
      waiting_.emplace(run.number, std::move(run));
      return;
    }
    while (true) {
      lock.unlock();
      enough_ = work_->deliver(std::move(run));
      if (enough_) return stop();
      lock.lock();
      auto due = waiting_.extract(++delivered_);
      if (due.empty()) break;
      run = std::move(due.mapped());
    }
    lock.unlock();
    room_.notify_all();
  }

  const PoolWork* work_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable_any room_;
  std::uint64_t next_ = 0;
  std::uint64_t delivered_ = 0;
  std::map<std::uint64_t, StoredRun> waiting_;
  bool enough_ = false;  // only the one who delivers uses it
  std::mutex failing_;
  std::exception_ptr failure_;
};

}  // namespace

std::optional<Unfinished> runInPool(const PoolWork& work) {
  RunOrder order{work};
  {
    const std::stop_callback passOn{work.stop, [&order] { order.stop(); }};
    const std::size_t jobs = std::min(static_cast<std::uint64_t>(work.jobs), work.runs);
    caf::actor_system_config config;
    // With "stealing", an actor could wait behind a busy thread while the idle ones sleep.
    config.set("scheduler.policy", caf::atom("sharing")).set("scheduler.max-threads", jobs);
    caf::actor_system system{config};
    for (std::size_t job = 0; job < jobs; ++job) system.spawn([&order] { order.work(); });
    system.await_all_actors_done();
  }
  return order.outcome();
}

}  // namespace skerry::detail
