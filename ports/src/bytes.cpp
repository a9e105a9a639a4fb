#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/bytes.hpp>
#include <skerry/error.hpp>
#include <utility>

namespace skerry::detail {

void refuseDeepValue() {
  throw Error{fmt::format(
      "a value nests more than {} levels deep, and cannot be encoded; flatten it", deepestValue)};
}

void ByteWriter::grow(std::size_t count) {
  if (size_ + count > limit_) throw Overflow{};
  storage_.resize(std::max({size_ + count, 2 * size_, std::size_t{256}}));
}

std::vector<std::byte> ByteWriter::take() {
  storage_.resize(std::exchange(size_, 0));
  return std::exchange(storage_, {});
}

void ByteReader::refuse(const char* cause) {
  throw Error{fmt::format("encoded data are damaged: {}", cause)};
}

}  // namespace skerry::detail
