#pragma once

#include <skerry/blocks/block.hpp>
#include <skerry/blocks/internal/waiting_line.hpp>

namespace skerry::blocks {

template <class A, class B>
struct MatchSettings {
  /// Whether two items belong together; any two do unless it is set.
  std::function<bool(const A&, const B&)> matches{};
  /// How many may wait on each side.
  std::int64_t capacity = unlimited;
  WhenFull whenFull = WhenFull::holdBack;
};

/// Pairs each item with the longest waiting one from the other side that matches it, and tests
/// them in that order. It is full while a pair is held back. `entered` counts items, and `left`
/// pairs.
template <class A, class B = A>
class Match final : public Block {
  static_assert(internal::hasDefaults<MatchSettings<A, B>>);

  // The items that wait on one side.
  template <class T>
  class Side {
  public:
    explicit Side(Match& match, Level& length) : match_{&match}, length_{&length} {}

    [[nodiscard]] std::int64_t size() const { return line_.size(); }

    void add(T&& item) {
      line_.add(items_.put(std::move(item)), match_->now());
      length_->add(1);
    }

    std::optional<T> takeFirst(const auto& fits) {
      for (auto slot = line_.front(); slot != internal::WaitingLine::none;
           slot = line_.behind(slot)) {
        if (match_->settings_.matches && !fits(items_[slot])) continue;
        match_->wait.add(match_->now() - line_.remove(slot));
        length_->add(-1);
        return std::optional<T>{std::in_place, items_.take(slot)};
      }
      return std::nullopt;
    }

  private:
    Match* match_;
    Level* length_;
    internal::WaitingLine line_;
    internal::Shelf<T> items_;
  };

public:
  Match(Agent* parent, const Name& name, MatchSettings<A, B> settings = {})
      : Block{parent, name},
        first{
            this,
            "first",
            [this](A&& item) { takeFirst(std::move(item)); },
            {[this] { return hasRoomBeside(firsts_.size()); }, &firstOverflow, settings.whenFull}},
        second{this,
               "second",
               [this](B&& item) { takeSecond(std::move(item)); },
               {[this] { return hasRoomBeside(seconds_.size()); }, &secondOverflow,
                settings.whenFull}},
        settings_{std::move(settings)} {
    atLeast(1, settings_.capacity, "capacity");
  }

  [[nodiscard]] std::int64_t size() const override {
    return firsts_.size() + seconds_.size() + (2 * out.held());
  }

  Exit<A> firstOverflow{this, "firstOverflow", "firstOverflowed"};
  Exit<B> secondOverflow{this, "secondOverflow", "secondOverflowed"};
  Inlet<A> first;
  Inlet<B> second;
  Outlet<std::pair<A, B>> out{this, "out", [this] { invite(); }, &left};
  Level firstLength{this, "firstLength"};
  Level secondLength{this, "secondLength"};
  /// Of the earlier item of each pair.
  Tally wait{this, "wait"};

private:
  [[nodiscard]] bool hasRoomBeside(std::int64_t waiting) const {
    return out.held() == 0 && waiting < settings_.capacity;
  }

  void takeFirst(A&& a) {
    entered.add();
    auto b = seconds_.takeFirst([&](const B& other) { return settings_.matches(a, other); });
    if (!b) return firsts_.add(std::move(a));
    out.put({std::move(a), std::move(*b)});
    invite();
  }

  void takeSecond(B&& b) {
    entered.add();
    auto a = firsts_.takeFirst([&](const A& other) { return settings_.matches(other, b); });
    if (!a) return seconds_.add(std::move(b));
    out.put({std::move(*a), std::move(b)});
    invite();
  }

  void invite() {
    out.retryIfFails([this] { first.notifyReady(); });
    second.notifyReady();
  }

  MatchSettings<A, B> settings_;
  Side<A> firsts_{*this, firstLength};
  Side<B> seconds_{*this, secondLength};
};

}  // namespace skerry::blocks
