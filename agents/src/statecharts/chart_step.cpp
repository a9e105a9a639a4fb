#include "chart_step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace skerry::charts {

// User code is skipped from the moment that the agent is removed.
template <class Work>
void ChartStep::attempt(Work work) {
  try {
    if (!chart_->isRemoved()) work();
  } catch (...) {
    if (!failure_) failure_ = std::current_exception();
  }
}

template <class Work>
void ChartStep::complete(Work first) {
  attempt([&] {
    first();
    while (!chart_->isRemoved() && tryImmediate()) {
    }
  });
  if (failure_) std::rethrow_exception(failure_);
}

template <class Test>
Transition* ChartStep::findInnermost(Test test) const {
  for (const State* state = chart_->current_; state != nullptr; state = state->parent_) {
    for (Transition* each = state->firstTransition_; each != nullptr; each = each->next_) {
      if (test(*each)) return each;
    }
  }
  return nullptr;
}

void ChartStep::start() {
  complete([&] { arriveAt(chart_->start_); });
}

void ChartStep::fire(Transition& transition) {
  complete([&] { tryToTake(firstAmongEquals(transition)); });
}

// Conditions that have turned true together go in the order of immediate transitions, whatever the
// tie rule. Those that are passed over are tested again in the same step.
Transition& ChartStep::firstAmongEquals(Transition& due) const {
  if (!due.isConditional()) return due;
  return *findInnermost([&due](const Transition& each) {
    return &each == &due ||
           (each.isConditional() && each.isActive() && each.priority() == due.priority());
  });
}

void ChartStep::handle(Any& message) {
  Transition* taker = nullptr;
  attempt([&] { taker = findInnermost([&](Transition& each) { return each.takes(message); }); });
  if (taker == nullptr) chart_->countDrop(DropCause::unhandled);
  complete([&] {
    if (taker != nullptr) take(*taker, &message);
  });
}

// Returns whether there may be more to do.
bool ChartStep::tryImmediate() {
  return findInnermost([this](Transition& each) {
           if (!each.isImmediate()) return false;
           if (tryToTake(each)) return true;
           // An internal one may be ready again, if its next timeout is zero too.
           if (each.ready_) countHopFrom(*each.ends_.source);
           return each.ready_;
         }) != nullptr;
}

bool ChartStep::tryToTake(Transition& transition) {
  transition.ready_ = false;
  bool enabled = false;
  attempt([&] { enabled = transition.isEnabled(); });
  if (enabled) take(transition, nullptr);
  if (!enabled || transition.ends_.target == nullptr) attempt([&] { transition.waitAgain(); });
  return enabled;
}

void ChartStep::take(Transition& transition, Any* message) {
  transition.spent_ = true;
  arriveAt(cross(transition, message));
}

// Leaves the states that the transition leaves, runs its action, and returns its target.
Vertex* ChartStep::cross(Transition& transition, Any* message) {
  const auto [source, target] = transition.ends_;
  countHopFrom(*source);
  if (target != nullptr) {
    while (chart_->current_ != source->parent_) leave(*chart_->current_);
    const State* kept = target->parent_;
    while (kept != nullptr && !kept->active_) kept = kept->parent_;
    while (chart_->current_ != kept) leave(*chart_->current_);
  }
  if (transition.action_) attempt([&] { transition.action_(message); });
  return target;
}

// All active states enclose `vertex`.
void ChartStep::arriveAt(Vertex* vertex) {
  while (vertex != nullptr) {
    enterDownTo(vertex->parent_);
    if (chart_->isRemoved()) return;
    vertex = passThrough(*vertex);
  }
}

// Returns where the chart goes next; null if it has reached an innermost state.
Vertex* ChartStep::passThrough(Vertex& vertex) {
  using Kind = Vertex::Kind;
  if (vertex.kind_ == Kind::state || vertex.kind_ == Kind::final) {
    auto& state = static_cast<State&>(vertex);
    enter(state);
    return state.start_;
  }
  if (vertex.kind_ == Kind::branch) return cross(wayOutOf(vertex), nullptr);
  countHopFrom(vertex);
  if (vertex.kind_ != Kind::initial) return recall(static_cast<History&>(vertex));
  auto& initial = static_cast<Initial&>(vertex);
  if (initial.action_) attempt([&] { initial.action_(); });
  return initial.target_;
}

Vertex* ChartStep::recall(const History& history) {
  State* state = history.parent_->remembered_;
  if (state == nullptr) {
    return history.fallback_ != nullptr ? history.fallback_ : history.parent_->start_;
  }
  while (history.kind_ == Vertex::Kind::shallowHistory && state->parent_ != history.parent_) {
    state = state->parent_;
  }
  return state;
}

Transition& ChartStep::wayOutOf(const Vertex& branch) {
  Transition* otherwise = nullptr;
  for (Transition* each = branch.firstTransition_; each != nullptr; each = each->next_) {
    if (!each->guard_) {
      otherwise = each;
    } else if (each->guard_()) {
      return *each;
    }
  }
  if (otherwise != nullptr) return *otherwise;

  std::vector<std::string> targets;
  for (const Transition* each = branch.firstTransition_; each != nullptr; each = each->next_) {
    targets.push_back(each->ends_.target->vertexPath());
  }
  branch.refuseVertex(fmt::format(
      "the branch has no way out: {}; give it a transition with Otherwise{{}}",
      targets.empty()
          ? "no transition leaves it"
          : fmt::format("no guard holds on the way to {}", fmt::join(targets, " or "))));
}

void ChartStep::enterDownTo(State* state) {
  if (state == chart_->current_) return;
  enterDownTo(state->parent_);
  enter(*state);
}

void ChartStep::enter(State& state) {
  const bool isFinal = state.kind_ == Vertex::Kind::final;
  State* parent = state.parent_;
  chart_->lastEntered_ = isFinal ? parent : &state;
  chart_->current_ = &state;
  state.active_ = true;
  state.spent_ = state.spent_ - state.now();
  if (state.actions_.entry) attempt([&] { state.actions_.entry(); });
  for (Transition* each = state.firstTransition_; each != nullptr; each = each->next_) {
    attempt([&] { each->arm(); });
  }
  if (!isFinal || parent == nullptr) return;
  for (Transition* each = parent->firstTransition_; each != nullptr; each = each->next_) {
    each->noteCompletion();
  }
}

void ChartStep::leave(State& state) {
  for (Transition* each = state.firstTransition_; each != nullptr; each = each->next_) {
    each->disarm();
  }
  if (state.actions_.exit) attempt([&] { state.actions_.exit(); });
  state.spent_ = state.timeSpent();
  state.active_ = false;
  State* parent = chart_->current_ = state.parent_;
  if (parent != nullptr)
    parent->remembered_ = chart_->lastEntered_ != parent ? chart_->lastEntered_ : nullptr;
}

// Coming to a state twice proves no cycle, since a guard may count the rounds.
void ChartStep::countHopFrom(const Vertex& vertex) {
  constexpr std::uint32_t mostHops = 100'000;
  if (++hops_ <= mostHops) return;
  const auto first = std::ranges::find(lastHops_, &vertex);
  if (first == lastHops_.end()) return lastHops_.push_back(&vertex);
  std::string cycle;
  for (auto hop = first; hop != lastHops_.end(); ++hop) cycle += (*hop)->vertexPath() + " -> ";
  chart_->refuse(
      fmt::format("more than {} transitions in a row took no time, in the cycle {}{}; give one of "
                  "them a delay or a guard",
                  mostHops, cycle, vertex.vertexPath()));
}

}  // namespace skerry::charts
