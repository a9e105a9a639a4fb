#include <fmt/core.h>

#include <skerry/detail/island_mail.hpp>
#include <skerry/error.hpp>
#include <skerry/recording.hpp>

#include "record_file.hpp"
#include "records.hpp"
#include "simulation/engine.hpp"

namespace skerry {

using namespace detail;

class InputRecorder::Writer {
public:
  Writer(Engine& engine, const RecordedModel& model, const std::string& file)
      : engine_{&engine}, file_{file} {
    write(model);
    file_.flush();
    engine.doorway().witness = {
        [this](const Input& input, const PortBase& port) { see(input, port); },
        [this] { file_.flush(); }};
  }

  void close() {
    engine_->doorway().witness.reset();
    write(RecordedEnd{point(), engine_->fingerprint()});
    file_.flush();
  }

  [[nodiscard]] Engine& engine() const { return *engine_; }

private:
  [[nodiscard]] RecordedPoint point() const {
    return {engine_->scheduler().now(), engine_->eventCount()};
  }

  void see(const Input& input, const PortBase& port) {
    const MessageType& type = *input.message.type;
    if (type.encode == nullptr) {
      ModelTree::refuse(port,
                        "its input cannot be recorded, because " + whyNotEncodable(type.name()));
    }
    ByteWriter message;
    try {
      message.writeAtMost(largestRecord, [&] { type.encode(message, input.message.object); });
    } catch (const ByteWriter::Overflow&) {
      RecordFileWriter::refuseSize();
    }
    write(RecordedInput{point(), port.path(), type.id->name(), message.take()});
  }

  void write(const Record& record) {
    bytes_.cutTo(0);
    encode(bytes_, record);
    file_.write(bytes_.bytes());
  }

  Engine* engine_;
  RecordFileWriter file_;
  ByteWriter bytes_;
};

InputRecorder::InputRecorder(Simulation& simulation, const std::string& file) {
  Engine& engine = Engine::of(simulation);
  if (engine.doorway().witness) throw Error{"the simulation is being recorded already"};
  writer_ = std::make_unique<Writer>(engine, RecordedModel::of(engine), file);
}

InputRecorder::~InputRecorder() {
  if (!writer_) return;
  Agent& root = writer_->engine().root();
  try {
    close();
  } catch (const std::exception& failure) {
    root.logger().error("{}", failure.what());
  }
}

void InputRecorder::close() {
  if (const auto writer = std::move(writer_)) writer->close();
}

}  // namespace skerry
