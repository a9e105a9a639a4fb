// The actor through which messages drive a simulation.

#include <mutex>
#include <skerry/actors.hpp>

#include "simulation/engine.hpp"

namespace skerry {
namespace {

using detail::Engine;
using GoOnAtom = caf::atom_constant<caf::atom("skerry.go")>;

// The simulation, for as long as it exists.
struct Lease {
  std::mutex mutex;
  Engine* engine = nullptr;
};

struct DriverHandle {
  caf::actor actor;
};

class Driver final : public caf::event_based_actor {
public:
  Driver(caf::actor_config& config, std::shared_ptr<Lease> lease)
      : event_based_actor{config}, lease_{std::move(lease)} {}

  [[nodiscard]] const char* name() const override { return "skerry.driver"; }

  // By default an actor keeps its worker for as long as it has mail, and this one writes to itself.
  resume_result resume(caf::execution_unit* worker, std::size_t /*mostMessages*/) override {
    return event_based_actor::resume(worker, 2);
  }

  caf::behavior make_behavior() override {
    return {
        [this](drive::RunUntil order) {
          auto earlier = std::exchange(goal_, make_response_promise());
          attempt(goal_, [&](Engine& engine) {
            answer(earlier, engine);
            until_ = order.time;
            resumeRunning();
          });
        },
        [this](drive::Step) {
          serve([this](Engine& engine) {
            running_ = false;
            engine.step();
            dropGoalIfPast(engine);
          });
        },
        [this](drive::Pause) { serve([this](Engine&) { running_ = false; }); },
        [this](drive::Resume) {
          serve([this](Engine& engine) {
            dropGoalIfPast(engine);
            resumeRunning();
          });
        },
        [this](drive::AskTime) { serve([](Engine&) {}); },
        [this](drive::Stop) {
          serve([this](Engine& engine) {
            running_ = false;
            letGo(engine);
            answer(goal_, engine);
          });
          quit();
        },
        [this](GoOnAtom, bool own) {
          if (own) goingOn_ = false;
          if (running_) attempt(goal_, [this](Engine& engine) { runAStint(engine); });
        },
    };
  }

  // CAF answers no promise by itself, and each keeps its actor alive.
  void on_exit() override {
    if (goal_.pending() && !goal_.async())
      goal_.deliver(caf::make_error(caf::sec::request_receiver_down));
    goal_ = {};
    const std::lock_guard lock{lease_->mutex};
    if (lease_->engine != nullptr) letGo(*lease_->engine);
  }

private:
  void letGo(Engine& engine) {
    engine.doorway().inbox()->setWaker({});
    engine.attachments.find<DriverHandle>()->actor = nullptr;
    lease_->engine = nullptr;
  }

  // Between stints the worker is free for other actors, and this one reads its mail.
  void runAStint(Engine& engine) {
    const RunEnd end = engine.advance(until_, until_, {.events = detail::Stint::brief});
    if (engine.takeInterrupt()) {
      running_ = false;
      answer(goal_, engine);
    } else if (end == RunEnd::interrupted || (end == RunEnd::completed && !until_.isFinite() &&
                                              engine.doorway().inbox()->hasInput())) {
      resumeRunning();
    } else if (end == RunEnd::finished || until_.isFinite()) {
      dropGoal(engine);
    }
  }

  void dropGoal(Engine& engine) {
    running_ = false;
    until_ = Time::infinity();
    answer(goal_, engine);
  }

  void dropGoalIfPast(Engine& engine) {
    if (engine.isFinished() || until_ < engine.scheduler().now()) dropGoal(engine);
  }

  void resumeRunning() {
    running_ = true;
    if (!std::exchange(goingOn_, true)) send(this, GoOnAtom::value, true);
  }

  void serve(const std::function<void(Engine&)>& work) {
    auto promise = make_response_promise();
    attempt(promise, [&](Engine& engine) {
      work(engine);
      answer(promise, engine);
    });
  }

  void attempt(caf::response_promise& promise, const std::function<void(Engine&)>& work) {
    const std::lock_guard lock{lease_->mutex};
    try {
      if (lease_->engine == nullptr) throw Error{"the simulation has been destroyed"};
      work(*lease_->engine);
    } catch (const std::exception& failure) {
      running_ = false;
      const auto code =
          lease_->engine != nullptr ? caf::sec::runtime_error : caf::sec::request_receiver_down;
      auto error = caf::make_error(code, std::string{failure.what()});
      if (promise.pending() && promise.source()) {
        std::exchange(promise, {}).deliver(std::move(error));
      } else if (lease_->engine != nullptr) {
        lease_->engine->root().logger().error("{}", failure.what());
      }
    }
  }

  void answer(caf::response_promise& promise, Engine& engine) const {
    auto taken = std::exchange(promise, {});
    if (!taken.pending() || taken.async()) return;
    taken.deliver(drive::Status{engine.scheduler().now(), engine.eventCount(), running_,
                                engine.isFinished()});
  }

  std::shared_ptr<Lease> lease_;
  caf::response_promise goal_;
  Time until_ = Time::infinity();
  bool running_ = false;
  bool goingOn_ = false;  // it has sent itself a message for the next stint
};

}  // namespace

caf::actor schedulerOf(Simulation& simulation) {
  Engine& engine = Engine::of(simulation);
  if (!engine.isHosted()) {
    throw Error{
        "only a simulation inside an actor system can be driven by messages; make it as "
        "Simulation{options, system}"};
  }
  caf::actor& driver = engine.attachments.get<DriverHandle>().actor;
  if (driver) return driver;

  const auto lease = std::make_shared<Lease>();
  lease->engine = &engine;
  const caf::actor made = engine.actorSystem().spawn<Driver, caf::hidden>(lease);
  engine.beforeClosing([lease, made] {
    caf::anon_send_exit(made, caf::exit_reason::user_shutdown);
    const std::lock_guard lock{lease->mutex};
    lease->engine = nullptr;
  });
  engine.doorway().inbox()->setWaker([made] { caf::anon_send(made, GoOnAtom::value, false); });
  return driver = made;
}

}  // namespace skerry
