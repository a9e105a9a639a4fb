#include "conductor.hpp"

#include <thread>

#include "cores.hpp"
#include "lookahead.hpp"

namespace skerry::detail {
namespace {

using namespace std::chrono_literals;

// Waking a sleeping thread takes some 50 µs.
constexpr auto longestWatch = 2ms;
constexpr int looksPerYield = 2000;

double secondsOf(std::chrono::steady_clock::duration span) { return Seconds{span}.count(); }

}  // namespace

Conductor::Conductor(SchedulerActors& actors, const Layout& layout, Ranks ranks)
    : actors_{&actors},
      model_{&actors[0].model()},
      layout_{&layout},
      ranks_{ranks},
      alone_{layout.firstActors.back() == 1},
      watches_{actors.size() > 1 && actors.size() <= actors.threads() &&
               actors.size() * ranks.sizeOnThisHost() <= usableCores()},
      seats_(actors.size()),
      post_{ranks, layout.firstActors},
      plan_{layout.lookahead, !alone_} {}

void Conductor::start() {
  for (const auto& island : layout_->islands)
    seatOf(*island.state->scheduler).toStart.push_back(island.agent);
  (*actors_)[0].setQuota(Quota{}.least, Quota{}.most);
  conduct(plan_.start());
}

RunEnd Conductor::advance(Time last, Time end, Quota quota) {
  if (alone_) (*actors_)[0].setQuota(quota.least, quota.most);
  conduct(plan_.advance(last, end, quota));
  return plan_.outcome();
}

bool Conductor::step() {
  (*actors_)[0].setQuota(Quota{}.least, Quota{}.most);
  conduct(plan_.step());
  return plan_.hasStepped();
}

void Conductor::finishAt(const Scheduler& scheduler, Time time) {
  Time& called = seatOf(scheduler).report.finishCalled;
  called = std::min(called, time);
}

void Conductor::conduct(Round first) {
  if (!breakdown_) {
    const auto began = Clock::now();
    over_ = false;
    begin(first, true);
    actors_->lendThread();
    elapsed_ += Clock::now() - began;
  }
  if (breakdown_) std::rethrow_exception(breakdown_);
  for (std::size_t actor = 0; actor < seats_.size(); ++actor)
    (*actors_)[actor].moveClockTo(plan_.clock());
  if (report_.failure) report_.failure->raise();
}

// Calls the actors that have something to do in `round`; someone must, to close it.
void Conductor::begin(const Round& round, bool withFirstActor) {
  players_.clear();
  for (std::size_t actor = seats_.size(); actor-- != 0;) {
    if (round.kind == Round::Kind::start || seats_[actor].report.next <= round.last ||
        post_.hasMailFor(actor) || (actor == 0 && (withFirstActor || players_.empty()))) {
      players_.push_back(actor);
    }
  }
  // Once the last is called, the round may be closed and players_ rewritten at any moment.
  const std::size_t count = players_.size();
  playing_.store(count, std::memory_order_relaxed);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t actor = players_[i];
    Seat& seat = seats_[actor];
    seat.round = round;
    if (seat.state.exchange(State::called, std::memory_order_acq_rel) == State::away) {
      actors_->post(actor, job_);
    }
  }
}

void Conductor::work(std::size_t actor) {
  Seat& seat = seats_[actor];
  // ThreadSanitizer cannot see that CAF's mailbox has ordered us after the caller.
  static_cast<void>(seat.state.load(std::memory_order_acquire));
  do {
    play(actor);
    seat.state.store(State::watching, std::memory_order_relaxed);
    if (playing_.fetch_sub(1, std::memory_order_acq_rel) == 1) close();
  } while (isCalledSoon(actor));
}

// An exception stops the island that it came from, and no other.
void Conductor::attempt(Seat& seat, Scheduler& scheduler, const auto& action) {
  try {
    action();
  } catch (...) {
    IslandFailure::keepFirst(seat.report.failure,
                             IslandFailure{scheduler.now(), scheduler.stopFailedIsland()});
  }
}

