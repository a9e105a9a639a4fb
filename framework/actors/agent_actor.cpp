// An agent as a CAF actor. It has no mailbox of its own: what it is sent goes to the model's inbox.

#include <fmt/format.h>

#include <caf/make_actor.hpp>
#include <caf/monitorable_actor.hpp>
#include <skerry/actors.hpp>
#include <skerry/detail/tap.hpp>

#include "port_matcher.hpp"
#include "reply_debt.hpp"
#include "simulation/engine.hpp"

namespace skerry {

using namespace detail;

void PendingReply::send(caf::message answer) const { debt_->pay(std::move(answer)); }

namespace {

// Simulations' own actor systems all have one node id, and would give out the same actor ids.
std::atomic<caf::actor_id> nextUnhostedId = caf::actor_id{1} << 62U;

class Mailslot;

class AgentActor final : public caf::monitorable_actor {
public:
  AgentActor(caf::actor_config& config, std::shared_ptr<Inbox> inbox, std::string target)
      : monitorable_actor{config}, path{std::move(target)}, inbox_{std::move(inbox)} {}

  [[nodiscard]] const char* name() const override { return "skerry.agent"; }

  using abstract_actor::enqueue;
  void enqueue(caf::mailbox_element_ptr element, caf::execution_unit* /*context*/) override;

  const std::string path;
  Mailslot* slot = nullptr;  // for the model's side; null once the agent is gone

private:
  std::shared_ptr<Inbox> inbox_;
};

// The model's side of an AgentActor: a part of the agent, so that it hears of its removal.
class Mailslot final : public ModelElement {
public:
  Mailslot(AgentBase* owner, const Name& name, PortBase* only)
      : ModelElement{owner, name}, ports{*owner, only} {
    Engine& engine = Engine::of(*this);
    caf::actor_system& system = engine.actorSystem();
    caf::actor_config config;
    handle = caf::make_actor<AgentActor, caf::actor>(
        engine.isHosted() ? system.next_actor_id() : nextUnhostedId++, system.node(), &system,
        config, engine.doorway().inbox(), only != nullptr ? only->path() : owner->path());
    closer_ = std::make_shared<std::function<void()>>(
        [actor = &actor()] { actor->cleanup({}, nullptr); });
    if (ModelTree::isStopped(*this)) {
      (*closer_)();
      return;
    }
    actor().slot = this;
    engine.doorway().inbox()->expectInput();
    engine.doorway().inbox()->atClosing(closer_);
  }
  ~Mailslot() override { Mailslot::elementStop(); }

  PortMatcher ports;
  caf::actor handle;

private:
  AgentActor& actor() {
    return *static_cast<AgentActor*>(caf::actor_cast<caf::abstract_actor*>(handle));
  }

  void elementStop() override {
    if (std::exchange(actor().slot, nullptr) != nullptr) (*closer_)();
  }

  std::shared_ptr<std::function<void()>> closer_;
};

class ActorInput final : public Input {
public:
  ActorInput(caf::strong_actor_ptr self, AgentActor& actor, caf::mailbox_element_ptr element)
      : self_{std::move(self)}, actor_{&actor}, element_{std::move(element)} {}

  std::optional<InputFate> resolve() override {
    if (actor_->slot == nullptr) return &InputCounts::receiverGone;
    if (element_->content().size() != 1) {
      fault_ = "it takes messages of one value";
      return &InputCounts::unmatched;
    }
    const auto match = actor_->slot->ports.match(element_->content());
    fault_ = match.fault;
    if (!fault_.empty()) return &InputCounts::unmatched;
    to = match.port;
    // A handler may change its message, and CAF shares one among its receivers.
    if (element_->content().shared()) unshared_ = element_->copy_content_to_message();
    message = {match.type,
               unshared_.empty() ? element_->content().get_mutable(0) : unshared_.get_mutable(0)};
    return std::nullopt;
  }

