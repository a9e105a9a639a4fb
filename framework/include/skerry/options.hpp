#pragma once

#include <spdlog/common.h>

#include <cstdint>
#include <map>
#include <skerry/date.hpp>
#include <skerry/parameter_value.hpp>
#include <skerry/run_limits.hpp>
#include <skerry/ties.hpp>
#include <skerry/time.hpp>
#include <string>

namespace skerry {

/// How a simulation runs.
struct Options {
  // Every member has an initialiser, so that compilers do not warn of those a designated
  // initialiser leaves out.
  // NOLINTBEGIN(readability-redundant-member-init)

  /// Every random stream derives from the seed, the replication and the path of its owner.
  std::uint64_t seed = 1;
  Ties ties = Ties::fifo;
  /// The wall-clock time at which model time is 0.
  Date start{};
  /// An IANA name, such as "Europe/Berlin".
  std::string zone = "UTC";
  /// The least delay of an addressed message between islands; there can be none unless it is set.
  Time lookahead{};
  /// How many scheduler actors share the islands. It changes no result.
  int threads = 1;
  static constexpr int mostThreads = 4096;
  std::uint64_t replication = 0;
  /// Values by path, in which `[*]` stands for any index: "shop.tills[*].speed".
  std::map<std::string, ParameterValue> parameters{};
  RunLimits limits{};
  spdlog::level::level_enum logLevel = spdlog::level::info;
  /// Where agents' loggers write; standard error if null. With threads it must be thread-safe.
  spdlog::sink_ptr logSink{};

  // NOLINTEND(readability-redundant-member-init)
};

}  // namespace skerry
