#include "support/floor.hpp"
#include "support/heap.hpp"
#include "support/refusals.hpp"

namespace skerry::blocks::resources_test {
namespace {

using namespace std::chrono_literals;
using test::Arrivals;
using Shifts = Schedule<std::int64_t>;

class Resources : public test::Floor {
protected:
  ResourcePool& pool(const ResourcePoolSettings& settings = {}) {
    return make<ResourcePool>(settings);
  }
  Seize<int>& seize(const SeizeSettings<int>& settings) { return make<Seize<int>>(settings); }
  Service<int>& service(const ServiceSettings<int>& settings, const Arrivals& items) {
    auto& made = make<Service<int>>(settings);
    feed(made.in, items);
    return made;
  }
  const Arrivals& served(const ServiceSettings<int>& settings, const Arrivals& items) {
    return drain(service(settings, items).out);
  }

  struct Ends {
    Arrivals low, ejected, high;
  };

  // Four low jobs take one unit each of 8 at 0 for 10; at 2 a high job needs 6 for 5.
  Ends afterPreemption(WhenPreempted rule) {
    auto& units = pool({.capacity = 8});
    auto& low = service({.needs = {units}, .time = 10s, .whenPreempted = rule},
                        {{1, 0}, {2, 0}, {3, 0}, {4, 0}});
    const auto& done = drain(low.out);
    const auto& ejected = drain(low.preempted);
    const auto& high = served(
        {.needs = {{units, 6}}, .time = 5s, .queue = {.priority = 1}, .preempts = true}, {{9, 2}});
    sim.run();
    EXPECT_EQ(units.preemptions.count(), rule == WhenPreempted::never ? 0 : 2);
    EXPECT_EQ(units.busy(), 0);
    return {done, ejected, high};
  }
};

TEST_F(Resources, PreemptionTakesExactlyTwoVictimsWhoResume) {
  const Ends ends = afterPreemption(WhenPreempted::resume);
  EXPECT_EQ(ends.low, (Arrivals{{1, 10}, {2, 10}, {3, 15}, {4, 15}}));
  EXPECT_EQ(ends.high, (Arrivals{{9, 7}}));
}

TEST_F(Resources, VictimsThatRestartNeedTheirWholeTime) {
  EXPECT_EQ(afterPreemption(WhenPreempted::restart).low,
            (Arrivals{{1, 10}, {2, 10}, {3, 17}, {4, 17}}));
}

TEST_F(Resources, EjectedVictimsLeaveAtOnce) {
  const Ends ends = afterPreemption(WhenPreempted::eject);
  EXPECT_EQ(ends.low, (Arrivals{{1, 10}, {2, 10}}));
  EXPECT_EQ(ends.ejected, (Arrivals{{4, 2}, {3, 2}}));
}

TEST_F(Resources, NobodyIsPreemptedUnlessThatFreesEnough) {
  EXPECT_EQ(afterPreemption(WhenPreempted::never).high, (Arrivals{{9, 15}}));
}

TEST_F(Resources, AVictimWhoseUnitsTurnOutNotToBeNeededIsSpared) {
  auto& units = pool({.capacity = 4});
  auto& work = service({.needs = {{units, [](int item) { return item % 10; }}},
                        .time = 10s,
                        .queue = {.priority = [](int item) { return item / 10; }},
                        .preempts = true,
                        .whenPreempted = WhenPreempted::eject},
                       {{1, 0}, {11, 0}, {22, 0}, {33, 1}});
  const auto& done = drain(work.out);
  const auto& ejected = drain(work.preempted);
  sim.run();
  EXPECT_EQ(ejected, (Arrivals{{1, 1}, {22, 1}}));
  EXPECT_EQ(done, (Arrivals{{11, 10}, {33, 11}}));
}

TEST_F(Resources, AnItemThatIsEjectedLosesAllTheUnitsThatTheWinnerCountedOn) {
  using Job = Holding<int>;
  auto& room = pool();
  auto& doctor = pool();
  auto& admit = seize({.needs = {room}});
  auto& consult = make<Service<Job>>(
      ServiceSettings<Job>{.needs = {doctor}, .time = 10s, .whenPreempted = WhenPreempted::eject});
  chain(admit, consult);
  connect(consult.preempted, make<Delay<Job>>(DelaySettings<Job>{.time = 20s}).in);
  feed(admit.in, {{1, 0}});
  const auto& high = served(
      {.needs = {doctor, room}, .time = 5s, .queue = {.priority = 1}, .preempts = true}, {{9, 2}});
  sim.run();
  EXPECT_EQ(high, (Arrivals{{9, 7}}));
  EXPECT_EQ(room.busyUnits.max(), 1);
  EXPECT_EQ(consult.delay.preempted.count(), 1);
  EXPECT_EQ(sim.now(), 22s);
}

TEST_F(Resources, AVictimGoesBeforeItsEqualsThatHaveNotBegun) {
  auto& unit = pool();
  const auto& done = served({.needs = {unit},
                             .time = 4s,
                             .queue = {.priority = [](int item) { return item / 10; }},
                             .preempts = true},
                            {{1, 0}, {2, 0}, {10, 1}, {11, 2}});
  sim.run();
  EXPECT_EQ(done, (Arrivals{{10, 5}, {11, 9}, {1, 12}, {2, 16}}));
}

TEST_F(Resources, AVictimAlsoGoesBeforeEqualsThatHaveWaitedLonger) {
  const auto& done = served(
      {.needs = {pool()},
       .time = 4s,
       .queue = {.discipline = Discipline::lifo, .priority = [](int item) { return item / 10; }},
       .preempts = true},
      {{1, 0}, {2, 1}, {3, 2}, {10, 5}});
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 4}, {10, 9}, {3, 12}, {2, 16}}));
}

