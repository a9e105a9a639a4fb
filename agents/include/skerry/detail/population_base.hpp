#pragma once

#include <cstddef>
#include <skerry/agent.hpp>
#include <vector>

namespace skerry::detail {

/// An element whose parts are agents with indices, and may be made later.
class AgentContainer : public ModelElement {
public:
  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] bool empty() const { return size() == 0; }

protected:
  using ModelElement::ModelElement;
};

/// The part of `Population` that does not depend on the members' type.
class PopulationBase : public AgentContainer {
public:
  ~PopulationBase() override;

  [[nodiscard]] std::size_t size() const final { return size_; }

protected:
  using Destroy = void (*)(Agent&, Pool&);

  /// A place in an iteration, which survives any change to the population.
  struct Cursor {
    static constexpr std::size_t done = ~std::size_t{};

    Agent* member = nullptr;
    std::size_t index = done;
    std::size_t position = 0;  ///< in `seats_`, unless they have been compacted
    std::size_t limit = 0;     ///< the first index that was not in use when the iteration began
  };

  PopulationBase(AgentBase* owner, const Name& name, Destroy destroy);

  /// Makes a member through `construct(owner, name, pool)`.
  template <class Construct>
  Agent& addMember(Construct construct) {
    Scheduler& scheduler = ModelTree::schedulerOf(elementOwner());
    const Scheduler::Construction construction{scheduler};
    const std::size_t index = reserveSeat();
    try {
      Agent& member = construct(static_cast<Agent*>(&elementOwner()),
                                ModelTree::memberName(*this, index), scheduler.pool());
      seat(member, index);
      return member;
    } catch (...) {
      giveUpSeat(index);
    }
  }

  void removeMember(Agent& member);
  [[nodiscard]] Agent* findMember(std::size_t index) const;
  [[nodiscard]] Agent& memberAt(std::size_t index) const;
  [[nodiscard]] Agent& randomMember(RandomStream& random) const;

  [[nodiscard]] Cursor first() const;
  void advance(Cursor& cursor) const;

private:
  /// It has its own copy of the index, so that a search touches no member.
  struct Seat {
    std::size_t index;
    Agent* member = nullptr;  ///< null while it is constructed, and once it is gone
  };

  std::size_t reserveSeat();
  void seat(Agent& member, std::size_t index);
  [[noreturn]] void giveUpSeat(std::size_t index);
  [[nodiscard]] std::size_t positionOf(std::size_t index) const;
  void settleOn(Cursor& cursor, std::size_t position) const;
  void bury(Agent& member);

  void elementParts(std::vector<ModelElement*>& parts) final;
  ModelElement* elementAt(std::size_t index) final { return findMember(index); }
  void elementSweep() final;

  Destroy destroy_;
  std::vector<Seat> seats_;
  std::size_t firstTaken_ = 0;  // no member sits before it
  std::size_t size_ = 0;
  std::size_t nextIndex_ = 0;
  std::size_t reserved_ = 0;     // seats of members under construction
  std::vector<Agent*> removed_;  // until the current event is over
};

}  // namespace skerry::detail
