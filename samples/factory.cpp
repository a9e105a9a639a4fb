// A factory in Berlin. Orders come in around the clock and pass a saw, a press and a paint booth.
// The machines run in weekday shifts and break down. Work that a breakdown or the end of a shift
// interrupts goes on later from where it stopped.

#include <queue>
#include <skerry/skerry.hpp>

using namespace skerry;
using namespace std::chrono_literals;

struct Part {
  Time ordered;
};

enum class Shift { begins, ends };

// Announces the shifts: Monday to Friday, from 06:00 to 22:00 local time.
struct Roster : Agent {
  using Agent::Agent;

  void announce(Shift shift) {
    const auto day = date().weekday();
    if (day == std::chrono::Saturday || day == std::chrono::Sunday) return;
    logger().debug("the shift {} on {}", shift == Shift::begins ? "begins" : "ends", date());
    onShift.set(shift == Shift::begins ? 1 : 0);
    bell.send(shift);
  }

  OutPort<Shift> bell{this, "bell"};
  EventTimeout morning{this, "morning", Cyclic{Date{"2000-01-01 06:00"}, CalendarDays{1}},
                       [this] { announce(Shift::begins); }};
  EventTimeout evening{this, "evening", Cyclic{Date{"2000-01-01 22:00"}, CalendarDays{1}},
                       [this] { announce(Shift::ends); }};

  Level onShift{this, "onShift"};
};

// Works on one part at a time. It wears only while it runs, and is repaired at any hour.
struct Machine : Agent {
  Machine(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](Part part) {
      parts.push(part);
      if (parts.size() == 1) work.restart();
      runIfAble();
    });
    bell.onReceive([this](Shift shift) {
      staffed = shift == Shift::begins;
      runIfAble();
    });
  }

  void passOn() {
    out.send(parts.front());
    parts.pop();
    if (!parts.empty()) work.restart();
    runIfAble();
  }

  void breakDown() {
    breakdowns.add();
    repair.restart(random().exponential(*repairTime));
    logger().debug("broken down for {}", repair.getRest());
    runIfAble();
  }

  void runIfAble() {
    if (staffed && !repair.isActive()) {
      work.resume();
    } else {
      work.suspend();
    }
    running.set(work.isActive() ? 1 : 0);
    broken.set(repair.isActive() ? 1 : 0);
  }

  Parameter<Time> cycle{this, "cycle", 8min, "the running time for one part"};
  Parameter<Rate> failures{this, "failures", perHour(0.1), "breakdowns while it runs"};
  Parameter<Time> repairTime{this, "repairTime", 45min, "the mean time to repair it"};

  InPort<Part> in{this, "in"};
  OutPort<Part> out{this, "out"};
  InPort<Shift> bell{this, "bell"};

  EventTimeout work{this, "work", Manual{*cycle}, [this] { passOn(); }};
  EventRate wear{this, "wear", [this] { return work.isActive() ? *failures : Rate{}; },
                 [this] { breakDown(); }};
  EventTimeout repair{this, "repair", Manual{}, [this] { runIfAble(); }};

  std::queue<Part> parts;
  bool staffed = false;

  Level running{this, "running"};
  Level broken{this, "broken"};
  Counter breakdowns{this, "breakdowns"};
};

// Takes orders and ships them, until the contract is fulfilled.
struct Office : Agent {
  Office(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](Part part) {
      backlog.add(-1);
      leadHours.add((now() - part.ordered).in<Hours>());
    });
  }

  void takeOrder() {
    ordered.add();
    backlog.add(1);
    out.send({now()});
  }

  Parameter<Rate> demand{this, "demand", perHour(2), "how often a part is ordered"};
  Parameter<std::uint64_t> contract{this, "contract", 10'000, "the run ends with this many parts"};

  OutPort<Part> out{this, "out"};
  InPort<Part> in{this, "in"};
  EventRate orders{this, "orders",
                   [this] { return ordered.count() < *contract ? *demand : Rate{}; },
                   [this] { takeOrder(); }};
  EventCondition fulfilled{this, "fulfilled", [this] { return leadHours.count() == *contract; },
                           [this] { finish(); }};

  Counter ordered{this, "ordered"};
  TimeSeries backlog{this, "backlog"};
  Histogram leadHours{this, "leadHours"};
};

struct Factory : Agent {
  Factory(Agent* parent, const Name& name) : Agent{parent, name} {
    connect(office.out, saw.in);
    connect(saw.out, press.in);
    connect(press.out, booth.in);
    connect(booth.out, office.in);
    for (Machine* machine : {&saw, &press, &booth}) connect(roster.bell, machine->bell);
  }

  // The press is the bottleneck: slow and old.
  ParameterDefault slow{this, "press.cycle", 11min};
  ParameterDefault old{this, "press.failures", perHour(0.2)};

  Roster roster{this, "roster"};
  Office office{this, "office"};
  Machine saw{this, "saw"};
  Machine press{this, "press"};
  Machine booth{this, "booth"};
};

int main(int argc, char** argv) {
  // A Monday, two weeks before the clocks go forward.
  return runMain<Factory>(argc, argv, "factory", {.start = "2024-03-18", .zone = "Europe/Berlin"});
}
