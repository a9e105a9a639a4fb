#include <fmt/core.h>

#include <skerry/statecharts/pseudostates.hpp>

namespace skerry::charts {

Pseudostate::Pseudostate(Region region, const Name& name, Kind kind)
    : AgentPart{&region.getAgent(), name}, Vertex{region, kind} {
  checkPlace();
}

Initial::Initial(Region region, const Name& name, Vertex& target, CompactFunction<void()> action)
    : Pseudostate{region, name, Kind::initial}, target_{&target}, action_{std::move(action)} {
  checkLeadsInside(target);
  Vertex*& start = region.start();
  if (start != nullptr && start->kind_ == Kind::initial) {
    refuse(fmt::format("{} is the Initial here already; keep one of them", start->vertexPath()));
  }
  const bool isHistory = target.kind_ == Kind::shallowHistory || target.kind_ == Kind::deepHistory;
  if (isHistory && target.parent() == parent()) {
    // On the first visit, it would lead back here.
    Vertex*& fallback = static_cast<History&>(target).fallback_;
    if (fallback == nullptr) fallback = start;
  }
  start = this;
}

History::History(State& state, const Name& name, Vertex* fallback, Kind kind)
    : Pseudostate{state, name, kind}, fallback_{fallback} {
  if (fallback != nullptr) checkLeadsInside(*fallback);
}

}  // namespace skerry::charts
