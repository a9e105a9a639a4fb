#include "doorway.hpp"

#include <limits>
#include <skerry/detail/posted_message.hpp>

#include "engine.hpp"

namespace skerry::detail {
namespace {

struct CurrentInput {
  Input* input = nullptr;
};

// It ranks as a message of the highest priority from the main island, so it comes before all that
// is due, and in its order of admission under any tie rule.
class InputEvent final : public PostedMessage {
public:
  InputEvent(IslandState& where, std::uint64_t number, std::unique_ptr<Input> input, Inbox* inbox)
      : PostedMessage{where, number, input->to.listing}, input_{std::move(input)}, inbox_{inbox} {
    priority = std::numeric_limits<std::int32_t>::max();
    sender = 0;
  }

  void fire(Scheduler& scheduler, Time time) override {
    const Disposal disposal{*this, scheduler};
    fate_ = receiver() != nullptr ? &InputCounts::entered : &InputCounts::receiverGone;
    scheduler.attachments().get<CurrentInput>().input = input_.get();
    input_->failed = true;
    deliver(scheduler, time, input_->message);
    input_->failed = false;
  }

  void discard(Scheduler& scheduler) noexcept override {
    if (auto* current = scheduler.attachments().find<CurrentInput>()) current->input = nullptr;
    if (inbox_ != nullptr) inbox_->conclude(*input_, fate_);
    scheduler.pool().destroy(this);
  }

private:
  std::unique_ptr<Input> input_;
  Inbox* inbox_;
  InputFate fate_ = &InputCounts::tooLate;
};

}  // namespace

Doorway::Doorway(Engine& engine)
    : engine_{&engine}, inbox_{std::make_shared<Inbox>(engine.limits.inbox, engine.scheduler())} {}

Input* Doorway::current(Scheduler& scheduler) {
  const auto* current = scheduler.attachments().find<CurrentInput>();
  return current != nullptr ? current->input : nullptr;
}

std::uint64_t Doorway::admitWaiting() {
  std::uint64_t admitted = 0;
  std::exception_ptr firstFailure;
  for (const auto& sealed : inbox_->takeAll()) {
    auto input = sealed.opened();
    try {
      admitted += admitOne(input) ? 1 : 0;
    } catch (...) {
      if (input) inbox_->conclude(*input, &InputCounts::unmatched);
      if (!firstFailure) firstFailure = std::current_exception();
    }
  }
  if (witness) witness->finishBatch();
  if (firstFailure) std::rethrow_exception(firstFailure);
  return admitted;
}

bool Doorway::admitOne(std::unique_ptr<Input>& input) {
  auto obstacle = input->resolve();
  IslandState* island = obstacle ? nullptr : engine_->islandAt(input->to.island);
  const PortBase* port = island != nullptr ? PortBase::at(*island, input->to.listing) : nullptr;
  if (port != nullptr) {
    if (witness) witness->see(*input, *port);
    enter(std::move(input), true);
    return true;
  }
  // It is no drop of the model's, whose results a replay must repeat.
  if (island != nullptr) obstacle = &InputCounts::receiverGone;
  inbox_->conclude(*std::exchange(input, nullptr), obstacle.value_or(&InputCounts::unmatched));
  return false;
}

void Doorway::enter(std::unique_ptr<Input> input, bool counted) {
  IslandState& island = *engine_->islandAt(input->to.island);
  Scheduler& scheduler = *island.scheduler;
  const std::uint64_t sequence = engine_->islandAt({})->schedulings += 2;
  scheduler.push(scheduler.now(),
                 scheduler.pool().create<InputEvent>(island, sequence, std::move(input),
                                                     counted ? inbox_.get() : nullptr));
  engine_->noteNewEvent(scheduler);
}

}  // namespace skerry::detail
