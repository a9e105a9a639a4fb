#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

#include "support/heap.hpp"
#include "support/refusals.hpp"
#include "support/small_agents.hpp"

namespace skerry::test::population_test {
namespace {

using namespace std::chrono_literals;
using Indices = std::vector<std::size_t>;

template <class T>
Indices indicesOf(const Population<T>& population) {
  Indices indices;
  for (const T& member : population) indices.push_back(member.index());
  return indices;
}

struct Populations : testing::Test {
  void addKids(int count) {
    for (int i = 0; i < count; ++i) kids.add();
  }

  Simulation sim;
  Box& a = sim.create<Box>("a");
  Population<Box>& kids = a.kids;
  Population<Built> built{&a, "built"};
};

void fail(Built& /*self*/) { throw std::domain_error{"broken"}; }

TEST_F(Populations, NeverReuseAnIndex) {
  addKids(3);
  kids.remove(kids[2]);
  kids.remove(kids[0]);
  sim.run();
  EXPECT_EQ(kids.add().path(), "a.kids[3]");
  EXPECT_EQ(indicesOf(kids), (Indices{1, 3}));
  EXPECT_EQ(kids.size(), 2U);
}

TEST_F(Populations, TellAMissingMemberFromARemovedOne) {
  addKids(2);
  kids.remove(kids[0]);
  EXPECT_EQ(kids.find(0), nullptr);
  EXPECT_EQ(kids.find(1), &kids[1]);
  EXPECT_REFUSAL(kids[0], "a.kids", "no member 0", "removed");
  EXPECT_REFUSAL(kids[2], "no member 2", "2 have been added");
  EXPECT_REFUSAL(kids[-1], "no member -1");
}

TEST_F(Populations, RemoveOnlyTheirOwnMembers) {
  addKids(1);
  EXPECT_REFUSAL(kids.remove(kids[0].kids.add()), "a.kids[0].kids[0]", "not one of its members");
  EXPECT_REFUSAL(kids.remove(built.add([](Built&) {})), "not one of its members");
  EXPECT_REFUSAL(built.add([this](Built& self) { built.remove(self); }), "its own constructor");
  EXPECT_EQ(kids.size(), 1U);
}

TEST_F(Populations, ForwardArgumentsToAnOverAlignedMember) {
  struct alignas(64) Keeper : Agent {
    Keeper(Agent* parent, const Name& name, std::unique_ptr<int> given, int& result)
        : Agent{parent, name} {
      result = *given;
    }
  };
  Population<Keeper> keepers{&a, "keepers"};
  for (int i = 1; i < 5; ++i) {
    int result = 0;
    const auto& keeper = keepers.add(std::make_unique<int>(i), result);
    EXPECT_EQ(result, i);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&keeper) % 64, 0U);
  }
}

TEST_F(Populations, MayHoldTheirOwnersTypeToAnyDepth) {
  Box* leaf = &a;
  for (int depth = 0; depth < 3000; ++depth) {
    Box& child = leaf->kids.add();
    connect(leaf->in, child.in);
    leaf = &child;
  }
  Story story;
  leaf->in.onReceive([&](int) { story.emplace_back("message"); });
  leaf->atDestroy = [&] { story.emplace_back("destroy"); };
  a.in.receive(1);
  kids.clear();
  sim.run();
  EXPECT_EQ(story, (Story{"message", "destroy"}));
}

TEST_F(Populations, AnIterationSkipsWhatIsRemovedOrAddedMeanwhile) {
  addKids(6);
  Indices visited;
  for (Box& member : kids) {
    visited.push_back(member.index());
    kids.remove(kids[member.index() + 1]);
    kids.remove(member);
    if (visited.size() == 2) kids.add();
  }
  EXPECT_EQ(visited, (Indices{0, 2, 4}));
  EXPECT_EQ(indicesOf(kids), Indices{6});
}

TEST_F(Populations, WorkWithTheStandardRanges) {
  static_assert(std::ranges::forward_range<const Population<Box>>);
  addKids(4);
  EXPECT_EQ(&*std::ranges::find(kids, 2U, &Box::index), &kids[2]);
  EXPECT_EQ(std::ranges::distance(kids), 4);
}

TEST_F(Populations, PickEachMemberEquallyOften) {
  EXPECT_REFUSAL(kids.pick(a.random()), "a.kids", "empty");
  addKids(7);
  for (const int index : {0, 3, 6}) kids.remove(kids[index]);
  std::map<std::size_t, int> picks;
  for (int i = 0; i < 4000; ++i) ++picks[kids.pick(a.random()).index()];
  // Each count is binomial, with a deviation of sqrt(4000 * 1/4 * 3/4) = 27.
  for (const std::size_t index : indicesOf(kids)) EXPECT_NEAR(picks[index], 1000, 4 * 27);
  EXPECT_EQ(picks.size(), 4U);
}

TEST_F(Populations, AConstructorMayAddFurtherMembers) {
  built.add([this](Built&) { built.add([](Built&) {}); });
  EXPECT_EQ(indicesOf(built), (Indices{0, 1}));
}

TEST_F(Populations, AFailingConstructorAddsNothing) {
  a.later.create(1s, [this] { built.add(fail); });
  EXPECT_TRUE(failsWithNested<std::domain_error>([this] { sim.run(); }));
  EXPECT_TRUE(built.empty());
  EXPECT_EQ(built.add([](Built&) {}).index(), 0U);
}

