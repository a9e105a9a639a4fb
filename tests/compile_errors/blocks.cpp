#include <skerry/blocks/per_item.hpp>

using skerry::blocks::PerItem;

struct Job {
  bool isLarge = false;
};
struct Order {
  bool isLate = false;
};

void use(const bool& flag, const skerry::Parameter<int>& copies) {
  const PerItem<int, Job> fixed = *copies;
#ifdef MISTAKE_PARAMETER_IN_PLACE_OF_ITS_VALUE
  const PerItem<int, Job> wrong = copies;  // expect: with a * before its name
#endif
  const PerItem<bool, Job> member = &Job::isLarge;
  const PerItem<bool, Job> shared = std::cref(flag);
  // C++ would turn each of these into `true`.
#ifdef MISTAKE_CONDITION_THAT_TAKES_A_MUTABLE_ITEM
  const PerItem<bool, Job> large = [](Job& job) { return job.isLarge; };  // expect: const reference
#endif
#ifdef MISTAKE_MEMBER_OF_ANOTHER_TYPE
  const PerItem<bool, Job> late = &Order::isLate;  // expect: wrong type
#endif
}
