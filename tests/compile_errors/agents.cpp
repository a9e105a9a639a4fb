#include <skerry/skerry.hpp>

using namespace skerry;
using namespace std::chrono_literals;

struct Clerk : Agent {
#ifdef MISTAKE_NO_CONSTRUCTOR
  // expect: `using Agent::Agent;` gives it one
#else
  using Agent::Agent;
#endif

  EventRate calls{this, "calls", perHour(5), [] {}};
#ifdef MISTAKE_BARE_NUMBER_AS_RATE
  EventRate visits{this, "visits", 5, [] {}};  // expect: a rate needs a unit
#endif
#ifdef MISTAKE_TIMEOUT_WITHOUT_A_MODE
  EventTimeout lunch{this, "lunch", 4h, [] {}};  // expect: say what the time means
#endif
#ifdef MISTAKE_CYCLE_WITHOUT_A_FIRST_TIME
  EventTimeout tea{this, "tea", Cyclic{2h}, [] {}};  // expect: needs its first time too
#endif
};

void use(Simulation& sim) {
  sim.create<Clerk>("clerk");
  sim.runUntil(5s);
#ifdef MISTAKE_BARE_NUMBER_AS_TIME
  sim.runUntil(5);  // expect: skerry::Time
#endif
}
