#include <pthread.h>

#include <algorithm>
#include <skerry/detail/call_chain.hpp>

namespace skerry::detail {
namespace {

struct Stack {
  std::uintptr_t bottom = 0;
  std::size_t size = 0;
};

Stack stackOfThisThread() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(bottom), size};
}

}  // namespace

void CallChain::open(bool quick) {
  static thread_local const Stack stack = stackOfThisThread();
  stackBase = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const std::size_t room = stackBase - stack.bottom;
  const bool known = room <= stack.size;  // we cannot know where a fibre's stack ends
  // The margin is for a handler that is larger than the others, and for throwing the error.
  stackFloor = known ? stack.bottom + std::min<std::size_t>(room / 4, std::size_t{1} << 20U) : 0;
  ampleFloor = known ? stackBase - (room / 4) : 0;
  if (quick) quickFloor = ampleFloor;
  quickDepth = limit - std::min(limit, noted);
}

bool CallChain::hasStackRoom() const {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const std::uintptr_t used = stackBase - std::min(here, stackBase);
  if (here > stackFloor + used) return true;
  return here > stackFloor + (used / std::max(depth, 1U));
}

}  // namespace skerry::detail
