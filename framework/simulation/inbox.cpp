#include "inbox.hpp"

#include <skerry/error.hpp>

namespace skerry::detail {

std::vector<Inbox::Sealed> Inbox::takeAll() {
  const std::lock_guard lock{mutex_};
  hasInput_.store(false, std::memory_order_relaxed);
  return std::exchange(waiting_, {});
}

void Inbox::conclude(Input& input, InputFate fate) {
  {
    const std::lock_guard lock{overMutex_};
    ++(over_.*fate);
  }
  input.conclude(fate);
}

bool Inbox::isFull() {
  if (accepted_ - knownToBeOver_ < capacity_) return false;
  const std::lock_guard lock{overMutex_};
  knownToBeOver_ = over_.total();
  return accepted_ - knownToBeOver_ >= capacity_;
}

InputCounts Inbox::counts() const {
  const std::lock_guard lock{mutex_};
  const std::lock_guard overLock{overMutex_};
  InputCounts counts = over_;
  counts.waiting = accepted_ - over_.total();
  counts.tooLate += refused_.tooLate;
  counts.inboxFull = refused_.inboxFull;
  return counts;
}

void Inbox::setWaker(std::function<void()> waker) {
  const std::lock_guard lock{mutex_};
  if (waker && waker_)
    throw Error{"the simulation is being driven already; stop that driver first"};
  hasWaker_ = static_cast<bool>(waker);
  waker_ = std::move(waker);
}

void Inbox::wake() {
  if (!hasWaker_) return;  // so that a signal handler takes no lock
  const std::lock_guard lock{mutex_};
  if (waker_) waker_();
}

void Inbox::atClosing(const std::shared_ptr<std::function<void()>>& closer) {
  {
    const std::lock_guard lock{mutex_};
    if (closers_.size() == closers_.capacity()) {
      std::erase_if(closers_, [](const auto& one) { return one.expired(); });
      closers_.reserve(2 * closers_.size());
    }
    if (!closed_) return static_cast<void>(closers_.emplace_back(closer));
  }
  (*closer)();
}

void Inbox::close() {
  decltype(closers_) closers;
  {
    const std::lock_guard lock{mutex_};
    closed_ = true;
    closers.swap(closers_);
  }
  for (const Sealed& input : takeAll()) conclude(*input.opened(), &InputCounts::tooLate);
  for (const auto& closer : closers) {
    if (const auto call = closer.lock()) (*call)();
  }
}

}  // namespace skerry::detail
