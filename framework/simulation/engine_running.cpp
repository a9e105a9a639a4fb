// Running a model, and letting input enter between its events.

#include <fmt/core.h>

#include "engine.hpp"

namespace skerry::detail {

void Engine::refuseIfPast(Time time) const {
  if (time < main_->now()) {
    ModelTree::refuse(root_, fmt::format("it cannot run to {}, which is in the past", time));
  }
}

RunEnd Engine::advance(Time last, Time end, Stint stint) {
  refuseFromInside();
  refuseIfPast(end);
  start();
  const std::uint64_t most = eventCount() + stint.events;
  RunEnd outcome = RunEnd::interrupted;
  // Both an interrupt and new input halt the scheduler.
  while (outcome == RunEnd::interrupted && !isFinished() && eventCount() < most) {
    main_->takeHalt();
    if (stint.events == Stint::endless ? takeInterrupt() : interrupted_.load()) break;
    // A batch of input and one more event run before the next batch, so that no flood of input can
    // keep time from advancing. That holds across stints, which may be shorter than a batch.
    if (stint.admits && (stint.events == Stint::endless || eventCount() >= nextAdmission_)) {
      nextAdmission_ = eventCount() + doorway_.admit() + 1;
    }
    outcome = advanceOnce(last, end, {std::max(nextAdmission_, eventCount() + 1), most});
    if (outcome == RunEnd::completed) nextAdmission_ = 0;
  }
  closeIfFinished();
  main_->tell(&Observer::onRunEnd);
  return isFinished() ? RunEnd::finished : outcome;
}

RunEnd Engine::advanceOnce(Time last, Time end, Quota quota) {
  if (conductor_) {
    announce({Call::Kind::advance, last, end, quota});
    return conductor_->advance(last, end, quota);
  }
  bool completed = false;
  main_->setQuota(quota.least, quota.most);
  actors_.perform([&](Scheduler& own) { completed = own.advance(last); });
  if (!completed) return RunEnd::interrupted;
  if (end.isFinite()) main_->moveClockTo(end);
  return RunEnd::completed;
}

bool Engine::step() {
  start();
  if (isFinished()) return false;
  doorway_.admit();
  const bool stepped = stepOnce();
  closeIfFinished();
  main_->tell(&Observer::onRunEnd);
  return stepped;
}

bool Engine::stepOnce() {
  if (conductor_) {
    announce({Call::Kind::step});
    return conductor_->step();
  }
  bool stepped = false;
  actors_.perform([&](Scheduler& own) { stepped = own.step(); });
  return stepped;
}

void Engine::closeIfFinished() {
  if (!isFinished()) return;
  doorway_.inbox()->close();
  if (doorway_.inbox()->counts().waiting == 0) return;
  // Those have become events, which will never run.
  forEachScheduler([](Scheduler& each) { each.discardAll(); });
}

void Engine::interrupt() noexcept {
  interrupted_ = true;
  main_->halt();
  doorway_.inbox()->wake();
}

Time Engine::nextTime() { return conductor_ ? conductor_->nextTime() : main_->nextTime(); }

void Engine::noteNewEvent(const Scheduler& scheduler) {
  if (conductor_) conductor_->noteChange(scheduler);
}

}  // namespace skerry::detail