void Conductor::play(std::size_t actor) {
  Seat& seat = seats_[actor];
  RoundReport& report = seat.report;
  Scheduler& scheduler = (*actors_)[actor];
  const Round round = seat.round;
  const auto began = alone_ ? Clock::time_point{} : Clock::now();

  claimBytes(&seat, sizeof seat);
  attempt(seat, scheduler, [&] { post_.takeIn(actor, scheduler); });
  if (round.kind == Round::Kind::start) {
    for (Agent* agent : std::exchange(seat.toStart, {})) {
      scheduler.lifecycle().startLater(*agent);
      attempt(seat, scheduler, [&] { scheduler.settle(); });
    }
  } else if (round.kind == Round::Kind::step) {
    if (report.next == round.last && report.nextRank == round.rank) {
      attempt(seat, scheduler, [&] { scheduler.step(); });
    }
  } else {
    // With several actors a halt waits for the end of the round, where all are at one time.
    for (bool done = false; !done && !(alone_ && report.halted && !report.failure);) {
      attempt(seat, scheduler, [&] {
        done = scheduler.advance(round.last);
        report.halted |= !done;
      });
      if (report.failure) scheduler.setQuota(Quota{}.least, Quota{}.most);
    }
  }

  post_.handIn(actor, scheduler);
  if (actor == 0) report.halted |= scheduler.takeHalt();
  report.next = scheduler.nextTime();
  report.nextRank = scheduler.nextRank();
  report.clock = scheduler.now();
  report.events = scheduler.eventCount();
  if (!alone_) {
    const auto busy = Clock::now() - began;
    seat.busy += busy;
    report.busyNanoseconds = std::chrono::nanoseconds{busy}.count();
  }
}

void Conductor::close() {
  // Fetching these one after another from distant cores would take longer than a small window.
  claimBytes(&players_, sizeof players_ + sizeof plan_ + sizeof report_);
  for (std::size_t actor = 0; watches_ && actor < seats_.size(); ++actor) {
    claimBytes(&seats_[actor].report, sizeof(RoundReport));
    post_.prefetch(actor);
  }
  std::optional<Round> next;
  try {
    report_ = {.halted = players_.back() != 0 && (*actors_)[0].takeHalt()};
    for (const Seat& seat : seats_) report_.merge(seat.report);
    for (const std::size_t actor : players_) {
      seats_[actor].report.halted = false;
      seats_[actor].report.busyNanoseconds = 0;
      post_.forward(actor, report_);
    }
    post_.exchange(report_);
    for (Observer* observer : model_->observers) observer->onRoundEnd();
    next = plan_.after(report_);
  } catch (...) {
    breakdown_ = std::current_exception();
  }
  if (next) return begin(*next, false);
  over_ = true;
  actors_->release();
}

bool Conductor::isCalledSoon(std::size_t actor) {
  std::atomic<State>& state = seats_[actor].state;
  const auto keepsWatching = [&] {
    // Actor 0 has the caller's thread, which must not linger.
    return state.load(std::memory_order_relaxed) == State::watching &&
           (actor != 0 || !over_.load(std::memory_order_relaxed));
  };
  for (std::optional<Clock::time_point> until; watches_ && keepsWatching();) {
    int looks = 0;
    while (looks < looksPerYield && keepsWatching()) ++looks;
    if (looks < looksPerYield) break;
    if (!until) until = Clock::now() + longestWatch;
    if (Clock::now() > *until) break;
    std::this_thread::yield();
  }
  if (state.load(std::memory_order_acquire) == State::called) return true;
  State expected = State::watching;
  return !state.compare_exchange_strong(expected, State::away, std::memory_order_acq_rel);
}

RunSpread Conductor::spread() const {
  RunSpread mine{.actors{seats_.size(), {.process = ranks_.mine()}}};
  for (const auto& island : layout_->islands) {
    ++mine.actors[island.state->scheduler->number() - (*actors_)[0].number()].islands;
  }
  for (std::size_t actor = 0; actor < seats_.size(); ++actor) {
    mine.messagesBetweenIslands += post_.countsOf(actor).betweenIslands;
    mine.messagesBetweenActors += post_.countsOf(actor).betweenActors;
    mine.actors[actor].events = seats_[actor].report.events;
    if (!alone_) mine.actors[actor].waitingSeconds = secondsOf(elapsed_ - seats_[actor].busy);
  }

  RunSpread all{.windows = plan_.windowCount(),
                .lookahead = layout_->lookahead,
                .lookaheadSource = layout_->lookaheadSource};
  for (const RunSpread& part : ranks_.gather(std::move(mine))) {
    all.actors.insert(all.actors.end(), part.actors.begin(), part.actors.end());
    all.messagesBetweenIslands += part.messagesBetweenIslands;
    all.messagesBetweenActors += part.messagesBetweenActors;
  }
  all.advice = adviceOn(all, secondsOf(elapsed_));
  return all;
}

}  // namespace skerry::detail
