// What skerry-bench and its peers share: arguments, random numbers and the result line.
// Equal streams give equal counts, which shows that every engine did the same work.
#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>

namespace workload {

/// Seconds after which a `watchdog` agent's second timeout fires.
constexpr double watchdogTimeout = 5.0;

/// One SplitMix64 stream per agent, so that engines are compared and not their generators.
/// All delays are in seconds.
class Random {
public:
  explicit Random(std::uint64_t agent) : state_{(agent * 0xD1342543DE82EF95ULL) + 1} {}

  double uniform() {
    auto z = state_ += 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
    return static_cast<double>((z ^ (z >> 31)) >> 11) * 0x1p-53;
  }
  double exponential(double mean) { return -mean * std::log(1.0 - uniform()); }

  /// A `phold` agent draws the target first, then the delay.
  double pholdDelay() { return 0.1 + exponential(0.9); }
  std::uint32_t pholdTarget(std::uint32_t self, std::uint32_t agents) {
    return uniform() < 0.25 ? static_cast<std::uint32_t>(uniform() * agents) : self;
  }

  friend bool operator==(Random, Random) = default;

private:
  std::uint64_t state_;
};

// In these workloads each agent restarts its own timeout. They differ only in the delay,
// which also gives the first timeout.

inline double timersDelay(Random& random, std::uint32_t /*agent*/) { return random.exponential(1); }

/// All agents fire at the same instants.
inline double ticksDelay(Random& /*random*/, std::uint32_t /*agent*/) { return 1; }

/// Log-uniform from a nanosecond to a year.
inline double wideDelay(Random& random, std::uint32_t /*agent*/) {
  constexpr double logOfYearInNanoseconds = 37.989906145;
  return 1e-9 * std::exp(logOfYearInNanoseconds * random.uniform());
}

/// One agent in a hundred is 100,000 times as busy as the others.
inline double bimodalDelay(Random& random, std::uint32_t agent) {
  return random.exponential(agent % 100 == 0 ? 1e-3 : 100);
}

/// A whole number of milliseconds from 0 to 9.
inline double stepsDelay(Random& random, std::uint32_t /*agent*/) {
  return 1e-3 * static_cast<int>(random.uniform() * 10);
}

/// A fixed period after a random start.
inline double phasedDelay(Random& random, std::uint32_t agent) {
  return random == Random{agent} ? random.uniform() : 1;
}

/// Each agent has one of eight periods.
inline double periodsDelay(Random& /*random*/, std::uint32_t agent) {
  return 1 + (agent % 8 / 4.0);
}

inline double uniformDelay(Random& random, std::uint32_t /*agent*/) { return 2 * random.uniform(); }

/// Every other one, at random, is zero.
inline double zerosDelay(Random& random, std::uint32_t /*agent*/) {
  return random.uniform() < 0.5 ? 0 : random.exponential(2);
}

/// Calls `run.operator()<delay>()` for the workload of that name. Returns false if there is none.
template <class Run>
bool withDelayOf(std::string_view name, Run run) {
  const auto runIf = [&]<auto delay>(std::string_view its) {
    if (name == its) run.template operator()<delay>();
    return name == its;
  };
  return runIf.template operator()<timersDelay>("timers") ||
         runIf.template operator()<ticksDelay>("ticks") ||
         runIf.template operator()<wideDelay>("wide") ||
         runIf.template operator()<bimodalDelay>("bimodal") ||
         runIf.template operator()<stepsDelay>("steps") ||
         runIf.template operator()<phasedDelay>("phased") ||
         runIf.template operator()<periodsDelay>("periods") ||
         runIf.template operator()<uniformDelay>("uniform") ||
         runIf.template operator()<zerosDelay>("zeros");
}

struct Arguments {
  std::string name;
  std::uint32_t agents = 0;
  double until = 0;

  bool isOneOf(std::initializer_list<std::string_view> names) const {
    return std::ranges::find(names, name) != names.end();
  }
};

/// Reads all of `text` as a finite number above zero.
template <class Number>
bool readPositive(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end() && number > 0 && std::isfinite(number);
}

/// Reads `WORKLOAD AGENTS UNTIL_SECONDS`, or ends the program with status 2.
inline Arguments parse(int argc, char** argv) {
  Arguments args;
  if (argc != 4 || !readPositive(argv[2], args.agents) || !readPositive(argv[3], args.until)) {
    std::fprintf(stderr, "usage: %s WORKLOAD AGENTS UNTIL_SECONDS (both above zero)\n", argv[0]);
    std::exit(2);
  }
  args.name = argv[1];
  return args;
}

/// Says that this program has no such workload, and gives the exit status for that.
inline int refuse(const Arguments& args) {
  std::fprintf(stderr, "unknown workload '%s'\n", args.name.c_str());
  return 2;
}

/// The most memory that this process has held so far.
inline std::int64_t peakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{usage.ru_maxrss} * 1024;
}

/// The wall-clock time that `run` takes.
template <class Run>
double secondsOf(Run run) {
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

/// A further key of the result line.
struct Figure {
  const char* key;
  double value;
};

/// Prints the result as one line of JSON.
inline void report(const char* engine, const Arguments& args, std::uint64_t count, double seconds,
                   std::initializer_list<Figure> figures = {}) {
  std::printf(R"({"engine":"%s","workload":"%s","agents":%u,"count":%ju,"ns_each":%.1f,)"
              R"("peak_mb":%jd)",
              engine, args.name.c_str(), args.agents, std::uintmax_t{count},
              count == 0 ? 0 : seconds * 1e9 / static_cast<double>(count),
              std::intmax_t{peakBytes() >> 20});
  for (const auto& [key, value] : figures) std::printf(R"(,"%s":%g)", key, value);
  std::puts("}");
  std::fflush(stdout);
}

/// Times `run` alone (building the model is left out), and reports `count` as it is afterwards.
template <class Run>
void measure(const char* engine, const Arguments& args, const std::uint64_t& count, Run run) {
  const double seconds = secondsOf(run);
  report(engine, args, count, seconds);
}

}  // namespace workload
