// What is read from files. A checksum would stop nearly every input early, so one that starts with
// `recordMark` is cut up at those marks, and its records get valid checksums.

#include <fstream>
#include <skerry/experiment.hpp>
#include <skerry/injector.hpp>
#include <skerry/recording.hpp>

#include "command_line/config_file.hpp"
#include "experiments/journal.hpp"
#include "experiments/runs_csv.hpp"
#include "experiments/summary_json.hpp"
#include "files/checksum.hpp"
#include "outside/record_file.hpp"
#include "targets.hpp"

namespace skerry::fuzz {
namespace {

using namespace detail;

constexpr Input recordMark = "<record>";

std::vector<Input> recordsOf(Input input) {
  std::vector<Input> records;
  while (input.starts_with(recordMark)) {
    input.remove_prefix(recordMark.size());
    input.remove_prefix(records.emplace_back(input.substr(0, input.find(recordMark))).size());
  }
  return records;
}

std::string contentOf(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator{file}, {}};
}

// A refusal names the file.
void checkConfig(Input input) {
  const std::string file = fileWith("config", input);
  try {
    Invocation call;
    applyConfigFile(call, file);
  } catch (const Error& refusal) {
    require(dynamic_cast<const OptionError*>(&refusal) != nullptr &&
            Input{refusal.what()}.starts_with(file));
    throw;
  }
}

Seeds configSeeds() {
  return {"until = 8h # a day\nseed=7\nties = lifo\nstart = '2024-01-31 08:00'\r\nzone = UTC\n",
          "sweep = shop.size=1..3\nprecision = shop.wait=2%\nreplications = 20\ntrace-path = a\n",
          "\uFEFF; tills\n[shop.tills[*]]\nspeed = \"2\"\n[shop.tills[1]]\nspeed = 3\n"};
}

struct Desk : Agent {
  Desk(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](const Any&) { done.create(*work); });
    done.create(*work);
  }

  Parameter<Time> work{this, "work", Seconds{1}};
  InPort<> in{this, "in"};
  OutPort<int> out{this, "out"};
  Histogram ends{this, "ends"};
  TimeSeries served{this, "served"};
  DynamicEvent<> done{this, "done", [this] {
                        ends.add(now());
                        served.add(1);
                        out.send(1);
                      }};
};

void checkRecording(Input input) {
  const auto records = recordsOf(input);
  const std::string file = fileWith("recording", records.empty() ? input : "");
  if (!records.empty()) {
    RecordFileWriter writer{file};
    for (const Input record : records) writer.write(bytesOf(record));
  }
  Simulation sim{InputReplay::optionsOf(file)};
  sim.create<Desk>("desk");
  InputReplay replay{sim, file};
  replay.run();
  require(sim.now() == replay.end());
}

Seeds recordingSeeds() {
  const std::string file = fileWith("recording", "");
  Simulation sim{{.parameters = {{"desk.work", "2s"}}}};
  const Injector<Any> door{sim.create<Desk>("desk").in};
  InputRecorder recorder{sim, file};
  for (const Any& message : {Any{1}, Any{"text"}, Any{Date{}}}) {
    require(door.send(message) == InputAdmission::accepted);
    sim.runUntil(sim.now() + Seconds{1});
  }
  recorder.close();
  std::string marked;
  for (RecordFileReader reader{file}; const auto record = reader.next();) {
    marked.append(recordMark).append(textOf(*record));
  }
  return {contentOf(file), marked};
}

// A study, and the journal that it has written.
struct WholeJournal {
  WholeJournal() {
    runExperiment(study.experiment, study.name, study.build);
    const std::string all = contentOf(scratch("results/runs.journal"));
    ByteReader in{bytesOf(all).subspan(all.find('\n') + 1)};
    const auto next = [&in] { return in.take(decode<RecordHead>(in).first); };
    const auto first = next();
    identity = decodeAll<Identity>(first);
    front = textOf({bytesOf(all).data(), first.data() + first.size()});
    runs = all.substr(front.size());
    while (!in.atEnd()) markedRuns.append(recordMark).append(textOf(next()));
  }

  using RecordHead = std::pair<std::uint32_t, std::uint32_t>;

  Study study{
      {.replications = 2, .sweeps = {{"desk.work", {"1s", "2s"}}}, .out = scratch("results")},
      "desk",
      [](Simulation& sim) { sim.create<Desk>("desk"); }};
  Identity identity;
  std::string front;
  std::string runs;
  std::string markedRuns;
};

const WholeJournal& wholeJournal() {
  static const WholeJournal journal;
  return journal;
}

// The input follows the study's identity. The runs that are recovered can all be written out.
void checkResume(Input input) {
  const WholeJournal& whole = wholeJournal();
  const Study& study = whole.study;
  const auto records = recordsOf(input);
  std::string content = whole.front + std::string{records.empty() ? input : ""};
  for (const Input record : records) {
    const std::uint32_t check = checksumOf(record.data(), record.size());
    content.append(encoded(WholeJournal::RecordHead(record.size(), check))).append(record);
  }
  RunJournal journal{OutputFile{fileWith("journal", content)}};
  journal.recover(whole.identity, study);
  Findings findings{study};
  RunsCsv table{study, scratch("table")};
  withoutError([&] {
    for (std::uint64_t number = 0; number < study.runs(); ++number) {
      if (const auto run = journal.recovered(number)) {
        table.add(*run);
        findings.add(*run);
      }
    }
    findings.close(findings.results().runs < study.runs());
    require(findings.results().runs == journal.recoveredCount());
    summaryJson(study, findings);
  });
}

}  // namespace

std::vector<Target> fileTargets() {
  return {{"config", checkConfig, configSeeds},
          {"recording", checkRecording, recordingSeeds},
          {"resume", checkResume,
           [] { return Seeds{wholeJournal().runs, wholeJournal().markedRuns}; }}};
}

}  // namespace skerry::fuzz
