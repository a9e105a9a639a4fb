// A year of a walk-in clinic. A nurse sorts the patients, who then need a room and a doctor. An
// emergency takes the doctor from a lesser case, and those with a minor complaint go home if they
// wait too long for a room. The staff work in shifts.

#include <skerry/blocks.hpp>
#include <skerry/skerry.hpp>

using namespace skerry;
using namespace skerry::blocks;
using namespace std::chrono_literals;

enum Urgency { routine, urgent, emergency };

struct Patient {
  static Patient draw(RandomStream& random) {
    return {.urgency = static_cast<Urgency>(random.discrete({0.6, 0.3, 0.1}))};
  }

  Urgency urgency = routine;
  Time arrived{};
};

// Emergencies pass at once; all others see a nurse first.
struct Triage : Agent {
  Triage(Agent* parent, const Name& name) : Agent{parent, name} {
    connect(in, door.in);
    connect(door.exits[0], out);
    connect(door.exits[1], assessment.in);
    connect(assessment.out, out);
  }

  InPort<Patient> in{this, "in"};
  OutPort<Patient> out{this, "out"};

  ResourcePool nurses{
      this, "nurses", {.schedule = Schedule<std::int64_t>::daily({{7h, 2}, {22h, 1}})}};
  SelectOutput<Patient> door{
      this, "door", {.conditions = {[](const Patient& p) { return p.urgency == emergency; }}}};
  Service<Patient> assessment{
      this, "assessment", {.needs = {nurses}, .time = triangular(3min, 5min, 10min)}};
};

// A patient keeps the room while the doctor is called away.
struct Treatment : Agent {
  using InRoom = Holding<Patient>;

  Treatment(Agent* parent, const Name& name) : Agent{parent, name} {
    chain(in, waitingRoom, consultation, discharge, out);
    connect(waitingRoom.timeout, gaveUp);
  }

  static Time patience(const Patient& p) { return p.urgency == routine ? 2h : Time::infinity(); }
  static Time duration(const InRoom& p, RandomStream& random) {
    return random.erlang(3, Time{p->urgency == emergency ? 45min : 15min});
  }

  InPort<Patient> in{this, "in"};
  OutPort<Patient> out{this, "out"};
  OutPort<Patient> gaveUp{this, "gaveUp"};

  Parameter<int> roomCount{this, "roomCount", 5, "the number of treatment rooms"};
  Parameter<int> dayDoctors{this, "dayDoctors", 3, "doctors from 08:00 to 20:00"};
  ResourcePool rooms{this, "rooms", {.capacity = *roomCount}};
  ResourcePool doctors{
      this, "doctors", {.schedule = Schedule<std::int64_t>::daily({{8h, *dayDoctors}, {20h, 1}})}};

  Seize<Patient> waitingRoom{
      this,
      "waitingRoom",
      {.needs = {rooms}, .queue = {.priority = &Patient::urgency, .timeout = patience}}};
  Service<InRoom> consultation{
      this,
      "consultation",
      {.needs = {doctors},
       .time = duration,
       .queue = {.priority = [](const InRoom& p) { return p->urgency == emergency; }},
       .preempts = true}};
  Release<Patient> discharge{this, "discharge"};
};

struct Clinic : Agent {
  Clinic(Agent* parent, const Name& name) : Agent{parent, name} {
    chain(street, arrival, triage, treatment, stay, treated);
    connect(treatment.gaveUp, untreated.in);
  }

  Source<Patient> street{this,
                         "street",
                         {.schedule = Schedule<Rate>::daily({{7h, perHour(8)}, {19h, perHour(2)}}),
                          .make = Patient::draw}};
  TimeMeasureStart<Patient> arrival{this, "arrival", &Patient::arrived};
  Triage triage{this, "triage"};
  Treatment treatment{this, "treatment"};
  TimeMeasureEnd<Patient> stay{this, "stay", &Patient::arrived};
  Sink<Patient> treated{this, "treated"};
  Sink<Patient> untreated{this, "untreated"};
};

int main(int argc, char** argv) { return runMain<Clinic>(argc, argv, "clinic", {}, Days{365}); }
