#include "lifecycle.hpp"

namespace skerry::test::names_test {
namespace {

using Names = Lifecycle;

TEST_F(Names, APathLeadsFromTheTopThroughMembersAndPopulations) {
  a.kids.add();
  Box& child = a.kids.add();
  const Box part{&child, "Kasse für {alle}"};
  EXPECT_EQ(part.in.path(), "a.kids[1].Kasse für {alle}.in");
  EXPECT_EQ(child.index(), 1U);
  EXPECT_EQ(part.getParent(), &child);
  EXPECT_EQ(child.getParent(), &a);
  EXPECT_EQ(a.getParent(), nullptr);
}

TEST_F(Names, ADuplicateIsRefusedWhateverItsKind) {
  EXPECT_REFUSAL(sim.create<Box>("a"), "a exists already", "names_test.cpp");
  EXPECT_REFUSAL(Counter(&a, "in"), "a.in exists already");
  EXPECT_REFUSAL(Box(&a, "kids"), "a.kids exists already");
}

TEST_F(Names, AreUniqueAmongManyAndFreeAgainOnceTheirBearerIsGone) {
  std::deque<Counter> counters;
  for (int i = 0; i < 100; ++i) counters.emplace_back(&a, "c" + std::to_string(i));
  EXPECT_REFUSAL(Counter(&a, "c0"), "a.c0 exists already");
  EXPECT_REFUSAL(Counter(&a, "c99"), "a.c99 exists already");
  counters.pop_front();
  EXPECT_EQ(Counter(&a, "c0").path(), "a.c0");
}

TEST_F(Names, OneThatWouldMakeAPathAmbiguousIsRefused) {
  for (const char* name : {"", "x.y", "x[0]", "x]", "*", "x=1", "two\nlines"}) {
    EXPECT_REFUSAL(sim.create<Box>(name), "cannot be a name");
    EXPECT_REFUSAL(InPort<int>(&a, name), "a at 0s", "cannot be a name");
  }
  EXPECT_REFUSAL(Box(nullptr, "orphan"), "orphan", "no owner");
}

}  // namespace
}  // namespace skerry::test::names_test
