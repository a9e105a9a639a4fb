#pragma once

#include <skerry/detail/parameter_catalog.hpp>
#include <skerry/simulation.hpp>

#include "doorway.hpp"
#include "islands/conductor.hpp"
#include "scheduler_actors.hpp"

namespace skerry::detail {

/// How much one call of `Engine::advance` does, for a driver that has other things to attend to.
struct Stint {
  static constexpr std::uint64_t endless = std::uint64_t{1} << 62U;
  /// Some tens of microseconds of cheap events.
  static constexpr std::uint64_t brief = 2000;

  /// Whether input from outside may enter.
  bool admits = true;
  /// After about this many it returns as if interrupted. If there is a limit, a real interrupt is
  /// left for `takeInterrupt`.
  std::uint64_t events = endless;
};

/// What a `Simulation` is made of: the model, and the scheduler actors that drive it.
///
/// With several processes, each has an engine. A call on the first is announced to the others,
/// which make the same call from `serve`.
class Engine final : public ModelContext {
public:
  Engine(const Options& options, caf::actor_system* application);
  ~Engine();

  static Engine& of(Simulation& simulation) { return *simulation.engine_; }

  static Engine& of(const ModelElement& element) {
    return static_cast<Engine&>(ModelTree::schedulerOf(ModelTree::agentOf(element)).model());
  }

  Agent& adopt(const std::string& name,
               const std::function<std::unique_ptr<Agent>(Agent*)>& construct);

  void start() override;
  void finish(AgentBase& caller) override;

  /// Runs the events up to `last`, and then moves the clock to `end` if that is finite.
  RunEnd advance(Time last, Time end, Stint stint = {});
  bool step();
  void interrupt() noexcept;
  bool takeInterrupt() {
    return interrupted_.load(std::memory_order_relaxed) && interrupted_.exchange(false);
  }
  /// Between run calls: when there is next something to do.
  Time nextTime();

  Doorway& doorway() { return doorway_; }
  /// Null unless it is in this process.
  IslandState* islandAt(IslandId id) { return id == IslandId{} ? &island_ : islands.stateOf(id); }
  /// Between run calls, an event has been queued on `scheduler`.
  void noteNewEvent(const Scheduler& scheduler);
  /// Whether it is inside the application's actor system.
  [[nodiscard]] bool isHosted() const { return application_ != nullptr; }
  [[nodiscard]] caf::actor_system& actorSystem() const {
    return isHosted() ? *application_ : actors_.system();
  }
  /// `call` is the first thing that the destructor does.
  void beforeClosing(std::function<void()> call) { beforeClosing_.push_back(std::move(call)); }

  [[nodiscard]] const Options& options() const { return options_; }
  /// That of the main island.
  [[nodiscard]] Scheduler& scheduler() const { return *main_; }
  /// The nameless parent of the top-level agents.
  Agent& root() { return root_; }
  [[nodiscard]] bool isFinished() const {
    return conductor_ ? conductor_->isFinished() : finished_;
  }
  /// Whether a run call is under way in a model with islands.
  [[nodiscard]] bool areIslandsRunning() const { return conductor_ && conductor_->isRunning(); }
  [[nodiscard]] std::uint64_t eventCount() const;
  std::uint64_t fingerprint();
  RunResults results();
  void resetStatistics();
  RunSpread spread();
  ParameterCatalog catalog();

  /// Those of this process: all once `build` has run, and before that only the main island.
  [[nodiscard]] const std::vector<IslandGroup::Built>& builtIslands() const {
    refuseIfIslandsAreLost();
    return layout_.islands;
  }
  /// Constructs and places the islands, unless that has been done.
  void build();
  /// The same for one who wants to look at all of the model: if it has none yet, it may get some.
  void buildIslandsIfAny() {
    if (ModelTree::holdsIslands(root_)) build();
  }
  [[nodiscard]] const SchedulerActors& actors() const { return actors_; }
  [[nodiscard]] const Ranks& ranks() const { return ranks_; }

  /// Between run calls. It must be removed before it, or the simulation, is destroyed.
  void addObserver(Observer& observer);
  void removeObserver(Observer& observer);
  /// Throws an `Error` that says `what` cannot be done while the model's code runs.
  void refuseDuringRun(std::string_view what) const;
  /// Throws an `Error` unless a run can still end at `time`.
  void refuseIfPast(Time time) const;
  /// Has each other process call the `watch` that it gave to `serve`.
  void callWatchers() const { announce({Call::Kind::watch}); }

  void join(Cluster& cluster);
  /// Makes the calls that the first process announces. `construct` makes the top-level agents.
  void serve(const std::function<void()>& construct, const std::function<void()>& watch);

private:
  struct Root final : Agent {
    explicit Root(IslandState& island) : Agent{island} {}
  };
  struct Call {
    enum class Kind : std::uint8_t {
      quit,
      build,
      start,
      advance,
      step,
      fingerprint,
      results,
      resetStatistics,
      spread,
      catalog,
      watch
    };

    Kind kind = Kind::quit;
    Time last;
    Time end;
    Quota quota;
  };

  void announce(const Call& call) const;
  void follow(const Call& call);
  void forEachScheduler(const auto& action) const {
    for (std::size_t actor = 0; actor < actors_.size(); ++actor) action(actors_[actor]);
  }
  [[nodiscard]] bool isInModelCode() const {
    return main_->isRunning() || main_->isConstructing() || main_->isClosing();
  }
  void refuseFromInside() const;
  void refuseSpreadFromInside() const;
  void refuseIfIslandsAreLost() const;

  void startOnce();
  RunEnd advanceOnce(Time last, Time end, Quota quota);
  bool stepOnce();
  void closeIfFinished();
  void checkSettings();
  std::vector<std::string> unusedSettings();
  ParameterCatalog collectCatalog();
  RunResults collectResults(std::uint64_t print);

  Options options_;
  caf::actor_system* application_;
  Ranks ranks_;
  Layout layout_;
  std::optional<Conductor> conductor_;  // if the model has islands, once they are built
  SchedulerActors actors_;
  Scheduler* main_ = &actors_[0];
  Doorway doorway_{*this};
  std::uint64_t nextAdmission_ = 0;  // as a count of events
  std::atomic<bool> interrupted_ = false;
  std::vector<std::function<void()>> beforeClosing_;
  IslandState island_{.scheduler = main_, .built = true};
  Root root_{island_};
  std::vector<std::unique_ptr<Agent>> agents_;
  std::optional<IslandFailure> buildFailure_;
  bool built_ = false;
  bool started_ = false;
  bool finished_ = false;  // with islands, only until they are built
};

}  // namespace skerry::detail
