// Random scripts of calls on events run on a simulation and on a naive model, which must agree.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <memory>
#include <optional>
#include <skerry/skerry.hpp>

namespace skerry::event_script_test {
namespace {

using Second = std::chrono::seconds;

enum class Kind { once, cyclic, manual, dynamic };
enum class Verb { restartAfter, restart, reset, suspend, resume, setPriority, fail };

struct Declared {
  Kind kind;
  int first;
  int period;  // or the timeout
};

struct Call {
  std::size_t event;
  Verb verb;
  int number;
};

using Calls = std::vector<Call>;

struct Piece {
  enum class Run { until, before, step } run;
  int span;
  Calls callsAfter;
};

struct Script {
  Script(std::uint64_t seed, int length) {
    RandomStream random{seed};
    // Few events meet each other often; many fill the queue.
    const bool many = random.bernoulli(0.25);
    const int longest = random.bernoulli(0.5) ? 3 : 30;
    events.resize(many ? 120 : random.uniformInt(1U, 5U));
    for (Declared& event : events) {
      event = {static_cast<Kind>(random.uniformInt(0, 3)), random.uniformInt(0, longest),
               random.uniformInt(1, longest)};
    }
    const auto someCalls = [&](int most, bool mayFail) {
      Calls calls(random.uniformInt(0, most));
      for (Call& call : calls) {
        call = {random.uniformInt(0U, events.size() - 1),
                static_cast<Verb>(random.discrete({6, 2, 1, 3, 4, 2, mayFail ? 0.5 : 0})),
                random.uniformInt(0, longest)};
      }
      return calls;
    };
    inConstructor = someCalls(6, false);
    for (int i = 0; i < 2 * length; ++i) inActions.push_back(someCalls(many ? 12 : 3, true));
    for (int i = 0; i < length / 3; ++i) {
      pieces.push_back({static_cast<Piece::Run>(random.uniformInt(0, 2)), random.uniformInt(0, 3),
                        someCalls(4, false)});
    }
  }

  std::vector<Declared> events;
  Calls inConstructor;
  std::vector<Calls> inActions;  // by the number of the firing, so that loops end
  std::vector<Piece> pieces;
};

// Plays a script and writes down what it sees. The two sides differ in how they keep events.
class Player {
public:
  explicit Player(const Script& played) : script{played} {}
  virtual ~Player() = default;

  std::vector<std::string> play() {
    for (const Piece& piece : script.pieces) {
      try {
        advance(piece.run, clock() + piece.span);
      } catch (const std::runtime_error&) {
        write("failed", 0);
      }
      write("paused", 0);
      make(piece.callsAfter);
    }
    return log_;
  }

protected:
  static constexpr int never = -1;

  void act(std::size_t event) {
    write("fired", event);
    if (firings_ < script.inActions.size()) make(script.inActions[firings_++]);
  }

  virtual int clock() const = 0;
  virtual int rest(std::size_t event) const = 0;
  virtual void apply(const Call& call) = 0;
  virtual void advance(Piece::Run run, int time) = 0;

  const Script& script;

private:
  void make(const Calls& calls) {
    for (const Call& call : calls) {
      if (call.verb == Verb::fail) throw std::runtime_error{"as scripted"};
      apply(call);
      write("called", call.event);
    }
  }

  void write(const char* what, std::size_t event) {
    log_.push_back(std::to_string(clock()) + "s " + what + ": the rest of " +
                   std::to_string(event) + " is " + std::to_string(rest(event)));
  }

  std::size_t firings_ = 0;
  std::vector<std::string> log_;
};

bool hasTimeout(const Declared& event) {
  return event.kind == Kind::cyclic || event.kind == Kind::manual;
}

class NaivePlayer final : public Player {
public:
  NaivePlayer(const Script& played, Ties ties)
      : Player{played}, ties_{ties}, states_(played.events.size()) {
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const Declared& event = script.events[i];
      if (event.kind == Kind::once || event.kind == Kind::cyclic) schedule(i, event.first);
      for (const Call& call : script.inConstructor) {
        if (call.event == i) apply(call);
      }
    }
  }

private:
  struct State {
    int due = never;
    int remembered = never;
    int priority = 0;
    int scheduling = 0;
    bool acting = false;
    bool overruled = false;  // by a reset or restart since it last fired
  };

  int clock() const override { return now_; }
  int rest(std::size_t event) const override {
    return states_[event].due == never ? never : states_[event].due - now_;
  }

  void schedule(std::size_t event, int delay) {
    State& state = states_[event];
    state.due = delay == never ? never : now_ + delay;
    state.remembered = never;
    state.scheduling = ++schedulings_;
    state.overruled = true;
  }

  void apply(const Call& call) override {
    State& state = states_[call.event];
    const Declared& event = script.events[call.event];
    if (call.verb == Verb::restartAfter) schedule(call.event, call.number);
    if (call.verb == Verb::restart && hasTimeout(event)) schedule(call.event, event.period);
    if (call.verb == Verb::reset) schedule(call.event, never);
    if (call.verb == Verb::setPriority) state.priority = (call.number % 3) - 1;
    if (call.verb == Verb::resume && state.remembered != never) {
      schedule(call.event, state.remembered);
    }
    if (call.verb != Verb::suspend) return;
    if (state.acting && event.kind != Kind::dynamic) {
      schedule(call.event, never);
    } else if (state.due != never) {
      state.remembered = std::exchange(state.due, never) - now_;
    }
  }

