#include "run_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <skerry/detail/calendar.hpp>
#include <skerry/detail/parameter_text.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "results/ties_names.hpp"

namespace skerry::detail {
namespace {

using Text = std::string_view;

// In the order of the enum.
constexpr std::array<Text, spdlog::level::n_levels> levelNames{"trace", "debug",    "info", "warn",
                                                               "error", "critical", "off"};

template <class Enum>
Enum parseChoice(Text text, std::span<const Text> names) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) {
    throw Error{fmt::format("{} is not one of {}", inQuotes(text), fmt::join(names, ", "))};
  }
  return static_cast<Enum>(found - names.begin());
}

Time parseSpan(Text text) {
  const Time span = Time::parse(text);
  if (span < Time{}) throw Error{fmt::format("{} is negative", inQuotes(text))};
  return span;
}

Text parseFileName(Text text) {
  if (text.empty()) throw Error{"the file's name is empty"};
  if (text == "-") throw Error{"a standard stream cannot stand for it; write ./- for that name"};
  return text;
}

Text parseDotName(Text text) {
  for (const Text picture : {"svg", "png", "pdf"}) {
    if (!text.ends_with(fmt::format(".{}", picture))) continue;
    throw Error{fmt::format(
        "it writes Graphviz DOT, not {0}; write model.dot, then run: dot -T{0} -O model.dot",
        picture)};
  }
  return parseFileName(text);
}

// What only looks like a date, such as 31/01/2024, is given to Date for the better message.
Until parseUntil(Text text) {
  const auto mark = text.find_first_not_of(" 0123456789");
  if (mark != 0 && mark != Text::npos && Text{"-/:"}.find(text[mark]) != Text::npos) {
    return Date{text};
  }
  return parseSpan(text);
}

Time parseWait(Text text) {
  constexpr Time least = std::chrono::milliseconds{100};
  const Time wait = parseSpan(text);
  if (wait < least || !wait.isFinite()) {
    throw Error{
        fmt::format("{} is not a finite time of at least {}", inQuotes(text), least.toString())};
  }
  return wait;
}

void addPrecision(Invocation& call, Text text) {
  const Precision added = Precision::parse(text);
  std::erase_if(call.precision, [&](const auto& one) { return one.statistic == added.statistic; });
  call.precision.push_back(added);
}

std::string showUntil(const Until& until) {
  return std::visit([](const auto& point) { return point.toString(); }, until);
}

std::string showNothing(const Invocation&) { return {}; }

constexpr auto perRun = RunOption::Scope::run;
constexpr auto perProcess = RunOption::Scope::process;

