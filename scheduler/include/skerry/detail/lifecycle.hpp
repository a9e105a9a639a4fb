#pragma once

#include <cstddef>
#include <memory>
#include <skerry/detail/model_element.hpp>
#include <vector>

namespace skerry::detail {

/// Starts and removes the elements of one scheduler, and holds what must wait for the end of the
/// current event.
class Lifecycle {
public:
  explicit Lifecycle(Scheduler& scheduler) : scheduler_{&scheduler} {}

  /// Starts `element`, and all that it holds, after the current event.
  void startLater(ModelElement& element);
  /// Starts at once whatever `agent` is waiting to start with.
  void startNow(AgentBase& agent);

  /// Cuts `root` and all that it holds off from events and messages, then calls each `onDestroy`.
  void stop(AgentBase& root);

  /// Calls `elementSweep` after the current event, unless the element has been stopped by then.
  void sweepLater(ModelElement& element);
  /// Calls `elementTellReaders` after the current event, before anything is freed.
  void tellReadersLater(ModelElement& element);
  /// Keeps `object` until the current event is over.
  void retire(std::shared_ptr<void> object);

  /// For an element that is destroyed while it waits for one of the above.
  void forget(ModelElement& element) noexcept;
  void forgetAll() noexcept;

  [[nodiscard]] bool isSettled() const { return settled_; }
  /// Whether it is freeing things, in which case no message is under way.
  [[nodiscard]] bool isSweeping() const { return sweeping_; }
  /// Makes the scheduler look up after the current event.
  void unsettle();
  [[nodiscard]] bool hasUnstarted() const { return !added_.empty() || !steps_.empty(); }
  /// Starts all that was waiting to start.
  void startAdded();
  /// The same, and frees all that was waiting to be freed.
  void settle();

private:
  // An element knows how often it is listed, so that few have to be searched for when destroyed.
  using Errands = std::vector<ModelElement*>;
  static void enlist(Errands& list, ModelElement& element);
  static ModelElement* strike(ModelElement*& entry);

  void start(ModelElement& root);
  void plan(AgentBase& root);
  bool planStep(Errands& list, ModelElement& element);
  void takeSteps(std::size_t downTo);
  void tellReaders();

  Scheduler* scheduler_;
  bool settled_ = true;
  bool sweeping_ = false;
  Errands added_;
  Errands steps_;  // a stack; what an exception leaves here is done later
  Errands farewells_;
  Errands toSweep_;
  Errands changed_;
  std::vector<std::shared_ptr<void>> retired_;

  // Kept between calls for their memory.
  std::vector<ModelElement*> walk_;
  std::vector<ModelElement*> parts_;
  std::vector<ModelElement*> agents_;
};

}  // namespace skerry::detail