  bool isBefore(const State& a, const State& b) const {
    if (a.due != b.due) return a.due < b.due;
    if (a.priority != b.priority) return a.priority > b.priority;
    return (a.scheduling < b.scheduling) == (ties_ == Ties::fifo);
  }

  bool fireNextUpTo(int last) {
    State* next = nullptr;
    for (State& state : states_) {
      if (state.due != never && (next == nullptr || isBefore(state, *next))) next = &state;
    }
    if (next == nullptr || next->due > last) return false;

    const auto event = static_cast<std::size_t>(next - states_.data());
    now_ = std::exchange(next->due, never);
    next->acting = true;
    next->overruled = false;
    std::exception_ptr failure;
    try {
      act(event);
    } catch (const std::runtime_error&) {
      failure = std::current_exception();
    }
    next->acting = false;
    if (script.events[event].kind == Kind::cyclic && !next->overruled) {
      schedule(event, script.events[event].period);
    }
    if (failure) std::rethrow_exception(failure);
    return true;
  }

  void advance(Piece::Run run, int time) override {
    if (run == Piece::Run::step) {
      fireNextUpTo(INT_MAX);
      return;
    }
    while (fireNextUpTo(run == Piece::Run::until ? time : time - 1)) continue;
    now_ = time;
  }

  Ties ties_;
  std::vector<State> states_;
  int now_ = 0;
  int schedulings_ = 0;
};

// A dynamic event that keeps to one occurrence, so that it takes the same calls as a timeout.
struct SingleDynamic : DynamicEvent<>::Handle {
  SingleDynamic(Agent* owner, const Name& name, const std::function<void()>& action)
      : event{owner, name, action} {}

  void restart(Time delay) {
    reset();
    Handle::operator=(event.create(delay));
  }
  void setPriority(int priority) { event.setPriority(priority); }

  DynamicEvent<> event;
};

class SimulationPlayer final : public Player {
public:
  SimulationPlayer(const Script& played, Ties ties)
      : Player{played}, sim_{{.ties = ties}}, slots_(played.events.size()) {
    Agent* owner = &sim_.create<Agent>("a");
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const auto [kind, first, period] = script.events[i];
      const Name name = "e" + std::to_string(i);
      const std::function<void()> action = [this, i] { act(i); };
      auto& [timeout, dynamic] = slots_[i];
      if (kind == Kind::once) timeout.emplace(owner, name, Once{Second{first}}, action);
      if (kind == Kind::manual) timeout.emplace(owner, name, Manual{Second{period}}, action);
      if (kind == Kind::cyclic) {
        timeout.emplace(owner, name, Cyclic{Second{first}, Second{period}}, action);
      }
      if (kind == Kind::dynamic) dynamic.emplace(owner, name, action);
    }
    for (const Call& call : script.inConstructor) apply(call);
  }

private:
  struct Slot {
    std::optional<EventTimeout> timeout;
    std::optional<SingleDynamic> dynamic;
  };

  static int secondsOf(Time time) {
    return time.isFinite() ? static_cast<int>(time.in<Seconds>()) : never;
  }

  int clock() const override { return secondsOf(sim_.now()); }
  int rest(std::size_t event) const override {
    const auto& [timeout, dynamic] = slots_[event];
    return secondsOf(timeout ? timeout->getRest() : dynamic->getRest());
  }

  static void applyTo(auto& event, const Call& call) {
    if (call.verb == Verb::restartAfter) event.restart(Second{call.number});
    if (call.verb == Verb::reset) event.reset();
    if (call.verb == Verb::suspend) event.suspend();
    if (call.verb == Verb::resume) event.resume();
    if (call.verb == Verb::setPriority) event.setPriority((call.number % 3) - 1);
  }

  void apply(const Call& call) override {
    auto& [timeout, dynamic] = slots_[call.event];
    if (call.verb == Verb::restart && hasTimeout(script.events[call.event])) timeout->restart();
    timeout ? applyTo(*timeout, call) : applyTo(*dynamic, call);
  }

  void advance(Piece::Run run, int time) override {
    if (run == Piece::Run::until) sim_.runUntil(Second{time});
    if (run == Piece::Run::before) sim_.runBefore(Second{time});
    if (run == Piece::Run::step) sim_.step();
  }

  Simulation sim_;
  std::vector<Slot> slots_;
};

void compareWithTheNaiveModel(Ties ties) {
  const auto seed = *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
  const Script script{seed, *rc::gen::inRange(3, 120)};
  const auto expected = NaivePlayer{script, ties}.play();
  const auto actual = SimulationPlayer{script, ties}.play();
  const auto [right, seen] = std::ranges::mismatch(expected, actual);
  if (right != expected.end() && seen != actual.end()) RC_ASSERT(*seen == *right);
  RC_ASSERT(actual.size() == expected.size());
}

RC_GTEST_PROP(EventScript, RunsLikeTheNaiveModelUnderFifo, ()) {
  compareWithTheNaiveModel(Ties::fifo);
}

RC_GTEST_PROP(EventScript, RunsLikeTheNaiveModelUnderLifo, ()) {
  compareWithTheNaiveModel(Ties::lifo);
}

}  // namespace
}  // namespace skerry::event_script_test