constexpr std::array all{
    RunOption{"until", "TIME", "When to stop: a duration such as 8h, or a date such as 2024-01-31",
              [](Invocation& call, Text text) { call.until = parseUntil(text); },
              [](const Invocation& call) { return showUntil(call.until); }},
    RunOption{"warm-up", "TIME", "When to reset the statistics: a duration or a date",
              [](Invocation& call, Text text) { call.warmUp = parseUntil(text); },
              [](const Invocation& call) { return showUntil(call.warmUp); }},
    RunOption{"seed", "N", "The seed of all random streams",
              [](Invocation& call, Text text) {
                call.options.seed = parseParameter<std::uint64_t>(text);
              },
              [](const Invocation& call) { return std::to_string(call.options.seed); }},
    RunOption{"replication", "N", "Which of the seed's independent runs this is",
              [](Invocation& call, Text text) {
                call.options.replication = parseParameter<std::uint64_t>(text);
              },
              [](const Invocation& call) { return std::to_string(call.options.replication); }},
    RunOption{
        "ties", "ORDER", "The order of simultaneous events: fifo, lifo or shuffled",
        [](Invocation& call, Text text) { call.options.ties = parseChoice<Ties>(text, tiesNames); },
        [](const Invocation& call) { return nameOf(call.options.ties); }},
    RunOption{"start", "DATE", "The date at which model time is 0",
              [](Invocation& call, Text text) { call.options.start = Date{text}; },
              [](const Invocation& call) { return call.options.start.toString(); }},
    RunOption{"zone", "NAME", "The model's time zone, such as Europe/Berlin",
              [](Invocation& call, Text text) {
                call.options.zone = text;
                // Refuses an unknown zone here, where the caller still knows who named it.
                [[maybe_unused]] const Calendar calendar{Date{}, call.options.zone};
              },
              [](const Invocation& call) { return call.options.zone; }},
    RunOption{"lookahead", "TIME", "The least delay of an addressed message between islands",
              [](Invocation& call, Text text) { call.options.lookahead = parseSpan(text); },
              [](const Invocation& call) { return call.options.lookahead.toString(); }},
    RunOption{"threads", "N", "How many threads share the islands",
              [](Invocation& call, Text text) {
                call.options.threads = static_cast<int>(parseSigned(text, 1, Options::mostThreads));
              },
              [](const Invocation& call) { return std::to_string(call.options.threads); }, perRun},
    RunOption{
        "processes", "N", "How many processes share the islands",
        [](Invocation& call, Text text) {
          call.launch.processes = parseSigned(text, 1, mostProcesses);
        },
        [](const Invocation& call) { return std::to_string(call.launch.processes.value_or(1)); },
        perProcess},
    RunOption{"join", "HOST:PORT",
              "Take part in a run on several hosts, whose first process is there",
              [](Invocation& call, Text text) { call.launch.join = Endpoint::parse(text); },
              showNothing, perProcess},
    RunOption{"rank", "N", "Which of its processes this is, from 0; mpirun and srun set it",
              [](Invocation& call, Text text) {
                call.launch.rank = parseSigned(text, 0, mostProcesses - 1);
              },
              showNothing, perProcess},
    RunOption{"credentials", "FILE", "What --make-credentials has made; the same on all hosts",
              [](Invocation& call, Text text) { call.launch.credentials = text; }, showNothing,
              perProcess},
    RunOption{"join-wait", "TIME", "How long to wait for the other processes to arrive",
              [](Invocation& call, Text text) { call.launch.joinWait = parseWait(text); },
              [](const Invocation& call) { return call.launch.joinWait.toString(); }, perProcess},
    RunOption{"silence-limit", "TIME", "How long a process may be silent before it counts as lost",
              [](Invocation& call, Text text) { call.launch.silenceLimit = parseWait(text); },
              [](const Invocation& call) { return call.launch.silenceLimit.toString(); }, perRun},
    RunOption{"log-level", "LEVEL", "trace, debug, info, warn, error, critical or off",
              [](Invocation& call, Text text) {
                // Log lines spell it "warning".
                call.options.logLevel = parseChoice<spdlog::level::level_enum>(
                    text == "warning" ? "warn" : text, levelNames);
              },
              [](const Invocation& call) { return std::string{levelNames[call.options.logLevel]}; },
              perProcess},
    RunOption{"real-time", "[SCALE]", "Keep pace with the wall clock, or run SCALE times as fast",
              [](Invocation& call, Text text) {
                call.realTime = text.empty() || text == "true" ? 1 : parseParameter<double>(text);
              },
              showNothing, perProcess},
    RunOption{"record", "FILE", "Write the input from outside the model to a new file",
              [](Invocation& call, Text text) { call.record = parseFileName(text); }, showNothing,
              perProcess},
    RunOption{"replay", "FILE", "Repeat a recorded run at full speed, with its seed and settings",
              [](Invocation& call, Text text) { call.replay = parseFileName(text); }, showNothing,
              perProcess},
    RunOption{"replications", "N",
              "Run that many, from --replication on; with --precision, the most",
              [](Invocation& call, Text text) {
                call.replications = parseSigned(text, 1, Experiment::mostRuns);
              },
              [](const Invocation& call) {
                return call.replications ? std::to_string(*call.replications) : "";
              },
              perProcess},
    RunOption{
        "precision", "PATH=WIDTH",
        "Replicate until a statistic's 95% interval is within 0.5, 30s or 2%; may be repeated",
        addPrecision, showNothing, perProcess},
    RunOption{"jobs", "N", "How many runs go on at once; by default enough to fill the cores",
              [](Invocation& call, Text text) {
                call.jobs = static_cast<int>(parseSigned(text, 1, Experiment::mostJobs));
              },
              showNothing, perProcess},
    RunOption{"out", "FOLDER", "Write runs.csv, summary.json and report.html there",
              [](Invocation& call, Text text) { call.out = parseFileName(text); }, showNothing,
              perProcess},
    RunOption{"trace", "FILE", "Write the first run's events and messages for Perfetto",
              [](Invocation& call, Text text) { call.trace = parseFileName(text); }, showNothing,
              perProcess},
    RunOption{"trace-path", "PATH", "Trace only this and what is in it; may be repeated",
              [](Invocation& call, Text text) { call.tracePaths.emplace_back(text); }, showNothing,
              perProcess},
    RunOption{"trace-from", "TIME", "Trace nothing before this duration or date",
              [](Invocation& call, Text text) { call.traceFrom = parseUntil(text); }, showNothing,
              perProcess},
    RunOption{"trace-until", "TIME", "Trace nothing after this duration or date",
              [](Invocation& call, Text text) { call.traceUntil = parseUntil(text); }, showNothing,
              perProcess},
    RunOption{"diagram", "FILE", "Draw the model for Graphviz, with the first run's counts",
              [](Invocation& call, Text text) { call.diagram = parseDotName(text); }, showNothing,
              perProcess},
    RunOption{"resume", "", "Do only the runs that the folder lacks",
              [](Invocation& call, Text text) { call.resume = parseBool(text); }, showNothing,
              perProcess},
    RunOption{"overwrite", "", "Replace earlier results, traces and diagrams",
              [](Invocation& call, Text text) { call.overwrite = parseBool(text); }, showNothing,
              perProcess},
    RunOption{"show", "TEXT", "List only the statistics with this in their path; may be repeated",
              [](Invocation& call, Text text) { call.show.emplace_back(text); }, showNothing,
              perProcess},
    RunOption{"json", "", "Print the results as one JSON object",
              [](Invocation& call, Text text) { call.json = parseBool(text); }, showNothing,
              perProcess},
};

}  // namespace

std::span<const RunOption> runOptions() { return all; }

}  // namespace skerry::detail
