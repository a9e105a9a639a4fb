#include <fmt/core.h>

#include <cmath>
#include <skerry/error.hpp>
#include <skerry/real_time.hpp>

#include "asio_clock.hpp"
#include "simulation/engine.hpp"

namespace skerry {

class RealTime::Pacer : public std::enable_shared_from_this<Pacer> {
public:
  Pacer(Simulation& simulation, WallClock& clock, const RealTimeOptions& options)
      : engine_{&detail::Engine::of(simulation)}, clock_{&clock}, options_{options} {
    if (!(options.scale > 0 && std::isfinite(options.scale))) {
      throw OptionError{fmt::format("the scale of real time is {}, and must be finite and above 0",
                                    options.scale)};
    }
  }

  void start(Done done) {
    engine_->start();
    engine_->refuseIfPast(options_.until);
    inbox().setWaker([clock = clock_, tick = ticker()] { clock->callSoon(tick); });
    if (!origin_) origin_ = {clock_->now(), modelNow()};
    done_ = std::move(done);
    running_ = true;
    clock_->callSoon(ticker());
  }

  void stop() {
    if (!running_.exchange(false)) return;
    inbox().setWaker({});
    clock_->callAt(Time::infinity(), {});
  }

  [[nodiscard]] RealTimeLag lag() const { return {latestLag_, worstLag_}; }

private:
  struct Origin {
    Time wall;
    Time model;
  };

  [[nodiscard]] detail::Inbox& inbox() const { return *engine_->doorway().inbox(); }
  [[nodiscard]] Time modelNow() const { return engine_->scheduler().now(); }

  // Rounded up, so that the model has reached `time` when the timer goes off.
  [[nodiscard]] Time wallTimeOf(Time time) const {
    const Time span = time - origin_->model;
    const Time wall = span / options_.scale;
    return origin_->wall + (wall * options_.scale < span ? wall + Time::fromNanoseconds(1) : wall);
  }

  std::function<void()> ticker() {
    return [weak = weak_from_this()] {
      if (const auto self = weak.lock(); self && self->running_) self->tick();
    };
  }

  void tick() {
    std::optional<RunEnd> end;
    std::exception_ptr failure;
    try {
      end = catchUp();
    } catch (...) {
      failure = std::current_exception();
    }
    if (!end && !failure) return;
    stop();
    if (const Done done = std::exchange(done_, {}))
      return done(end.value_or(RunEnd::completed), failure);
    if (failure) std::rethrow_exception(failure);
  }

  // Returns nothing if the run goes on, and has then set the timer.
  std::optional<RunEnd> catchUp() {
    const Time wall = clock_->now();
    const Time target =
        std::clamp(origin_->model + (wall - origin_->wall) * options_.scale, modelNow(),
                   std::min(options_.until, Time::infinity() - Time::fromNanoseconds(1)));
    if (const Time due = engine_->nextTime(); due <= target) {
      latestLag_ = std::max(Time{}, wall - wallTimeOf(due));
      worstLag_ = std::max(worstLag_.load(), latestLag_.load());
    }
    if (engine_->nextTime() > target && engine_->takeInterrupt()) {
      // The time that the model has spent idle is part of its run.
      const RunEnd end = engine_->advance(target, target, {.admits = false});
      return end == RunEnd::finished ? end : RunEnd::interrupted;
    }
    // Input enters once the clock has caught up, so that it bears the time at which it came.
    for (const bool admits : {false, true}) {
      const RunEnd end =
          engine_->advance(target, target, {.admits = admits, .events = detail::Stint::brief});
      if (end == RunEnd::finished || engine_->takeInterrupt()) {
        return end == RunEnd::finished ? end : RunEnd::interrupted;
      }
    }
    const Time next = std::min(engine_->nextTime(), options_.until);
    if (modelNow() == options_.until && engine_->nextTime() > options_.until)
      return RunEnd::completed;
    if (!next.isFinite() && !inbox().expectsInput()) return RunEnd::completed;
    clock_->callAt(inbox().hasInput() ? wall : wallTimeOf(next), ticker());
    return std::nullopt;
  }

  detail::Engine* engine_;
  WallClock* clock_;
  RealTimeOptions options_;
  std::optional<Origin> origin_;
  Done done_;
  std::atomic<bool> running_ = false;
  std::atomic<Time> latestLag_{};
  std::atomic<Time> worstLag_{};
};

RealTime::RealTime(Simulation& simulation, const RealTimeOptions& options) {
  ownClock_ = detail::clockOnOwnContext(runOwnContext_);
  pacer_ = std::make_shared<Pacer>(simulation, *ownClock_, options);
}

RealTime::RealTime(Simulation& simulation, boost::asio::io_context& context,
                   const RealTimeOptions& options)
    : ownClock_{detail::clockOn(context)},
      pacer_{std::make_shared<Pacer>(simulation, *ownClock_, options)} {}

RealTime::RealTime(Simulation& simulation, WallClock& clock, const RealTimeOptions& options)
    : pacer_{std::make_shared<Pacer>(simulation, clock, options)} {}

RealTime::~RealTime() { pacer_->stop(); }

void RealTime::start(Done done) { pacer_->start(std::move(done)); }

RunEnd RealTime::run() {
  if (!runOwnContext_)
    throw Error{"this RealTime was given a context or a clock; call start(), and run that"};
  RunEnd end{};
  std::exception_ptr failure;
  start([&](RunEnd how, std::exception_ptr thrown) {
    end = how;
    failure = std::move(thrown);
  });
  runOwnContext_();
  if (failure) std::rethrow_exception(failure);
  return end;
}

RealTimeLag RealTime::lag() const { return pacer_->lag(); }

}  // namespace skerry
