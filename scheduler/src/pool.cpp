#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <skerry/detail/pool.hpp>

namespace skerry::detail {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool pooling = false;
#else
constexpr bool pooling = true;
#endif

constexpr std::size_t firstBlock = 4096;
constexpr std::size_t hugePage = std::size_t{2} << 20U;

}  // namespace

Pool::Pool() : pooling_{pooling} {}

Pool::~Pool() {
  for (const auto& block : blocks_) {
    ::operator delete(block.memory, std::align_val_t{block.alignment});
  }
}

void* Pool::allocateAnew(std::size_t size, std::size_t alignment) {
  if (!isPooled(size, alignment)) return ::operator new(size, std::align_val_t{alignment});
  const std::size_t step = size <= fine ? grain : coarseGrain;
  const std::size_t rounded = (size + step - 1) / step * step;
  return reserve(rounded, rounded % (2 * grain) == 0 ? 2 * grain : grain);
}

void* Pool::reserve(std::size_t size, std::size_t alignment) {
  if (std::align(alignment, size, unused_, unusedSize_) == nullptr) {
    // Blocks double up to 8 huge pages, so a small model stays small and a large one has few
    // address translations.
    const std::size_t planned = std::clamp(std::bit_floor(2 * held_), firstBlock, 8 * hugePage);
    const std::size_t blockSize = std::max(planned, size);
    const std::size_t blockAlignment = std::max(alignment, blockSize >= hugePage ? hugePage : 16);
    if (blocks_.size() == blocks_.capacity()) blocks_.reserve(2 * (blocks_.size() + 1));
    unused_ = ::operator new(blockSize, std::align_val_t{blockAlignment});
    unusedSize_ = blockSize;
    held_ += blockSize;
    blocks_.push_back({unused_, blockAlignment});
    if (blockSize >= hugePage) madvise(unused_, blockSize, MADV_HUGEPAGE);
  }
  unusedSize_ -= size;
  return std::exchange(unused_, static_cast<std::byte*>(unused_) + size);
}

}  // namespace skerry::detail