TEST_F(Populations, AFailingConstructorIsNamed) {
  EXPECT_REFUSAL(built.add(fail), "a.built[0] at 0s", "broken");
  a.later.create(1s, [this] { built.add(fail); });
  EXPECT_REFUSAL(sim.run(), "a.built[0] at 1s", "broken");
}

TEST_F(Populations, ListsTheAddressesOfItsMembersWhetherEvenlySpacedOrNot) {
  for (int i = 0; i < 6; ++i) a.kids.add();
  const auto listed = [this] {
    const auto list = a.kids.addresses(&Box::in);
    std::vector<Address<int>> all;
    all.reserve(list.size());
    for (std::size_t i = 0; i < list.size(); ++i) all.push_back(list[i]);
    EXPECT_REFUSAL(list[list.size()], "no address");
    return all;
  };
  const auto asked = [this] {
    std::vector<Address<int>> all;
    for (const Box& kid : a.kids) all.push_back(kid.in.address());
    return all;
  };
  EXPECT_EQ(listed(), asked());
  a.kids.remove(a.kids[3]);
  sim.run();
  a.kids.add();  // it takes the free slot
  EXPECT_EQ(listed(), asked());

  int received = 0;
  for (Box& kid : a.kids) kid.in.onReceive([&](int) { ++received; });
  for (const auto& address : listed()) a.send(address, 1);
  sim.run();
  EXPECT_EQ(received, 6);
}

TEST_F(Populations, MemoryStaysFlatAsMembersComeAndGo) {
  struct Visitor : Box {
    using Box::Box;
    Counter visits{this, "visits"};
    Counter own{this, "visit" + std::to_string(index())};
    EventTimeout leave{this, "leave", Once{1000h}, [] {}};
  };
  Population<Visitor> visitors{&a, "visitors"};
  visitors.add();  // stays, so that there is always an old index
  const EventTimeout churn{&a, "churn", Cyclic{1s, 1s}, [&] {
                             Visitor& visitor = visitors.add();
                             connect(a.in, visitor.in, 5s);
                             connect(visitor.out, a.out);
                             a.in.onReceive([](int) { return true; });
                             a.in.receive(1);
                             a.send(visitor.in.address(), 1, 5s);
                             visitor.out.send(1);
                             visitor.visits.add();
                             visitor.logger().debug("here");
                             if (visitor.index() > 3)
                               visitors.remove(visitors[visitor.index() - 3]);
                           }};
  sim.runUntil(2000s);
  const auto before = heapInUse();
  sim.runUntil(10'000s);
  // Less than the smallest thing that could be kept for each of the 8,000 members.
  EXPECT_LT(heapInUse(), before + (8000 * 4));
  EXPECT_EQ(sim.results().statistics.at("a.visitors[removed].visits").count(), 10'000U - 3);
}

/// Makes the same changes to a population and to a map.
class Mirrored {
public:
  void change(int choice) {
    if (choice % 8 < 3 || expected_.empty()) return add(choice);
    if (choice % 8 == 3) return static_cast<void>(sim_.run());
    const auto victim = std::next(expected_.begin(), choice / 8 % std::ssize(expected_));
    members_.remove(*victim->second);
    expected_.erase(victim);
  }

  void iterate(std::span<const int> changes) {
    const std::size_t limit = next_;
    std::size_t from = 0;
    for (Built& member : members_) {
      const auto due = expected_.lower_bound(from);
      RC_ASSERT(due != expected_.end() && due->first < limit && due->second == &member);
      from = due->first + 1;
      for (int i = 0; i < 2 && !changes.empty(); ++i, changes = changes.subspan(1)) {
        change(changes.front());
      }
    }
    RC_ASSERT(expected_.lower_bound(from) == expected_.lower_bound(limit));
  }

  void compare() {
    RC_ASSERT(members_.size() == expected_.size());
    for (std::size_t index = 0; index <= next_; ++index) {
      RC_ASSERT(members_.find(index) == (expected_.contains(index) ? expected_[index] : nullptr));
    }
    if (!expected_.empty()) RC_ASSERT(expected_.contains(members_.pick(owner_.random()).index()));
    iterate({});
  }

private:
  // Some constructors change the population themselves, and some fail.
  void add(int choice) {
    const std::size_t index = next_++;
    try {
      Built& member = members_.add([&](Built& self) {
        if (choice % 5 == 1 && choice / 5 % 8 != 3) change(choice / 5);
        if (choice % 7 == 1) fail(self);
      });
      expected_[index] = &member;
    } catch (const std::exception&) {
      RC_ASSERT(choice % 7 == 1);
      if (next_ == index + 1) next_ = index;
    }
  }

  Simulation sim_;
  Box& owner_ = sim_.create<Box>("owner");
  Population<Built> members_{&owner_, "members"};
  std::map<std::size_t, Built*> expected_;
  std::size_t next_ = 0;
};

RC_GTEST_PROP(APopulation, BehavesAsAMapFromIndexToMember, ()) {
  const auto choices =
      rc::gen::container<std::vector<int>>(rc::gen::resize(100, rc::gen::inRange(0, 1000)));
  Mirrored mirrored;
  for (int i = *rc::gen::inRange(0, 40); i > 0; --i) mirrored.change(0);
  mirrored.iterate(*choices);
  for (const int choice : *choices) {
    mirrored.change(choice);
    mirrored.compare();
  }
}

}  // namespace
}  // namespace skerry::test::population_test
