#pragma once

#include <boost/crc.hpp>
#include <cstdint>

namespace skerry::detail {

/// The CRC-32 that guards the records of recordings and journals.
inline std::uint32_t checksumOf(const void* data, std::size_t size) {
  boost::crc_32_type crc;
  crc.process_bytes(data, size);
  return crc.checksum();
}

}  // namespace skerry::detail
