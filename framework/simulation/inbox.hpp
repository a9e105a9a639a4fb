#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <skerry/injector.hpp>
#include <vector>

#include "input.hpp"

namespace skerry::detail {

/// Where input waits for the model. Any thread may use it, also after the simulation is gone.
class Inbox {
public:
  /// An input as it waits. `open` makes it, exactly once and on the model's thread, so that a
  /// sender need not allocate what another thread frees.
  struct Sealed {
    std::unique_ptr<Input> (*open)(void* source, void* contents);
    void* source;
    void* contents;

    [[nodiscard]] std::unique_ptr<Input> opened() const { return open(source, contents); }
  };

  /// `scheduler` is halted when input comes, until the inbox is closed.
  Inbox(std::size_t capacity, Scheduler& scheduler) : capacity_{capacity}, scheduler_{&scheduler} {}

  /// Calls `make` for the `Sealed` input only if there is room, and counts it either way.
  template <class Make>
  InputAdmission offer(Make make) {
    const std::lock_guard lock{mutex_};
    if (closed_ || isFull()) {
      ++(closed_ ? refused_.tooLate : refused_.inboxFull);
      return closed_ ? InputAdmission::closed : InputAdmission::inboxFull;
    }
    if (waiting_.size() == waiting_.capacity()) waiting_.reserve((2 * waiting_.size()) + 16);
    waiting_.push_back(make());
    ++accepted_;
    if (waiting_.size() == 1) {
      hasInput_.store(true, std::memory_order_relaxed);
      scheduler_->halt();
      if (waker_) waker_();
    }
    return InputAdmission::accepted;
  }

  [[nodiscard]] bool hasInput() const { return hasInput_.load(std::memory_order_relaxed); }
  std::vector<Sealed> takeAll();
  /// For an input that was accepted.
  void conclude(Input& input, InputFate fate);

  [[nodiscard]] InputCounts counts() const;

  /// Something outside now has a way to send, so a paced run has reason to wait.
  void expectInput() { expected_ = true; }
  [[nodiscard]] bool expectsInput() const { return expected_; }

  /// For a driver that sleeps. `waker` must be quick, and must not use the inbox.
  void setWaker(std::function<void()> waker);
  void wake();

  /// Calls `closer` when the inbox is closed, if it still exists then.
  void atClosing(const std::shared_ptr<std::function<void()>>& closer);
  void close();

private:
  bool isFull();

  mutable std::mutex mutex_;
  std::size_t capacity_;
  Scheduler* scheduler_;
  std::vector<Sealed> waiting_;
  InputCounts refused_;
  std::uint64_t accepted_ = 0;
  std::uint64_t knownToBeOver_ = 0;
  bool closed_ = false;
  std::atomic<bool> hasInput_ = false;
  std::atomic<bool> expected_ = false;
  std::atomic<bool> hasWaker_ = false;
  std::function<void()> waker_;
  std::vector<std::weak_ptr<std::function<void()>>> closers_;

  // The model's side has a lock and a cache line of its own, so that it does not slow the senders.
  alignas(cacheLine) mutable std::mutex overMutex_;
  InputCounts over_;
};

}  // namespace skerry::detail
