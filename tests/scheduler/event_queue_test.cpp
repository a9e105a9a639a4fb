#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <deque>
#include <set>
#include <skerry/detail/event_queue.hpp>
#include <skerry/random_stream.hpp>

namespace skerry::detail::event_queue_test {
namespace {

constexpr std::int64_t lastTime = EventQueue::never - 1;

struct Item final : Occurrence {
  Item(IslandState& where, std::uint64_t number, std::int64_t due)
      : Occurrence{where, number}, time{due} {}
  void fire(Scheduler& /*scheduler*/, Time /*time*/) override {}
  void discard(Scheduler& /*scheduler*/) noexcept override {}

  std::int64_t time;
};

// By time, island and falling priority; then other islands' messages by sender and order of
// sending; then the island's own events by the tie rule.
struct Earlier {
  bool operator()(const Item* a, const Item* b) const {
    if (a->time != b->time) return a->time < b->time;
    if (a->island != b->island) return a->island->rank < b->island->rank;
    if (a->priority != b->priority) return a->priority > b->priority;
    if (a->sender != b->sender) return a->sender < b->sender;
    if (a->sender != Occurrence::local || ties == Ties::fifo) return a->sequence < b->sequence;
    if (ties == Ties::lifo) return a->sequence > b->sequence;
    return drawn.before(*a, *b);
  }

  Ties ties;
  TieOrder drawn;
};

// Each includes those before it, and costs the queue one of its shortcuts.
enum class Keys : std::uint8_t { newest, stale, withPriorities, ofAnyIsland };

// Does the same to a queue and to a sorted set, and asserts that they agree.
class Comparison {
public:
  Comparison(Ties ties, Keys widest)
      : order_{ties, 7}, queue_{order_}, sorted_{Earlier{ties, order_}}, widest_{widest} {
    for (std::uint32_t rank = 0; rank < islands_.size(); ++rank) islands_[rank].rank = rank;
  }

