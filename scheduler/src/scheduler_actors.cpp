#include "scheduler_actors.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/execution_unit.hpp>
#include <caf/logger.hpp>
#include <condition_variable>
#include <mutex>
#include <optional>

namespace skerry::detail {
namespace {

struct Order {
  const SchedulerActors::Job* job;
};

}  // namespace
}  // namespace skerry::detail

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(skerry::detail::Order)

namespace skerry::detail {
namespace {

class Actor final : public caf::event_based_actor {
public:
  Actor(caf::actor_config& config, ModelContext* model, std::size_t index)
      : event_based_actor{config}, scheduler{std::in_place, *model}, index_{index} {}

  [[nodiscard]] const char* name() const override { return "skerry.scheduler"; }

  caf::behavior make_behavior() override {
    return {[this](Order order) { (*order.job)(index_); }};
  }

  std::optional<Scheduler> scheduler;

private:
  std::size_t index_;
};

std::optional<Scheduler>& schedulerIn(const caf::actor& actor) {
  return static_cast<Actor*>(caf::actor_cast<caf::abstract_actor*>(actor))->scheduler;
}

// A message puts an idle actor on the execution unit that its sender names, instead of the pool.
class CallersThread final : public caf::execution_unit {
public:
  void join(caf::actor_system& system) { system_ = &system; }

  void exec_later(caf::resumable* actor) override {
    const std::lock_guard lock{mutex_};
    ready_.push_back(actor);
    woken_.notify_one();
  }

  void release() {
    const std::lock_guard lock{mutex_};
    released_ = true;
    woken_.notify_one();
  }

  void work() {
    while (takeReady()) {
      for (caf::resumable* actor : running_) {
        actor->resume(this, std::numeric_limits<std::size_t>::max());
        intrusive_ptr_release(actor);
      }
      running_.clear();
    }
  }

private:
  bool takeReady() {
    std::unique_lock lock{mutex_};
    woken_.wait(lock, [this] { return released_ || !ready_.empty(); });
    running_.swap(ready_);
    return !running_.empty() || !std::exchange(released_, false);
  }

  std::mutex mutex_;
  std::condition_variable woken_;
  std::vector<caf::resumable*> ready_;
  std::vector<caf::resumable*> running_;
  bool released_ = false;
};

struct Configuration : caf::actor_system_config {
  explicit Configuration(std::size_t poolThreads) {
    // "testing" starts no thread. With "stealing", an actor could wait behind a busy worker while
    // the idle ones sleep between their polls.
    set("scheduler.policy", poolThreads == 0 ? caf::atom("testing") : caf::atom("sharing"));
    if (poolThreads != 0) set("scheduler.max-threads", poolThreads);
  }
};

}  // namespace

struct SchedulerActors::Host {
  Host(std::size_t poolThreads, caf::actor_system* application)
      : system{application != nullptr && poolThreads == 0
                   ? application
                   : &ownSystem.emplace(config.emplace(poolThreads))} {}

  template <class Message>
  void send(std::size_t actor, bool onCallersThread, Message message) {
    actors[actor]->eq_impl(caf::make_message_id(), nullptr, onCallersThread ? &thread : nullptr,
                           std::move(message));
  }

  std::optional<Configuration> config;
  CallersThread thread;  // outlives the pool, whose last job may still be waking it
  std::optional<caf::actor_system> ownSystem;
  caf::actor_system* system;
  std::vector<caf::actor> actors;
};

SchedulerActors::SchedulerActors(ModelContext& model, std::size_t threads,
                                 caf::actor_system* application)
    : model_{&model}, threads_{threads}, host_{std::make_unique<Host>(threads - 1, application)} {
  host_->thread.join(*host_->system);
  growTo(1);
}

SchedulerActors::~SchedulerActors() {
  // What these hold may have come from the pool of any scheduler.
  for (Scheduler* scheduler : schedulers_) scheduler->attachments().clear();
  // An actor itself goes with its last reference, which a thread of the pool may still hold.
  for (const caf::actor& actor : host_->actors) schedulerIn(actor).reset();
  for (std::size_t actor = 0; actor < size(); ++actor) {
    host_->send(actor, true, caf::exit_msg{{}, caf::exit_reason::user_shutdown});
  }
  release();
  lendThread();
}

void SchedulerActors::growTo(std::size_t count) {
  while (size() < count) {
    const auto& actor = host_->actors.emplace_back(
        host_->system->spawn<Actor, caf::lazy_init + caf::hidden>(model_, size()));
    schedulers_.push_back(&*schedulerIn(actor));
  }
  // A spawn leaves CAF's logger in a thread-local, which at exit is destroyed before a static
  // simulation is. The system's destructor would then release the logger a second time.
  if (host_->ownSystem) caf::logger::set_current_actor_system(nullptr);
}

caf::actor_system& SchedulerActors::system() const { return *host_->system; }

void SchedulerActors::post(std::size_t actor, const Job& job) {
  host_->send(actor, actor % threads_ == 0, Order{&job});
}

void SchedulerActors::lendThread() { host_->thread.work(); }

void SchedulerActors::release() { host_->thread.release(); }

void SchedulerActors::perform(const std::function<void(Scheduler&)>& work) {
  struct {
    const std::function<void(Scheduler&)>* work;
    std::exception_ptr failure;
  } call{&work, nullptr};
  const Job job = [this, &call](std::size_t actor) {
    try {
      (*call.work)((*this)[actor]);
    } catch (...) {
      call.failure = std::current_exception();
    }
    release();
  };
  post(0, job);
  lendThread();
  if (call.failure) std::rethrow_exception(call.failure);
}

}  // namespace skerry::detail
