#pragma once

#include <chrono>
#include <mutex>

namespace skerry::detail {

/// A mutex that is held for microseconds, and so is watched for a moment before a thread sleeps.
/// Waking one takes as long as a short run.
class BriefLock {
public:
  void lock() {
    using Clock = std::chrono::steady_clock;
    if (mutex_.try_lock()) return;
    for (const auto end = Clock::now() + std::chrono::microseconds{20}; Clock::now() < end;) {
      if (mutex_.try_lock()) return;
    }
    mutex_.lock();
  }
  void unlock() { mutex_.unlock(); }

private:
  std::mutex mutex_;
};

}  // namespace skerry::detail
