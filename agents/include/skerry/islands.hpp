#pragma once

#include <bit>
#include <skerry/addresses.hpp>
#include <skerry/island_port.hpp>
#include <skerry/population.hpp>
#include <skerry/ports.hpp>

namespace skerry {

namespace detail {

/// What an island's constructor gets for an argument: a copy, and a string for a literal.
template <class Argument>
using IslandArgument =
    std::conditional_t<std::is_array_v<Argument> &&
                           std::is_same_v<std::remove_cv_t<std::remove_extent_t<Argument>>, char>,
                       std::string, std::decay_t<Argument>>;

template <class T, class Member, class Base>
Listing listingOf(Member Base::* member, std::size_t serial = 0) {
  static_assert(std::is_base_of_v<Base, T>,
                "skerry: that port is not a member of this island's agent");
  // In the Itanium ABI, which GCC and Clang follow, a pointer to a data member is its offset.
  const auto element =
      static_cast<char Member::*>(std::bit_cast<char ModelElement::*>(std::size_t{0}));
  return Listing::fixedAt(std::bit_cast<std::size_t>(static_cast<Member T::*>(member)) +
                              std::bit_cast<std::size_t>(element),
                          serial);
}

template <class T>
class IslandsOf : public IslandGroup {
protected:
  using IslandGroup::IslandGroup;

  template <class... Args>
  void declareWith(std::int64_t count, Args... args) {
    if constexpr (!(isEncodable<Args>() && ...)) {
      ((isEncodable<Args>() ? void() : refuseArgument(typeid(Args))), ...);
    } else {
      declare(count, {sizeof(T), alignof(T),
                      copyable([all = std::tuple<Args...>{std::move(args)...}](ByteWriter& out) {
                        encode(out, all);
                      }),
                      construct<Args...>, [](void* memory) { static_cast<T*>(memory)->~T(); }});
    }
  }

private:
  template <class... Args>
  static Agent* construct(void* memory, Agent* parent, const Name& name, ByteReader& in) {
    return std::apply(
        [&](Args&&... args) -> Agent* {
          if constexpr (checkAgent<T, Args...>())
            return new (memory) T(parent, name, std::move(args)...);
          return nullptr;
        },
        decode<std::tuple<Args...>>(in));
  }
};

}  // namespace detail

/// One island, seen from outside, where it shows only its ports.
template <class T>
class IslandHandle {
public:
  IslandHandle(detail::IslandGroup& group, std::size_t index) : group_{&group}, index_{index} {}

  /// One of its agent's ports, as in `port(&Node::in)`.
  template <std::derived_from<detail::PortBase> Member, class Base>
  [[nodiscard]] auto port(Member Base::* member) const {
    return at<Member>(detail::listingOf<T>(member));
  }
  /// One of a row of ports, as in `port(&Hub::exits, 3)`.
  template <class Member, class Base>
  [[nodiscard]] auto port(Ports<Member> Base::* row, std::size_t index) const {
    return at<Member>(detail::listingOf<T>(row, std::min<std::size_t>(index, 1U << 31U) + 1));
  }

  /// Places it by hand: islands with the same number share a scheduler actor, and others do not,
  /// within one process. With P processes, number n is in process n % P; a nested island stays in
  /// the process of its outermost one. The main island is on actor 0. It changes no result.
  template <std::integral Number>
  void placeOn(Number actor) const {
    group_->pin(index_, static_cast<std::int64_t>(actor));
  }

private:
  template <class Member>
  [[nodiscard]] IslandPort<typename Member::Received, typename Member::Sent> at(
      detail::Listing listing) const {
    return {*group_,
            group_->shownIndex(index_),
            {detail::nthIsland(group_->firstId(), index_), listing}};
  }

  detail::IslandGroup* group_;
  std::size_t index_;
};

/// A child that shares no memory with the rest of the model and talks to it only by delayed
/// messages, so that it can run on another thread, process or host with the same result.
///
/// It is constructed when the model starts, as `T(owner, name, args...)`, from copies of arguments
/// that could travel in a message between islands. From then on it must last as long as the model
/// is run or read, as a member of an agent does.
template <class T>
class Island final : public detail::IslandsOf<T>, public IslandHandle<T> {
public:
  template <class... Args>
  Island(Agent* owner, const Name& name, Args&&... args)
      : detail::IslandsOf<T>{owner, name, false}, IslandHandle<T>{*this, 0} {
    this->template declareWith<detail::IslandArgument<std::remove_reference_t<Args>>...>(
        1, std::forward<Args>(args)...);
  }
};

/// A fixed number of islands of one type; see `Island`.
template <class T>
class Islands final : public detail::IslandsOf<T> {
public:
  Islands(Agent* owner, const Name& name) : detail::IslandsOf<T>{owner, name, true} {}

  /// Declares `count` islands, once and before the start. Each gets its own copy of the arguments,
  /// and knows its `index()`.
  template <std::integral Count, class... Args>
  void create(Count count, Args&&... args) {
    this->template declareWith<detail::IslandArgument<std::remove_reference_t<Args>>...>(
        static_cast<std::int64_t>(count), std::forward<Args>(args)...);
  }

  /// An index past the end is an `Error`.
  template <std::integral Index>
  IslandHandle<T> operator[](Index index) {
    return {*this, this->checked(static_cast<std::size_t>(index))};
  }

  /// The addresses of one port in all of them. It may be called before `create`.
  template <std::derived_from<detail::PortBase> Member, class Base>
  [[nodiscard]] Addresses<typename Member::Received> addresses(Member Base::* member) const {
    static_assert(!std::is_same_v<typename Member::Received, NoMessage>,
                  "skerry: an OutPort receives nothing, so it has no address");
    return {*this, detail::listingOf<T>(member)};
  }
};

}  // namespace skerry