TEST_F(Resources, UtilisationCountsOnlyTheTimeOnShift) {
  auto& staff = pool({.schedule = Shifts::at({{0s, 2}, {10s, 0}, {20s, 1}})});
  const auto& done = served({.needs = {staff}, .time = 6s}, {{1, 0}, {2, 15}});
  sim.runUntil(30s);
  EXPECT_EQ(done, (Arrivals{{1, 6}, {2, 26}}));
  EXPECT_DOUBLE_EQ(staff.utilisation.mean(), 0.4);
}

TEST_F(Resources, AtTheEndOfAShiftWorkIsFinishedOrPreempted) {
  const auto shifts = Shifts::at({{0s, 1}, {4s, 0}}, 10s);
  auto& staying = pool({.schedule = shifts});
  auto& leaving = pool({.schedule = shifts, .atShiftEnd = AtShiftEnd::preempt});
  const auto& finished = served({.needs = {staying}, .time = 6s}, {{1, 0}, {2, 0}});
  const auto& preempted = served({.needs = {leaving}, .time = 6s}, {{1, 0}, {2, 0}});
  sim.runUntil(40s);
  EXPECT_EQ(finished, (Arrivals{{1, 6}, {2, 16}}));
  EXPECT_EQ(preempted, (Arrivals{{1, 12}, {2, 24}}));
  EXPECT_EQ(staying.utilisation.summary().max(), 1);
}

// Clocks in Berlin went forward on Sunday, 31 March 2024.
TEST_F(Resources, CalendarSchedulesKeepLocalTime) {
  sim = Simulation{{.start = Date{"2024-03-27 12:00"}, .zone = "Europe/Berlin"}};
  using std::chrono::Friday, std::chrono::Monday;
  const auto& weekly = pool({.schedule = Shifts::weekly({{Monday, 8h, 3}, {Friday, 17h, 1}})});
  const auto& daily = pool({.schedule = Shifts::daily({{8h, 2}, {22h, 5}})});
  const auto& dated = pool({.schedule = Shifts::dated({{"2024-04-01 08:00", 7}})});
  const auto capacitiesAt = [&](const Date& date) {
    sim.runUntil(date);
    return std::array{weekly.capacity(), daily.capacity(), dated.capacity()};
  };
  using Three = std::array<std::int64_t, 3>;
  EXPECT_EQ(capacitiesAt("2024-03-27 12:00"), (Three{3, 2, 0}));
  EXPECT_EQ(capacitiesAt("2024-04-01 07:59"), (Three{1, 5, 0}));
  EXPECT_EQ(capacitiesAt("2024-04-01 08:00"), (Three{3, 2, 7}));
}

