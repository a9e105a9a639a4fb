#pragma once

#include <atomic>
#include <bit>
#include <exception>
#include <functional>
#include <skerry/detail/call_chain.hpp>
#include <skerry/detail/declarations.hpp>
#include <skerry/detail/event_queue.hpp>
#include <skerry/detail/lifecycle.hpp>
#include <skerry/detail/model_context.hpp>
#include <skerry/detail/pool.hpp>
#include <string>
#include <vector>

namespace skerry::detail {

struct Reading;

/// The clock and the event queue of some islands: the state of one scheduler actor. One thread at a
/// time may use it.
class Scheduler {
public:
  explicit Scheduler(ModelContext& model);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() = default;

  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] std::uint64_t eventCount() const { return mostEvents_ + pastQuota_; }
  [[nodiscard]] ModelContext& model() const { return *model_; }
  Pool& pool() { return pool_; }
  Declarations& declarations() { return declarations_; }
  Lifecycle& lifecycle() { return lifecycle_; }
  CallChain& calls() { return calls_; }
  Attachments& attachments() { return attachments_; }

  /// The island that most messages to listed ports are for. Knowing it beforehand lets the
  /// processor look into its directory while it still fetches the message.
  [[nodiscard]] IslandState* home() const { return home_; }
  void setHome(IslandState& island) { home_ = &island; }

  /// The one that is running on this thread, if any. It serves as a guess in the same way.
  static Scheduler* innermost() { return onThisThread; }

  /// Its actor's number, counted through all processes.
  [[nodiscard]] std::uint32_t number() const { return number_; }
  void setNumber(std::uint32_t number) { number_ = number; }

  // Scheduling

  /// The next number in the island's order of scheduling, for something due `at` that time. Its
  /// lowest bit marks what an instant schedules for itself.
  std::uint64_t nextSequence(IslandState& island, Time at) const {
    return nextSequence(island, at == instant_);
  }
  static std::uint64_t nextSequence(IslandState& island, bool isForThisInstant) {
    return (island.schedulings += 2) | (isForThisInstant ? 1U : 0U);
  }

  /// That of the message which `island` sends next.
  static Ticket nextTicket(const IslandState& island) {
    return {island.rank, island.schedulings + 2};
  }

  /// `at` is finite, and not before now.
  void push(Time at, Occurrence* occurrence) { queue_.push({at.nanoseconds(), occurrence}); }
  /// The same for one that has just got its `nextSequence`; see `EventQueue::pushNewest`.
  void pushNewest(Time at, Occurrence* occurrence) {
    queue_.pushNewest({at.nanoseconds(), occurrence});
  }

  void expectAnyOrder() { queue_.expectAnyOrder(); }

  /// A queued occurrence now stands as cancelled.
  void noteCancelled() {
    if (++cancelled_ > 32 + (queue_.size() / 2)) discardCancelled();
  }
  /// A cancelled occurrence has reached its time.
  void noteCancelledGone() { --cancelled_; }

  /// An occurrence that is due calls this first; `target` is null if it is gone.
  void beginEvent(Time time, const Occurrence& occurrence, const ModelElement* target) {
    countEvent(time, occurrence, target);
    if (isNoteworthy(occurrence)) [[unlikely]] {
      noteEvent(occurrence, target);
    }
  }
  /// Unless this holds, `countEvent` is all that `beginEvent` does.
  [[nodiscard]] bool isNoteworthy(const Occurrence& occurrence) const {
    return (occurrence.sequence & noteworthy_) != 0;
  }
  void countEvent(Time time, const Occurrence& occurrence, const ModelElement* target) {
    now_ = instant_ = time;
    if (++pastQuota_ == 0) [[unlikely]] {
      alert();
    }
    std::uint64_t& print = occurrence.island->fingerprint;
    print = (std::rotl(print, 23) ^ static_cast<std::uint64_t>(time.nanoseconds())) *
                0x9E3779B97F4A7C15ULL +
            (target != nullptr ? target->identity_ : 0U) + 1;
  }

  /// Counts a step that did not advance time, and throws when there have been too many.
  void countSpin(const ModelElement& element);

  // Observing

  [[nodiscard]] bool isObserved() const { return noteworthy_ != 1; }
  /// The observer, if there is just one and it only counts.
  [[nodiscard]] Observer* counter() const { return counter_; }
  template <class Call, class... Args>
  void tell(Call call, const Args&... args) const {
    for (Observer* observer : model_->observers) (observer->*call)(args...);
  }
  /// The model's observers have changed, between run calls.
  void noteObservers();

  // Running

  /// Runs the events up to and including `last`. Returns false if it was halted before that.
  bool advance(Time last);
  /// Runs the next event, if there is one.
  bool step();
  /// Starts whatever waits for that, and runs no event.
  void startAdded();
  /// The same, and frees what waits for that.
  void settle();
  /// The time of the next event, or infinity.
  Time nextTime();
  /// The rank of the island whose event that is; call it just after `nextTime`.
  std::uint32_t nextRank();
  /// After a call has thrown: stops for good the island whose code threw, and returns its rank.
  std::uint32_t stopFailedIsland();
  /// No event may be due before `time`.
  void moveClockTo(Time time) { now_ = time; }

