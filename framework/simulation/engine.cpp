// The life of a model: constructing, starting and destroying it.

#include "engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <skerry/detail/failure.hpp>
#include <skerry/detail/log_settings.hpp>
#include <skerry/detail/parameter_settings.hpp>
#include <skerry/error.hpp>

namespace skerry::detail {
namespace {

Options checked(Options options) {
  if (options.threads < 1 || options.threads > Options::mostThreads) {
    throw OptionError{fmt::format("threads is {}, and must be from 1 to {}", options.threads,
                                  Options::mostThreads)};
  }
  if (options.lookahead < Time{}) {
    throw OptionError{fmt::format("the lookahead {} is negative", options.lookahead)};
  }
  return options;
}

}  // namespace

Engine::Engine(const Options& options, caf::actor_system* application)
    : ModelContext{Calendar{options.start, options.zone},
                   combineHash(mixBits(options.seed), options.replication), options.ties,
                   options.limits},
      options_{checked(options)},
      application_{application},
      actors_{*this, static_cast<std::size_t>(options.threads), application} {
  main_->setHome(island_);
  islands.addressLookahead = options.lookahead;
  attachments.get<LogSettings>(options.logLevel, options.logSink);
  for (const auto& [path, value] : options.parameters) {
    attachments.get<ParameterSettings>().add(path, value.text());
  }
  layout_.islands.push_back({&island_, &root_});
}

Engine::~Engine() {
  for (const auto& call : beforeClosing_) call();
  doorway_.inbox()->setWaker({});
  doorway_.inbox()->close();
  try {
    announce({Call::Kind::quit});
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the run has reported the loss
  }
  forEachScheduler([](Scheduler& closing) { closing.beginClosing(); });
  for (const auto& island : layout_.islands) {
    try {
      if (island.state->built) island.state->scheduler->lifecycle().stop(*island.agent);
    } catch (const std::exception& failure) {
      island.agent->logger().error("while the simulation was destroyed: {}", failure.what());
    }
  }
  // Messages go first, since they may hold on to something of an agent's.
  const auto empty = [](Scheduler& closing) {
    closing.lifecycle().forgetAll();
    closing.discardAll();
  };
  forEachScheduler(empty);
  while (!agents_.empty()) {
    const auto last = std::move(agents_.back());
    agents_.pop_back();
  }
  forEachScheduler(empty);
}

Agent& Engine::adopt(const std::string& name,
                     const std::function<std::unique_ptr<Agent>(Agent*)>& construct) {
  const Scheduler::Construction construction{*main_};
  try {
    auto agent = construct(&root_);
    return *agents_.emplace_back(std::move(agent));
  } catch (...) {
    const auto holdsIslands = [](const auto& agent) { return ModelTree::holdsIslands(*agent); };
    if (std::ranges::none_of(agents_, holdsIslands)) ModelTree::forgetIslandsIn(root_);
    rethrowAsError(name, main_->now());
  }
}

void Engine::refuseFromInside() const {
  if (isInModelCode()) {
    ModelTree::refuse(root_, "its own code cannot start or run it; schedule an event instead");
  }
}

void Engine::refuseDuringRun(std::string_view what) const {
  if (areIslandsRunning() || isInModelCode()) {
    throw Error{fmt::format("the model's own code cannot {}; do it between run calls", what)};
  }
}

void Engine::refuseIfIslandsAreLost() const {
  const auto* registry = layout_.islands.size() > 1 ? attachments.find<IslandRegistry>() : nullptr;
  if (registry != nullptr && registry->lostGroup) {
    throw Error{*registry->lostGroup, main_->now(),
                "it has been destroyed, and a model cannot be run or read without its islands; "
                "make it a member of an agent"};
  }
}

void Engine::addObserver(Observer& observer) {
  refuseDuringRun("begin to watch it");
  observers.push_back(&observer);
  forEachScheduler([](Scheduler& each) { each.noteObservers(); });
}

void Engine::removeObserver(Observer& observer) {
  std::erase(observers, &observer);
  forEachScheduler([](Scheduler& each) { each.noteObservers(); });
}

void Engine::build() {
  if (!built_) {
    built_ = true;
    if (ModelTree::holdsIslands(root_) || ranks_.size() > 1) {
      announce({Call::Kind::build});
      buildFailure_ = layOut(layout_, root_, actors_, ranks_, std::move(buildFailure_));
      if (!buildFailure_ && ModelTree::holdsIslands(root_))
        conductor_.emplace(actors_, layout_, ranks_);
    }
    islands.sealed = true;
  }
  if (buildFailure_) buildFailure_->raise();
}

void Engine::startOnce() {
  build();
  announce({Call::Kind::start});
  checkSettings();
  // An island's constructor runs in one process, and all must refuse its finish() or none.
  if (conductor_ && std::ranges::count(ranks_.share(finished_), true) != 0) finish(root_);
  started_ = true;
  forEachScheduler([](Scheduler& each) { each.calls().forgetRoutes(); });
  main_->declarations().makePermanent();
  if (conductor_) return conductor_->start();
  if (ranks_.mine() == 0) main_->lifecycle().startLater(root_);
}

void Engine::start() {
  refuseFromInside();
  refuseIfIslandsAreLost();
  if (!started_) startOnce();
  if (conductor_ && conductor_->failure()) conductor_->failure()->raise();
  if (main_->lifecycle().hasUnstarted() && (!isFinished() || !ModelTree::hasBegun(root_)))
    actors_.perform(&Scheduler::startAdded);
}

void Engine::finish(AgentBase& caller) {
  if (!conductor_) {
    finished_ = true;
    if (!ModelTree::holdsIslands(root_)) main_->setQuota(0, 0);
  } else if (layout_.lookahead.isFinite()) {
    conductor_->finishAt(ModelTree::schedulerOf(caller), caller.now());
  } else {
    ModelTree::refuse(caller,
                      "finish() ends a model with islands one lookahead later, and this one has "
                      "none; set Options::lookahead (--lookahead)");
  }
}

}  // namespace skerry::detail