// That night, 02:00 was followed by 03:00.
TEST_F(Resources, AnEntryInASkippedHourDelaysNoLaterOne) {
  sim = Simulation{{.start = Date{"2024-03-30 12:00"}, .zone = "Europe/Berlin"}};
  const auto& staff = pool({.schedule = Shifts::daily({{1h, 1}, {150min, 2}, {3h, 3}})});
  sim.runUntil(Date{"2024-03-31 01:59"});
  EXPECT_EQ(staff.capacity(), 1);
  sim.runUntil(Date{"2024-03-31 03:00"});
  EXPECT_EQ(staff.capacity(), 3);
  sim.runUntil(Date{"2024-04-01 02:30"});
  EXPECT_EQ(staff.capacity(), 2);
}

// The unit fails at 2, while its item is at a gate, and an entry of the schedule follows at 3.
TEST_F(Resources, AChangeOfShiftDoesNotLetAFailedUnitWork) {
  using Job = Holding<int>;
  auto& machine = pool({.schedule = Shifts::at({{0s, 1}, {3s, 1}}), .uptime = 2s, .repair = 8s});
  auto& take = seize({.needs = {machine}});
  auto& gate = make<Hold<Job>>(HoldSettings{.closed = true});
  auto& release = make<Release<int>>();
  chain(take, make<Queue<Job>>(), gate, make<Delay<Job>>(DelaySettings<Job>{.time = 1s}), release);
  feed(take.in, {{1, 0}});
  const auto& done = drain(release.out);
  sim.runUntil(4s);
  gate.open();
  sim.runUntil(20s);
  EXPECT_EQ(done, (Arrivals{{1, 11}}));
}

TEST_F(Resources, AFailureInterruptsWorkUntilTheRepair) {
  auto& machine = pool({.uptime = 4s, .repair = 3s});
  const auto& done = served({.needs = {machine}, .time = 10s}, {{1, 0}});
  sim.runUntil(17s);
  EXPECT_EQ(done, (Arrivals{{1, 16}}));
  EXPECT_EQ(machine.failures.count(), 2);
}

TEST_F(Resources, UnitsAreUpForTheirShareOfTheTime) {
  auto& fleet = pool({.capacity = 20, .uptime = exponential(3s), .repair = exponential(1s)});
  sim.runUntil(1000s);
  // The time average of a two-state chain has the variance 2 p (1 - p) / ((1/3 + 1) t).
  EXPECT_NEAR(fleet.workingUnits.mean(), 15, 4 * std::sqrt(20 * 2 * 0.75 * 0.25 * 0.75 / 1000));
}

TEST_F(Resources, AnItemThatGivesUpReleasesEachUnitOnce) {
  const std::array pools{&pool(), &pool(), &pool()};
  auto& first = seize({.needs = {*pools[0], *pools[1], *pools[2]}});
  auto& second = make<Seize<Holding<int>>>(
      SeizeSettings<Holding<int>>{.needs = {pool({.capacity = 0})}, .queue = {.timeout = 4s}});
  chain(first, second);
  connect(second.timeout, make<Sink<Holding<int>>>().in);
  feed(first.in, {{1, 0}});
  sim.runUntil(10s);
  for (const ResourcePool* each : pools) {
    EXPECT_DOUBLE_EQ(each->busyUnits.mean(), 0.4);
    EXPECT_EQ(each->busyUnits.min(), 0);
  }
}

TEST_F(Resources, UnitsCanBeReleasedInAnyOrder) {
  using Job = Holding<int>;
  auto& crane = pool();
  auto& berth = pool();
  auto& both = seize({.needs = {crane, berth}});
  auto& done = make<Release<int>>();
  const DelaySettings<Job> second{.time = 1s};
  chain(both, make<Delay<Job>>(second), make<Release<Job>>(std::vector{std::cref(crane)}),
        make<Delay<Job>>(second), done);
  feed(both.in, {{1, 0}});
  sim.runUntil(4s);
  EXPECT_DOUBLE_EQ(crane.utilisation.mean(), 0.25);
  EXPECT_DOUBLE_EQ(berth.utilisation.mean(), 0.5);
}

TEST_F(Resources, AnItemThatSeizesAndReleasesAPoolInALoopDoesNotGrow) {
  using Job = Holding<int>;
  auto& room = pool();
  auto& nurse = pool();
  auto& admit = seize({.needs = {room}});
  auto& call = make<Seize<Job>>(SeizeSettings<Job>{.needs = {nurse}});
  chain(admit, call, make<Delay<Job>>(DelaySettings<Job>{.time = 1s}),
        make<Release<Job>>(std::vector{std::cref(nurse)}), call);
  admit.in.receive(1);
  sim.runUntil(100s);
  const auto before = test::heapInUse();
  sim.runUntil(1000s);
  EXPECT_LT(test::heapInUse(), before + 4096);
  EXPECT_EQ(call.left.count(), 1001);
  EXPECT_EQ(room.busy(), 1);
}

