// An epidemic in a town of 100,000 people, each with a statechart. Anyone may meet anyone. When
// many are ill the town locks down, and every infectious person's rate of contacts follows.

#include <skerry/skerry.hpp>
#include <skerry/statechart.hpp>

using namespace skerry;
using namespace skerry::charts;

struct Contact {};

struct Person;

struct Town : Agent {
  Town(Agent* parent, const Name& name);

  void onStartup() override;

  double illShare() const { return static_cast<double>(ill) / *size; }

  void fallIll() {
    ++ill;
    spared.add(-1);
    cases.add(1);
  }

  void recover() {
    --ill;
    cases.add(-1);
    immune.add(1);
  }

  Parameter<int> size{this, "size", 100'000, "the number of people"};
  Parameter<int> firstCases{this, "firstCases", 20, "how many are infected at the start"};
  Parameter<Time> latency{this, "latency", Days{3}, "the mean time until a case is infectious"};
  Parameter<Time> illness{this, "illness", Days{5}, "how long a case is infectious"};
  Parameter<Rate> usual{this, "usual", perDay(0.5), "one person's contacts that would infect"};
  Parameter<Rate> reduced{this, "reduced", perDay(0.15), "the same in a lockdown"};
  Parameter<double> alarm{this, "alarm", 0.05, "the share of ill people that starts a lockdown"};

  Variable<int> ill{this, "ill"};
  Variable<Rate> contacts{this, "contacts"};

  Statechart policy{this, "policy"};
  State open{policy, "open", {.entry = [this] { contacts = *usual; }}};
  State lockedDown{policy, "lockedDown", {.entry = [this] { contacts = *reduced; }}};
  Transition lock{"lock", open, lockedDown, When{[this] { return illShare() > *alarm; }}};
  Transition lift{"lift", lockedDown, open, When{[this] { return illShare() < *alarm / 5; }}};

  TimeSeries spared{this, "spared", {.initial = static_cast<double>(*size)}};
  TimeSeries cases{this, "cases"};
  TimeSeries immune{this, "immune"};
  Population<Person> people{this, "people"};
};

struct Person : Agent {
  Person(Agent* parent, const Name& name, Town& home) : Agent{parent, name}, town{home} {}

  void meetSomeone() {
    Person& other = town.people.pick(random());
    if (other.susceptible.isActive()) other.health.receive(Contact{});
  }

  Town& town;

  Statechart health{this, "health"};
  State susceptible{health, "susceptible"};
  State ill{health, "ill", {[this] { town.fallIll(); }, [this] { town.recover(); }}};
  State exposed{ill, "exposed"};
  State infectious{ill, "infectious"};
  Final recovered{health, "recovered"};

  Transition infection{"infection", susceptible, ill, On<Contact>{}};
  Transition onset{"onset", exposed, infectious,
                   After{[this] { return random().erlang(2, *town.latency); }}};
  Transition meeting{"meeting", infectious, AtRate{[this] { return *town.contacts; }},
                     [this] { meetSomeone(); }};
  Transition recovery{"recovery", infectious, recovered, After{*town.illness}};
};

Town::Town(Agent* parent, const Name& name) : Agent{parent, name} {
  for (int i = 0; i < *size; ++i) people.add(*this);
}

void Town::onStartup() {
  for (int i = 0; i < *firstCases; ++i) people[i].health.receive(Contact{});
}

int main(int argc, char** argv) { return runMain<Town>(argc, argv, "town"); }