  // A phase is named by a seed, so that a failure shrinks to the few phases that matter.
  void play(std::uint32_t phase) {
    random_ = RandomStream{phase};
    keys_ = random_.bernoulli(0.5) ? widest_ : Keys::newest;
    if (keys_ == Keys::ofAnyIsland) queue_.expectAnyOrder();
    scale_ = std::int64_t{1} << random_.uniformInt(0, random_.bernoulli(0.5) ? 12 : 62);
    const int count =
        random_.uniformInt(1, std::array{10, 250, 10'000}[random_.discrete({50, 50, 1})]);
    constexpr std::array phases{&Comparison::burst,
                                &Comparison::hold,
                                &Comparison::keepPeriod,
                                &Comparison::keepPeriod,
                                &Comparison::oneInstant,
                                &Comparison::feedTheInstant,
                                &Comparison::descend,
                                &Comparison::stackUp,
                                &Comparison::atTheEnd,
                                &Comparison::pushBeforeThePeek,
                                &Comparison::pushAtAnyTime,
                                &Comparison::extract,
                                &Comparison::undercutAnInstant,
                                &Comparison::pop,
                                &Comparison::pop};
    (this->*phases[random_.uniformInt(0U, phases.size() - 1)])(count);
    RC_ASSERT(queue_.size() == sorted_.size());
  }

  void drain() {
    pop(static_cast<int>(sorted_.size()));
    RC_ASSERT(peek() == EventQueue::never);
  }

private:
  std::int64_t delay() { return random_.uniformInt(0, scale_); }
  [[nodiscard]] std::int64_t after(std::int64_t wait) const {
    return now_ + std::min(wait, lastTime - now_);
  }

  void push(std::int64_t time) {
    IslandState& island =
        islands_[keys_ == Keys::ofAnyIsland ? random_.uniformInt(0U, islands_.size() - 1) : 0];
    // A postponed timeout joins the queue long after it got its number.
    const std::uint64_t era = keys_ >= Keys::stale ? random_.uniformInt(0U, 1U) : 1;
    Item& item = items_.emplace_back(island, (era << 32U) + items_.size(), time);
    if (keys_ >= Keys::withPriorities) {
      item.priority = std::array{0, 0, 1, -1, INT_MAX, INT_MIN}[random_.uniformInt(0, 5)];
      if (random_.bernoulli(0.3)) item.sender = random_.uniformInt(0U, 2U);
    }
    const bool isNewest = era == 1 && item.priority == 0 && item.sender == Occurrence::local;
    isNewest ? queue_.pushNewest({time, &item}) : queue_.push({time, &item});
    sorted_.insert(&item);
  }

  std::int64_t peek() {
    const QueueEntry top = queue_.top();
    const Item* first = sorted_.empty() ? nullptr : *sorted_.begin();
    const std::int64_t time = first != nullptr ? first->time : EventQueue::never;
    if (top.time != time || (first != nullptr && top.occurrence != first)) {
      // RC_ASSERT is too slow for each entry.
      RC_FAIL("the top is due at " + std::to_string(top.time) + ", but is not the first, due at " +
              std::to_string(time));
    }
    return time;
  }

  void pop(int count) {
    while (count > 0 && !sorted_.empty()) {
      std::atomic<std::int64_t> last = std::max(peek(), after(delay()));
      queue_.popReady(last, [&](QueueEntry entry) {
        if (entry.occurrence != *sorted_.begin()) RC_FAIL("it popped another than the first");
        now_ = entry.time;
        sorted_.erase(sorted_.begin());
        if (--count == 0) last = -1;
      });
    }
  }

  void burst(int count) {
    const bool clustered = random_.bernoulli(0.5);
    while (count-- > 0) push(after(clustered ? delay() >> random_.uniformInt(0, 40) : delay()));
  }

  void hold(int count) {
    while (count-- > 0) {
      push(after(delay()));
      pop(1);
    }
  }

  // Long enough for a line to be tried, to go round its buffer and to grow. A few are out of order.
  void keepPeriod(int count) {
    const std::int64_t period = delay();
    const double stray = std::array{0.0, 0.02, 0.3}[random_.uniformInt(0, 2)];
    const double growth = random_.bernoulli(0.3) ? 0.2 : 0;
    for (count = std::min(count * 8, 30'000); count > 0; --count) {
      push(after(random_.bernoulli(stray) ? delay() >> random_.uniformInt(0, 40) : period));
      pop(random_.bernoulli(growth) ? 0 : 1);
    }
  }

  void oneInstant(int count) {
    const std::int64_t time = after(delay());
    while (count-- > 0) push(time);
  }

  void feedTheInstant(int count) {
    while (count-- > 0) {
      push(now_);
      pop(random_.bernoulli(0.4) ? 1 : 0);
    }
  }

  // A busy instant that has been peeked at still gets entries, and so do the times just before it.
  void undercutAnInstant(int count) {
    const std::int64_t time = std::min(peek(), after(delay()));
    for (int i = 0; i < 70; ++i) push(time);
    while (count-- > 0) {
      peek();
      push(time - std::min<std::int64_t>(random_.uniformInt(0, 3), time));
    }
  }

  void descend(int count) {
    for (std::int64_t step = scale_ / count; count > 0; --count) push(after(step * count));
  }

  // Each burst comes before all that has been peeked at, which makes the queue divide again.
  void stackUp(int count) {
    for (int round = 0; round < std::min(count / 12, 30); ++round) {
      const std::int64_t last = std::max<std::int64_t>(std::min(peek(), after(scale_)) - 1, 0);
      const std::int64_t width = random_.bernoulli(0.3) ? 0 : last / 64;
      for (int i = 0; i < 70; ++i) push(last - random_.uniformInt(0, width));
    }
  }

  void atTheEnd(int count) {
    while (count-- > 0) push(lastTime - delay());
  }

  void pushBeforeThePeek(int count) {
    while (count-- > 0) {
      const std::int64_t next = std::min(peek(), lastTime);
      push(next - std::min(delay(), next));
    }
  }

  // The scheduler pops cancelled entries ahead of its clock, so pushes may precede the last pop.
  void pushAtAnyTime(int count) {
    now_ = random_.uniformInt(0, now_ >> random_.uniformInt(0, 62));
    burst(count);
  }

  void extract(int count) {
    const auto unwanted = [count](const Occurrence& one) {
      return one.sequence % ((count % 4) + 1) == 0;
    };
    for (Occurrence* one : queue_.extract(unwanted)) {
      if (!unwanted(*one) || sorted_.erase(static_cast<Item*>(one)) != 1) {
        RC_FAIL("it extracted an entry that was wanted, or not in the queue");
      }
    }
    RC_ASSERT(std::ranges::none_of(sorted_, [&](const Item* item) { return unwanted(*item); }));
  }

  std::array<IslandState, 3> islands_{};
  std::deque<Item> items_;
  TieOrder order_;
  EventQueue queue_;
  std::set<Item*, Earlier> sorted_;
  Keys widest_;
  RandomStream random_{0};
  std::int64_t now_ = 0;
  std::int64_t scale_ = 1;
  Keys keys_ = Keys::newest;
};

void compareWithASortedSet(Ties ties, Keys widest = Keys::ofAnyIsland) {
  const auto phases = *rc::gen::scale(
      0.3, rc::gen::container<std::vector<std::uint32_t>>(
               rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()))));
  Comparison comparison{ties, widest};
  for (const std::uint32_t phase : phases) comparison.play(phase);
  comparison.drain();
}

RC_GTEST_PROP(EventQueue, AgreesWithASortedSetUnderFifo, ()) { compareWithASortedSet(Ties::fifo); }

RC_GTEST_PROP(EventQueue, AgreesWithASortedSetWhileItTakesShortcuts, ()) {
  for (const Keys widest : {Keys::newest, Keys::stale, Keys::withPriorities})
    compareWithASortedSet(Ties::fifo, widest);
}

RC_GTEST_PROP(EventQueue, AgreesWithASortedSetUnderLifo, ()) { compareWithASortedSet(Ties::lifo); }

RC_GTEST_PROP(EventQueue, AgreesWithASortedSetUnderShuffledTies, ()) {
  compareWithASortedSet(Ties::shuffled);
}

}  // namespace
}  // namespace skerry::detail::event_queue_test
