#pragma once

#include "simulation/engine.hpp"

namespace skerry::detail {

/// Observes an engine while it lives, with a `Notes` for each scheduler actor, so that it needs no
/// lock. An engine may have one for each type of `Notes`.
template <class Notes>
class Watcher : public Observer {
public:
  explicit Watcher(Engine& observed, Interest interest = Interest::everyHop)
      : Observer{interest}, engine_{&observed} {
    observed.addObserver(*this);
  }
  ~Watcher() override {
    engine_->removeObserver(*this);
    forEachNotes([](Notes& notes) { notes = Notes{}; });
  }

protected:
  [[nodiscard]] Engine& engine() const { return *engine_; }

  static Notes& notesOf(const IslandState& island) {
    return island.scheduler->attachments().get<Notes>();
  }

  /// While no scheduler actor is at work.
  template <class Visit>
  void forEachNotes(Visit visit) const {
    const SchedulerActors& actors = engine_->actors();
    for (std::size_t actor = 0; actor < actors.size(); ++actor) {
      if (auto* notes = actors[actor].attachments().find<Notes>()) visit(*notes);
    }
  }

private:
  Engine* engine_;
};

}  // namespace skerry::detail