  void conclude(InputFate fate) override {
    if (!element_->sender) return;
    // An error would end a sender that is not waiting for an answer. As CAF does, we send one only
    // where that sender has made a mistake; and never for an error, which could start a quarrel.
    const bool gone = fate == &InputCounts::receiverGone || fate == &InputCounts::tooLate;
    if (!element_->mid.is_request() && (gone || fate == &InputCounts::entered ||
                                        element_->content().match_elements<caf::error>())) {
      return;
    }
    PendingReply::Debt debt{self_, *element_};
    if (fate == &InputCounts::entered) {
      return failed ? debt.fail(caf::sec::runtime_error, actor_->path + ": its handler has thrown")
                    : debt.pay({});
    }
    if (gone) return debt.fail(caf::sec::request_receiver_down, actor_->path + " is gone");
    if (fate == &InputCounts::inboxFull) {
      return debt.fail(caf::sec::runtime_error,
                       actor_->path + ": the model's inbox is full; send it again later");
    }
    debt.fail(
        caf::sec::unexpected_message,
        fmt::format("{}: {}", actor_->path, fault_.empty() ? "the message cannot enter" : fault_));
  }

  PendingReply takeReply() {
    return element_->sender ? PendingReply{std::make_shared<PendingReply::Debt>(self_, *element_)}
                            : PendingReply{};
  }

private:
  caf::strong_actor_ptr self_;
  AgentActor* actor_;
  caf::mailbox_element_ptr element_;
  caf::message unshared_;
  std::string fault_;
};

void AgentActor::enqueue(caf::mailbox_element_ptr element, caf::execution_unit* /*context*/) {
  // What a linked actor sends when it ends is no reason to end the agent.
  if (element->content().match_elements<caf::exit_msg>()) return;
  const auto open = [](void* source, void* contents) -> std::unique_ptr<Input> {
    auto& self = *static_cast<AgentActor*>(source);
    return std::make_unique<ActorInput>(
        caf::strong_actor_ptr{self.ctrl(), false}, self,
        caf::mailbox_element_ptr{static_cast<caf::mailbox_element*>(contents)});
  };
  const InputAdmission admission = inbox_->offer([&] {
    intrusive_ptr_add_ref(ctrl());
    return Inbox::Sealed{open, this, element.release()};
  });
  if (admission == InputAdmission::accepted) return;
  ActorInput{ctrl(), *this, std::move(element)}.conclude(
      admission == InputAdmission::closed ? &InputCounts::tooLate : &InputCounts::inboxFull);
}

// The parts that actors have added to one agent.
struct ActorParts {
  std::map<PortPlace, Mailslot> slots;
  std::vector<std::unique_ptr<PortBase>> taps;
};

caf::actor actorFor(AgentBase& agent, PortBase* only) {
  auto& slots = ModelTree::attachmentsOf(agent).get<ActorParts>().slots;
  const PortPlace key = only != nullptr ? only->place() : PortPlace{};
  if (const auto made = slots.find(key); made != slots.end()) return made->second.handle;
  return slots.try_emplace(key, &agent, Name{fmt::format("(actor {})", slots.size())}, only)
      .first->second.handle;
}

}  // namespace

caf::actor actorOf(Agent& agent) { return actorFor(agent, nullptr); }

caf::actor actorOf(PortBase& port) {
  if (port.typeFor(Direction::receive) == nullptr)
    ModelTree::refuse(port, "it receives nothing, so it is no actor");
  return actorFor(*ModelTree::ownerOf(port), &port);
}

PendingReply takeReply(Agent& agent) {
  auto* input = dynamic_cast<ActorInput*>(Doorway::current(ModelTree::schedulerOf(agent)));
  return input != nullptr ? input->takeReply() : PendingReply{};
}

PortBase& detail::addTap(AgentBase& owner,
                         const std::function<std::unique_ptr<PortBase>(const Name&)>& make) {
  auto& taps = ModelTree::attachmentsOf(owner).get<ActorParts>().taps;
  markAsTap(*taps.emplace_back(make(fmt::format("(forward {})", taps.size()))));
  return *taps.back();
}

}  // namespace skerry
