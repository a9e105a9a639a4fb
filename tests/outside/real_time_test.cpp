#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "door.hpp"
#include "support/refusals.hpp"

namespace skerry::test {
namespace {

class ManualClock final : public WallClock {
public:
  [[nodiscard]] Time now() const override { return now_; }
  void callAt(Time time, std::function<void()> call) override {
    alarm = call ? time : Time::infinity();
    atAlarm_ = std::move(call);
  }
  void callSoon(std::function<void()> call) override { soon_.push_back(std::move(call)); }

  /// Jumps to `time`, as if the process had slept until then.
  void moveTo(Time time) {
    now_ = time;
    while (!soon_.empty() || alarm <= now_) {
      for (const auto& call : std::exchange(soon_, {})) call();
      if (alarm > now_) continue;
      alarm = Time::infinity();
      std::exchange(atAlarm_, {})();
    }
  }

  Time alarm = Time::infinity();

private:
  Time now_;
  std::function<void()> atAlarm_;
  std::vector<std::function<void()>> soon_;
};

struct Paced : testing::Test {
  void start(const RealTimeOptions& options) {
    pace.emplace(sim, clock, options);
    pace->start([this](RunEnd how, std::exception_ptr thrown) {
      end = how;
      failure = std::move(thrown);
    });
    clock.moveTo(0s);
  }

  Simulation sim;
  Door& door = sim.create<Door>("door");
  ManualClock clock;
  std::optional<RealTime> pace;
  std::optional<RunEnd> end;
  std::exception_ptr failure;
};

TEST_F(Paced, SleepsUntilTheNextEventAtItsScale) {
  start({.scale = 4, .until = 25s});
  EXPECT_EQ(clock.alarm, 2500ms);
  clock.moveTo(2499ms);
  EXPECT_TRUE(door.lines.empty());
  clock.moveTo(2500ms);
  clock.moveTo(5s);
  EXPECT_EQ(door.lines, (Lines{"tick at 10s", "tick at 20s"}));
  EXPECT_EQ(clock.alarm, 6250ms);
  clock.moveTo(6250ms);
  EXPECT_EQ(end, RunEnd::completed);
  EXPECT_EQ(sim.now(), 25s);
  EXPECT_EQ(pace->lag().worst, 0s);
}

TEST_F(Paced, InputWakesItAndBearsTheTimeAtWhichItCame) {
  const Injector<int> injector{door.in};
  start({.scale = 2});
  inject(injector, 7);
  clock.moveTo(1500ms);
  EXPECT_EQ(door.lines, Lines{"7 at 3s"});
  inject(injector, -1);
  clock.moveTo(2s);
  EXPECT_EQ(end, RunEnd::finished);
  EXPECT_EQ(injector.send(1), InputAdmission::closed);
}

TEST_F(Paced, ReportsItsLagAndCatchesUpWithoutLeavingAnEventOut) {
  start({});
  clock.moveTo(100'003s);
  EXPECT_EQ(door.lines.size(), 10'000U);
  EXPECT_EQ(pace->lag().worst, 99'993s);
  clock.moveTo(100'010s);
  EXPECT_EQ(pace->lag().latest, 0s);
}

TEST_F(Paced, WithNoEventLeftItWaitsOnlyIfInputCanCome) {
  door.tick.reset();
  start({});
  EXPECT_EQ(std::exchange(end, {}), RunEnd::completed);
  const Injector<int> injector{door.in};
  start({});
  EXPECT_FALSE(end);
  EXPECT_EQ(clock.alarm, Time::infinity());
  sim.interrupt();
  clock.moveTo(1s);
  EXPECT_EQ(end, RunEnd::interrupted);
}

TEST_F(Paced, AnInterruptKeepsTheTimeSpentIdleButRunsNoFurtherEvent) {
  start({});
  sim.interrupt();
  clock.moveTo(7s);
  EXPECT_EQ(std::exchange(end, {}), RunEnd::interrupted);
  EXPECT_EQ(sim.now(), 7s);
  start({});
  sim.interrupt();
  clock.moveTo(15s);
  EXPECT_EQ(end, RunEnd::interrupted);
  EXPECT_TRUE(door.lines.empty());
}

TEST_F(Paced, PassesOnWhatTheModelThrows) {
  const EventTimeout fault{&door, "fault", Once{1s}, [] { throw std::runtime_error{"jam"}; }};
  start({});
  clock.moveTo(1s);
  ASSERT_TRUE(failure);
  EXPECT_REFUSAL(std::rethrow_exception(failure), "door.fault at 1s", "jam");
}

TEST_F(Paced, RefusesABadScaleAndASecondDriver) {
  EXPECT_REFUSAL(start({.scale = 0}), "scale");
  start({});
  EXPECT_REFUSAL(RealTime{sim}.run(), "driven already");
}

TEST_F(Paced, RunsOnTheApplicationsContextBesideItsHandlers) {
  door.tick.reset();
  const Injector<int> injector{door.in};
  boost::asio::io_context context;
  RealTime onContext{sim, context};
  onContext.start([this](RunEnd how, const std::exception_ptr&) { end = how; });
  boost::asio::post(context, [&] { inject(injector, -1); });
  context.run();
  EXPECT_EQ(end, RunEnd::finished);
}

}  // namespace
}  // namespace skerry::test
