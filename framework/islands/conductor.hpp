#pragma once

#include <atomic>
#include <chrono>
#include <skerry/spread.hpp>

#include "layout.hpp"
#include "post_office.hpp"
#include "window_plan.hpp"

namespace skerry::detail {

/// Takes the scheduler actors of a model with islands through their rounds.
///
/// No thread is in charge: the last actor to finish a round passes on the mail and begins the next.
/// An actor that is early watches for that briefly, if it has a core of its own, because waking it
/// would cost more than many a round. Then it returns from its message, and is sent another.
class Conductor {
public:
  /// It must outlive the threads of `actors`.
  Conductor(SchedulerActors& actors, const Layout& layout, Ranks ranks);

  // Each throws the first failure of any island, once the others have completed their window.
  void start();
  RunEnd advance(Time last, Time end, Quota quota);
  bool step();

  /// An island on `scheduler` has called `finish()` at that time.
  void finishAt(const Scheduler& scheduler, Time time);

  /// Between calls, an event has been queued on `scheduler`.
  void noteChange(const Scheduler& scheduler) { seatOf(scheduler).report.next = -Time::infinity(); }
  /// As of the end of the last call: the next event, or the finish.
  [[nodiscard]] Time nextTime() const { return std::min(report_.next, plan_.finishOf(report_)); }

  [[nodiscard]] bool isRunning() const { return !over_; }
  [[nodiscard]] bool isFinished() const { return plan_.outcome() == RunEnd::finished; }
  [[nodiscard]] const std::optional<IslandFailure>& failure() const { return report_.failure; }
  [[nodiscard]] std::uint64_t eventCount() const { return report_.events; }
  /// Complete only in the first process.
  [[nodiscard]] RunSpread spread() const;

private:
  using Clock = std::chrono::steady_clock;
  enum class State : std::uint8_t { away, watching, called };

  struct alignas(cacheLine) Seat {
    std::atomic<State> state = State::away;
    Round round;

    alignas(cacheLine) RoundReport report;

    alignas(cacheLine) Clock::duration busy{};
    std::vector<Agent*> toStart;
  };

  Seat& seatOf(const Scheduler& scheduler) {
    return seats_[scheduler.number() - (*actors_)[0].number()];
  }
  void conduct(Round first);
  void begin(const Round& round, bool withFirstActor);
  void work(std::size_t actor);
  void play(std::size_t actor);
  void attempt(Seat& seat, Scheduler& scheduler, const auto& action);
  void close();
  bool isCalledSoon(std::size_t actor);

  SchedulerActors* actors_;
  const ModelContext* model_;
  const Layout* layout_;
  Ranks ranks_;
  bool alone_;    // there is one actor in the whole run
  bool watches_;  // each actor has a core
  SchedulerActors::Job job_ = [this](std::size_t actor) { work(actor); };
  std::vector<Seat> seats_;
  PostOffice post_;
  std::exception_ptr breakdown_;  // of the run itself, such as a lost process
  Clock::duration elapsed_{};
  alignas(cacheLine) std::atomic<bool> over_ = true;
  alignas(cacheLine) std::atomic<std::size_t> playing_ = 0;

  // These move to the thread that closes a round.
  alignas(cacheLine) boost::container::small_vector<std::size_t, 5> players_;
  WindowPlan plan_;
  RoundReport report_;
};

}  // namespace skerry::detail