TEST_F(Resources, AnItemThatIsHeldBackKeepsItsUnits) {
  auto& unit = pool();
  auto& work = service({.needs = {unit}, .time = 1s}, {{1, 0}, {2, 0}});
  auto& gate = closedGate();
  chain(work, gate);
  const auto& done = drain(gate.out);
  sim.runUntil(5s);
  gate.open();
  sim.run();
  EXPECT_EQ(done, (Arrivals{{1, 5}, {2, 6}}));
}

TEST_F(Resources, BlocksThatShareAPoolAreServedByPriorityAndThenByAge) {
  auto& unit = pool();
  const auto& a = served({.needs = {unit}, .time = 10s}, {{1, 0}, {2, 1}, {3, 3}});
  const auto& b = served({.needs = {unit}, .time = 10s}, {{4, 2}});
  const auto& c = served({.needs = {unit}, .time = 10s, .queue = {.priority = 1}}, {{5, 4}});
  sim.run();
  EXPECT_EQ(a, (Arrivals{{1, 10}, {2, 30}, {3, 50}}));
  EXPECT_EQ(b, (Arrivals{{4, 40}}));
  EXPECT_EQ(c, (Arrivals{{5, 20}}));
}

TEST_F(Resources, ALargeNeedIsNotStarvedButOneThatWaitsForAnotherPoolIsPassed) {
  auto& units = pool({.capacity = 2});
  served({.needs = {units, pool({.capacity = 0})}, .time = 1s}, {{7, 0}});
  const auto& small = served({.needs = {units}, .time = 4s}, {{1, 1}, {3, 3}});
  const auto& large = served({.needs = {{units, std::identity{}}}, .time = 4s}, {{2, 2}});
  sim.run();
  EXPECT_EQ(large, (Arrivals{{2, 9}}));
  EXPECT_EQ(small, (Arrivals{{1, 5}, {3, 13}}));
}

TEST_F(Resources, AFullServiceNamesItselfThoughItsOverflowHasAPortBeyond) {
  auto& work = service({.needs = {pool()}, .time = 9s, .queue = {.capacity = 1}},
                       {{1, 0}, {2, 0}, {3, 0}, {4, 1}});
  EXPECT_REFUSAL(sim.run(), work.path(), "is full");
  const auto& lost = drain(work.overflow);
  sim.run();
  EXPECT_EQ(lost, (Arrivals{{4, 1}}));
}

TEST_F(Resources, APoolMayBeDestroyedBeforeTheItemsThatHoldItsUnits) {
  struct Shop : Agent {
    using Agent::Agent;
    Sink<Holding<int>> keeper{this, "keeper", [this](Holding<int>& job) { kept = std::move(job); }};
    Holding<int> kept;
    ResourcePool unit{this, "unit"};
    Seize<int> seize{this, "seize", {.needs = {unit}}};
  };
  auto& shop = make<Shop>();
  chain(shop.seize, shop.keeper);
  shop.seize.in.receive(1);
  shop.seize.in.receive(2);
  EXPECT_EQ(shop.kept.lease.units(shop.unit), 1);
  Holding<int> survivor = std::move(shop.kept);
  sim = Simulation{};
  survivor.lease.releaseAll();
  EXPECT_EQ(*survivor, 1);
}

TEST_F(Resources, WrongSettingsAreRefusedWithTheirCause) {
  EXPECT_REFUSAL(pool({.capacity = -1}), "capacity is -1");
  EXPECT_REFUSAL(pool({.capacity = unlimited}), "from 0 to 1000000000000000");
  EXPECT_REFUSAL(pool({.capacity = 10'000'001, .uptime = 1s, .repair = 1s}), "from 0 to 10000000");
  EXPECT_REFUSAL(pool({.capacity = 1, .schedule = Shifts::at({{0s, 1}})}), "not both");
  EXPECT_REFUSAL(pool({.uptime = 1s}), "`.repair`");
  EXPECT_REFUSAL(seize({}), "`.needs`");
  EXPECT_REFUSAL(seize({.needs = {{pool(), -1}}}).in.receive(1), "units is -1");
}

}  // namespace
}  // namespace skerry::blocks::resources_test
