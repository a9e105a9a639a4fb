#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/core/demangle.hpp>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>
#include <skerry/recording.hpp>

#include "record_file.hpp"
#include "records.hpp"
#include "simulation/element_search.hpp"
#include "simulation/engine.hpp"

namespace skerry {

using namespace detail;

namespace {

std::optional<Record> nextRecord(RecordFileReader& file) {
  const auto bytes = file.next();
  try {
    return bytes ? std::optional{decodeAll<Record>(*bytes)} : std::nullopt;
  } catch (const Error& fault) {
    file.refuse(fault.what());
  }
}

RecordedModel readModel(RecordFileReader& file) {
  auto first = nextRecord(file);
  auto* model = first ? std::get_if<RecordedModel>(&*first) : nullptr;
  if (model == nullptr) file.refuse("it ends before it says which model it is of");
  if (model->ties > Ties::shuffled) file.refuse("it has an unknown tie rule");
  return std::move(*model);
}

// A model may have any number of agents and settings.
std::string brieflyShown(const auto& value) {
  constexpr std::size_t longest = 1500;
  const std::string text = fmt::format("{}", value);
  return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

void checkModel(RecordFileReader& file, const RecordedModel& here) {
  const RecordedModel then = readModel(file);
  const auto compare = [&](std::string_view what, const auto& recorded, const auto& given) {
    if (recorded == given) return;
    file.refuse(fmt::format("it was recorded with {} {}, not {}", what, brieflyShown(recorded),
                            brieflyShown(given)));
  };
  compare("another model, whose top-level agents were", then.topLevelAgents, here.topLevelAgents);
  compare("the seed", then.seed, here.seed);
  compare("the replication", then.replication, here.replication);
  if (then.ties != here.ties) file.refuse("it was recorded with another rule for ties");
  compare("the start", then.start, here.start);
  compare("the zone", then.zone, here.zone);
  compare("the lookahead", then.lookahead, here.lookahead);
  compare("the settings", then.parameters, here.parameters);
  if (then.shape != here.shape)
    file.refuse("it is of another model, whose agents, ports or events differ");
}

}  // namespace

class InputReplay::Player {
public:
  Player(Engine& engine, const std::string& path) : engine_{&engine}, file_{path} {
    checkModel(file_, RecordedModel::of(engine));
    survey(path);
    engine.doorway().inbox()->close();
    next_ = nextRecord(file_);
  }

  RunEnd run(Time until) {
    for (; next_; next_ = nextRecord(file_)) {
      const auto* input = std::get_if<RecordedInput>(&*next_);
      if (input == nullptr || input->point.time > until) break;
      if (!reach(input->point)) return RunEnd::interrupted;
      enter(*input);
    }
    if (until < end_.time) return engine_->advance(until, until);
    if (!reach(end_)) return RunEnd::interrupted;
    if (fingerprint_ && *fingerprint_ != engine_->fingerprint())
      refuseDivergence("its fingerprint differs");
    return engine_->isFinished() ? RunEnd::finished : RunEnd::completed;
  }

  [[nodiscard]] bool wasCutShort() const { return !fingerprint_; }
  [[nodiscard]] Time end() const { return end_.time; }

private:
  // Reads it all first, so that damage anywhere is found before anything runs.
  void survey(const std::string& path) {
    RecordFileReader file{path};
    readModel(file);
    RecordedPoint last{};
    while (const auto record = nextRecord(file)) {
      const auto* input = std::get_if<RecordedInput>(&*record);
      const auto* end = std::get_if<RecordedEnd>(&*record);
      if (fingerprint_ || (input == nullptr && end == nullptr))
        file.refuse("its records are out of order");
      const RecordedPoint point = input != nullptr ? input->point : end->point;
      if (point.time < last.time || point.events < last.events || !point.time.isFinite()) {
        file.refuse("its times are out of order");
      }
      // Inputs are the first events, so the last has run when they all have.
      end_ = {point.time,
              input != nullptr ? std::max(end_.events, point.events) + 1 : point.events};
      last = point;
      if (end != nullptr) fingerprint_ = end->fingerprint;
    }
  }

  // Returns false if it was interrupted.
  bool reach(RecordedPoint point) {
    const auto now = [this] { return engine_->scheduler().now(); };
    if (now() < point.time && engine_->advance(point.time - Time::fromNanoseconds(1), point.time) ==
                                  RunEnd::interrupted) {
      return false;
    }
    while (engine_->eventCount() < point.events && now() == point.time && engine_->step()) {
      if (engine_->takeInterrupt()) return false;
    }
    if (RecordedPoint{now(), engine_->eventCount()} == point) return true;
    // A run that was cut short may have ended among its last inputs.
    if (wasCutShort() && point == end_ && engine_->isFinished()) return true;
    refuseDivergence(fmt::format("it had run {} events at {} then, and has run {} now",
                                 point.events, point.time, engine_->eventCount()));
  }

  void enter(const RecordedInput& recorded) {
    const auto* port = dynamic_cast<const PortBase*>(findElement(*engine_, recorded.port));
    if (port == nullptr)
      refuseDivergence(fmt::format("it has no port {}", inQuotes(recorded.port)));
    const MessageType* type = typeFor(*port, recorded.type);
    if (type == nullptr || type->decode == nullptr) {
      refuseDivergence(fmt::format("it has no message type {}",
                                   inQuotes(boost::core::demangle(recorded.type.c_str()))));
    }
    auto input = std::make_unique<ValueInput>(port->place());
    try {
      ByteReader in{recorded.message};
      input->value = Any::readAs(*type, in);
      in.expectEnd();
    } catch (const Error&) {
      refuseDivergence(fmt::format("the fields of {} have changed", type->name()));
    }
    input->resolve();
    engine_->doorway().enter(std::move(input), false);
  }

  static const MessageType* typeFor(const PortBase& port, const std::string& name) {
    const MessageType* type = port.typeFor(Direction::receive);
    const auto isMeant = [&](const std::type_info& id) { return id.name() == name; };
    return type == nullptr || isMeant(*type->id) ? type : findEnrolled(isMeant);
  }

  [[noreturn]] void refuseDivergence(std::string_view how) const {
    throw Error{
        "", engine_->scheduler().now(),
        fmt::format("it does not do as in the recording: {}; the model has changed, or depends "
                    "on something that was not recorded",
                    how)};
  }

  Engine* engine_;
  RecordFileReader file_;
  std::optional<Record> next_;
  RecordedPoint end_{};
  std::optional<std::uint64_t> fingerprint_;
};

Options InputReplay::optionsOf(const std::string& file, Options options) {
  RecordFileReader reader{file};
  const RecordedModel model = readModel(reader);
  options.seed = model.seed;
  options.replication = model.replication;
  options.ties = model.ties;
  options.start = model.start;
  options.zone = model.zone;
  options.lookahead = model.lookahead;
  options.parameters = {model.parameters.begin(), model.parameters.end()};
  return options;
}

InputReplay::InputReplay(Simulation& simulation, const std::string& file)
    : player_{std::make_unique<Player>(Engine::of(simulation), file)} {}
InputReplay::~InputReplay() = default;

RunEnd InputReplay::run(Time until) { return player_->run(until); }
bool InputReplay::wasCutShort() const { return player_->wasCutShort(); }
Time InputReplay::end() const { return player_->end(); }

}  // namespace skerry
