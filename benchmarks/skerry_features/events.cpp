// Each kind of event, in a crowd.
#include "features.hpp"

namespace bench {
namespace {

using namespace skerry;
using namespace std::chrono_literals;

struct Cycler : Counting {
  using Counting::Counting;
  EventTimeout tick{this, "tick", Cyclic{Seconds{random().uniform()}, 1s}, [this] { ++*count; }};
};

// Its run is in days.
struct Daily : Counting {
  using Counting::Counting;
  EventTimeout tick{this, "tick", Cyclic{Date{"2000-01-01 08:00"}, CalendarDays{1}},
                    [this] { ++*count; }};
};

struct Poisson : Counting {
  using Counting::Counting;
  bool rushed = false;
  EventRate call{this, "call", [this] { return perSecond(rushed ? 2 : 2 / 3.0); },
                 [this] {
                   ++*count;
                   rushed = !rushed;
                 }};
};

struct Restocker : Counting {
  using Counting::Counting;
  int stock = 1;
  EventRate sale{this, "sale", perSecond(1), [this] { --stock; }};
  EventCondition low{this, "low", [this] { return stock < 1; },
                     [this] {
                       ++*count;
                       ++stock;
                       low.restart();
                     }};
};

struct Courier : Counting {
  using Counting::Counting;
  void onStartup() override { trip.create(gap(), 0); }
  DynamicEvent<int> trip{this, "trip", [this](int parcel) {
                           ++*count;
                           trip.create(gap(), parcel + 1);
                         }};
};

// Cancels a timeout and a dynamic event, which both stay in the queue for a while.
struct Canceller : Counting {
  using Counting::Counting;
  EventTimeout alarm{this, "alarm", Manual{1h}, [] {}};
  DynamicEvent<> reminder{this, "reminder", [] {}};
  EventRate change{this, "change", perSecond(1), [this] {
                     ++*count;
                     alarm.reset();
                     alarm.restart();
                     reminder.reset();
                     reminder.create(1h);
                   }};
};

struct Pauser : Counting {
  using Counting::Counting;
  EventTimeout work{this, "work", Once{Days{365}}, [] {}};
  EventRate change{this, "change", perSecond(1), [this] {
                     ++*count;
                     work.isActive() ? work.suspend() : work.resume();
                   }};
};

void daily(workload::Arguments args) {
  args.until *= Time{24h}.in<Seconds>();
  measure<Crowd<Daily>>(args, {.zone = "Europe/Berlin"});
}

}  // namespace

Features eventFeatures() {
  return {{"cyclic", timed<Crowd<Cycler>>()},   {"calendar", {daily}},
          {"rate", timed<Crowd<Poisson>>()},    {"condition", timed<Crowd<Restocker>>()},
          {"dynamic", timed<Crowd<Courier>>()}, {"cancel", timed<Crowd<Canceller>>()},
          {"suspend", timed<Crowd<Pauser>>()}};
}

}  // namespace bench
