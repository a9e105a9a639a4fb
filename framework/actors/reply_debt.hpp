#pragma once

#include <skerry/actors.hpp>

namespace skerry {

/// What is owed to the sender of one CAF message. It takes the sender from `request`.
class PendingReply::Debt {
public:
  Debt(caf::strong_actor_ptr self, caf::mailbox_element& request)
      : self_{std::move(self)},
        requester_{std::move(request.sender)},
        stages_{std::move(request.stages)},
        id_{request.mid} {}
  Debt(const Debt&) = delete;
  Debt& operator=(const Debt&) = delete;
  ~Debt() {
    if (id_.is_request()) fail(caf::sec::request_receiver_down, "the agent never answered");
  }

  void pay(caf::message answer) {
    auto requester = std::exchange(requester_, nullptr);
    if (!requester) return;
    if (stages_.empty() || answer.match_elements<caf::error>()) {
      return requester->enqueue(self_, id_.response_id(), std::move(answer), nullptr);
    }
    const auto next = std::move(stages_.back());
    stages_.pop_back();
    next->enqueue(
        caf::make_mailbox_element(std::move(requester), id_, std::move(stages_), std::move(answer)),
        nullptr);
  }

  void fail(caf::sec code, std::string reason) {
    if (requester_) pay(caf::make_message(caf::make_error(code, std::move(reason))));
  }

private:
  caf::strong_actor_ptr self_;
  caf::strong_actor_ptr requester_;
  caf::mailbox_element::forwarding_stack stages_;  // of a composed actor, still to come
  caf::message_id id_;
};

}  // namespace skerry