  /// Makes `advance` return after the current event. Any thread, or a signal handler, may call it.
  void halt() noexcept {
    halted_ = true;
    gate_ = shut;
  }
  /// Makes `advance` see what is to be done, after the current event.
  void alert() { gate_.store(shut, std::memory_order_relaxed); }

  /// `advance` heeds no halt until it has counted `least` events, and halts by itself at `most`.
  void setQuota(std::uint64_t least, std::uint64_t most);

  /// Whether a halt was waiting, which it then no longer is.
  bool takeHalt() noexcept {
    return halted_.load(std::memory_order_relaxed) && halted_.exchange(false);
  }

  /// Runs user code between events, as if it were one: it starts the model first.
  void runFromOutside(const ModelElement& element, const std::function<void()>& work);
  [[nodiscard]] bool isRunning() const { return running_; }

  /// Runs user code on behalf of `element`, which the error will name if it throws.
  template <class Work>
  [[gnu::always_inline]] decltype(auto) runAs(const ModelElement& element, const Work& work) {
    try {
      return work();
    } catch (...) {
      rethrowFrom(element);
    }
  }

  /// For a `catch` block around such code.
  [[noreturn]] void rethrowFrom(const ModelElement& element);
  /// The same for an element of `island` that failed to construct.
  [[noreturn]] void rethrowFrom(const std::string& path, IslandState& island);

  /// Marks the time in which an agent's constructor runs.
  class Construction {
  public:
    explicit Construction(Scheduler& scheduler)
        : scheduler_{&scheduler},
          floor_{std::exchange(scheduler.calls_.quickFloor, CallChain::closed)} {
      ++scheduler.constructions_;
    }
    Construction(const Construction&) = delete;
    Construction& operator=(const Construction&) = delete;
    ~Construction() {
      --scheduler_->constructions_;
      scheduler_->calls_.quickFloor = floor_;
    }

  private:
    Scheduler* scheduler_;
    std::uintptr_t floor_;
  };
  [[nodiscard]] bool isConstructing() const { return constructions_ != 0; }

  /// How many agents have been constructed here, which is our guess at an island's load.
  [[nodiscard]] std::uint64_t agentCount() const { return agents_; }
  void countAgent() { ++agents_; }

  // Closing

  /// From here on, the simulation is being destroyed.
  void beginClosing() noexcept;
  [[nodiscard]] bool isClosing() const { return closing_; }
  /// Frees every pending occurrence.
  void discardAll() noexcept;

  // Noticing what conditions and rates read; see `ReadSet`

  Reading* reading = nullptr;  ///< the one that is under way
  std::uint64_t readings = 0;  ///< how many have read a `ChangeSource`

private:
  static constexpr std::int64_t shut = -1;

  template <class Work>
  auto run(Work work);

  void discardCancelled();
  void noteEvent(const Occurrence& occurrence, const ModelElement* target);
  void noteSpin(IslandState& island, const ModelElement& element);
  void checkSpin();
  bool attend();

  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local Scheduler* onThisThread =
      nullptr;

  Time now_;
  Time instant_ = Time::fromNanoseconds(-1);  // of the last event
  std::uint64_t mostEvents_ = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t pastQuota_ = -mostEvents_;  // so that counting an event also tests for the quota
  std::atomic<std::int64_t> gate_ = shut;   // events up to this time run with no other test
  std::uint64_t noteworthy_ = 1;  // bits of a sequence number: all of them, if it is observed
  std::size_t cancelled_ = 0;
  std::atomic<bool> halted_ = false;
  bool running_ = false;
  bool rethrowing_ = false;
  bool closing_ = false;
  std::uint32_t constructions_ = 0;
  CallChain calls_;
  IslandState* home_ = nullptr;
  ModelContext* model_;
  Observer* counter_ = nullptr;
  std::uint64_t agents_ = 0;
  std::uint64_t leastEvents_ = 0;
  std::uint32_t number_ = 0;
  bool skipping_ = false;  // the events of failed islands

  /// The events that one instant has scheduled for itself in one island. An island's events of one
  /// instant are consecutive in the queue, so one count serves all islands.
  struct Spin {
    Time time;
    IslandState* island = nullptr;
    std::uint64_t count = 0;
    std::vector<std::string> lastPaths;
  } spin_;

  /// Who threw the exception that is unwinding through user code, which may yet catch it.
  struct Blame {
    std::exception_ptr exception;
    std::string path;
    IslandState* island = nullptr;
  } blame_;

  Pool pool_;
  Attachments attachments_;
  Declarations declarations_;
  Lifecycle lifecycle_{*this};
  EventQueue queue_;
};

}  // namespace skerry::detail
