#pragma once

#include <functional>
#include <memory>

#include "inbox.hpp"

namespace skerry::detail {

class Engine;

/// Turns the inputs that wait in the inbox into events, while no event runs.
class Doorway {
public:
  /// Sees each input, and its port, before it enters; may refuse it by throwing.
  struct Witness {
    std::function<void(const Input&, const PortBase&)> see;
    /// Follows each batch.
    std::function<void()> finishBatch;
  };

  explicit Doorway(Engine& engine);

  [[nodiscard]] const std::shared_ptr<Inbox>& inbox() const { return inbox_; }

  /// Makes all waiting input the next events. Returns how many those are.
  std::uint64_t admit() { return inbox_->hasInput() ? admitWaiting() : 0; }
  /// The same for one input that has not passed the inbox, and is resolved.
  void enter(std::unique_ptr<Input> input, bool counted);

  /// The input that `scheduler` is delivering now, if any.
  static Input* current(Scheduler& scheduler);

  std::optional<Witness> witness;

private:
  std::uint64_t admitWaiting();
  bool admitOne(std::unique_ptr<Input>& input);

  Engine* engine_;
  std::shared_ptr<Inbox> inbox_;
};

}  // namespace skerry::detail
