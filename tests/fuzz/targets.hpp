// Each target gives one of our decoders any bytes. It may throw an `Error` and nothing else, and
// what it accepts must keep the properties that the target requires.
#pragma once

#include <filesystem>
#include <skerry/detail/codec.hpp>
#include <skerry/skerry.hpp>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::fuzz {

using Input = std::string_view;
using Seeds = std::vector<std::string>;

struct Target {
  std::string_view name;
  void (*check)(Input input);
  /// Valid inputs to start from.
  Seeds (*seeds)();
};

std::vector<Target> textTargets();
std::vector<Target> messageTargets();
std::vector<Target> reportTargets();
std::vector<Target> fileTargets();

/// Aborts unless it holds, which makes libFuzzer keep the input.
void require(bool holds, std::source_location where = std::source_location::current());

/// For what must not be refused, such as reading back our own output.
template <class Call>
auto withoutError(Call call) noexcept {
  return call();
}

/// A path in an empty folder of this process, which goes when the process ends.
std::filesystem::path scratch(std::string_view name);
/// Replaces the scratch file `name`, and returns its path.
std::string fileWith(std::string_view name, Input content);

inline std::span<const std::byte> bytesOf(Input input) { return std::as_bytes(std::span{input}); }
inline std::string textOf(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class T>
std::string encoded(const T& value) {
  detail::ByteWriter out;
  detail::encode(out, value);
  return textOf(out.bytes());
}

}  // namespace skerry::fuzz
