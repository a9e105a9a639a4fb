#include <skerry/statechart.hpp>
#include <skerry/trace.hpp>

#include "support/heap.hpp"
#include "trace/timeline.hpp"
#include "trace/trace_record.hpp"
#include "viewed.hpp"

namespace trace_test {
namespace {

using namespace skerry;
using namespace skerry::test;
using namespace std::chrono_literals;
using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Tracing : testing::Test {
  Viewed traced(const std::function<void()>& run, const TraceOptions& options = {}) {
    Trace trace{sim, file.path, options};
    run();
    trace.close();
    excerpt = json::parse(trace.excerptJson());
    unused = trace.unusedPaths();
    return Viewed{file.text()};
  }
  Viewed office(const TraceOptions& options = {}) {
    sim.create<Office>("o");
    return traced([this] { sim.runUntil(150s); }, options);
  }
  // One field of each step of the excerpt.
  [[nodiscard]] std::string column(const char* key) const {
    json values = json::array();
    for (const json& step : excerpt.at("steps")) values.push_back(step.value(key, json("-")));
    return values.dump();
  }

  ScratchFile file;
  Simulation sim;
  json excerpt;
  Story unused;
};

TEST_F(Tracing, ShowsEventsHopsAndDropsOnTheTracksOfTheirAgents) {
  const Viewed viewed = office();
  EXPECT_THAT(viewed.slices,
              ElementsAre("60 event o.client ask", "60 send o.client out 1",
                          "62 receive o.desk in 1", "62 drop o.desk dropped: filter",
                          "120 event o.client ask", "120 send o.client out 2",
                          "122 receive o.desk in 2", "122 receive o.desk.clerk in 2",
                          "122 post o.desk.clerk to an address -2", "125 receive o.client in -2"));
  EXPECT_THAT(viewed.arrows, ElementsAre("o.client out > o.desk in", "o.client out > o.desk in",
                                         "o.desk in > o.desk.clerk in",
                                         "o.desk.clerk to an address > o.client in"));
  EXPECT_EQ(json::parse(file.text()).at(0).at("args").at("format"), 1);
}

TEST_F(Tracing, GivesAnExcerptInWhichEachMessageAndRouteCanBeFollowed) {
  office();
  EXPECT_EQ(excerpt.at("lifelines").dump(), R"(["o.client","o.desk","o.desk.clerk"])");
  EXPECT_EQ(column("lifeline"), "[0,0,1,0,0,1,2,2,0]");
  EXPECT_EQ(column("text"), R"(["-","1","1","-","2","2","2","-2","-2"])");
  EXPECT_EQ(column("from"), R"(["-",null,1,"-",null,4,5,null,7])");
  EXPECT_EQ(column("delayed"), R"(["-",false,true,"-",false,true,false,false,true])");
  EXPECT_EQ(column("cause"), R"(["-",0,null,"-",3,null,null,6,null])");
  EXPECT_EQ(column("message"), R"(["-",1,1,"-",4,4,4,7,7])");
  EXPECT_EQ(column("route"), R"(["-",1,1,"-",4,4,4,4,4])");
  EXPECT_EQ(column("outcome"), R"(["-","forwarded","dropped","-","forwarded","forwarded",)"
                               R"("delivered","forwarded","delivered"])");
  EXPECT_EQ(excerpt.at("steps").at(2).at("drop"), "filter");
  EXPECT_EQ(excerpt.at("cut"), false);
}

TEST_F(Tracing, CutsTheExcerptAndSaysSo) {
  sim.create<Office>("o");
  traced([this] { sim.runUntil(Minutes{1000} + 30s); });
  EXPECT_EQ(excerpt.at("cut"), true);
  EXPECT_EQ(excerpt.at("totalSteps"), 500 * 9);
  ASSERT_EQ(excerpt.at("steps").size(), 2000U);
  // 2,000 is 2 more than a multiple of 9, so it ends with a question that has left.
  EXPECT_EQ(excerpt.at("steps").back().at("underWay"), 1);
  EXPECT_EQ(excerpt.at("steps").at(1).at("underWay"), 0);
}

TEST_F(Tracing, CutsTheExcerptAtAHundredLifelines) {
  auto& box = sim.create<Box>("box");
  traced([&] {
    for (int i = 0; i < 150; ++i) box.kids.add().out.send(i);
  });
  EXPECT_EQ(excerpt.at("lifelines").size(), 100U);
  EXPECT_EQ(excerpt.at("cut"), true);
}

TEST(Timeline, BeginsNewTracksAfter200000) {
  detail::TraceFile file{"/dev/null", true, detail::Timeline::ending};
  detail::Timeline timeline{file, {}};
  const auto trackOf = [&](int agent) {
    timeline.forgetSlices();
    return timeline.add(std::to_string(agent), "event", "e", "").track;
  };
  for (int agent = 0; agent < 199'999; ++agent) trackOf(agent);
  EXPECT_EQ(trackOf(7), 7U);
  EXPECT_EQ(trackOf(199'999), 199'999U);
  EXPECT_EQ(trackOf(7), 0U);
}

TEST(TraceRecords, ThatMakeNoSenseAreRefused) {
  using detail::TraceRecord;
  for (const TraceRecord::Facts& facts : std::initializer_list<TraceRecord::Facts>{
           {.time = -1s}, {.kind = detail::RecordKind{7}}, {.drop = DropCause{6}}}) {
    detail::ByteWriter out;
    TraceRecord{facts}.writeTo(out);
    detail::ByteReader in{out.bytes()};
    EXPECT_REFUSAL(TraceRecord::readFrom(in), "damaged");
  }
}

TEST_F(Tracing, KeepsToAStretchOfTimeWithBothItsEnds) {
  const Viewed viewed = office({.from = 62s, .until = 120s});
  EXPECT_THAT(viewed.slices, ElementsAre("62 receive o.desk in 1", "62 drop o.desk dropped: filter",
                                         "120 event o.client ask", "120 send o.client out 2"));
  EXPECT_THAT(viewed.arrows, IsEmpty());
}

TEST_F(Tracing, MarksItsBeginningSoThatAViewersRulerDoesNotStartAtTheFirstStep) {
  sim.create<Office>("o");
  const auto beginOf = [this](Time from, Time until) {
    return traced([&] { sim.runUntil(until); }, {.from = from, .overwrite = true}).begin;
  };
  EXPECT_EQ(beginOf(0s, 100s), 0);
  EXPECT_EQ(beginOf(0s, 200s), 100e6);
  EXPECT_EQ(beginOf(230s, 300s), 230e6);
}

TEST_F(Tracing, EndsItsTextOnceInAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  sim.create<Office>("o");
  {
    const Trace trace{sim, fmt::format("/dev/fd/{}", ends[1])};
    sim.runUntil(1min);
    sim.runUntil(150s);
  }
  close(ends[1]);
  std::string text(10'000, ' ');
  EXPECT_GT(read(ends[0], text.data(), text.size()), 0);
  close(ends[0]);
  EXPECT_EQ(Viewed{text}.slices.size(), 10U);
}

TEST_F(Tracing, KeepsToWholeNamesAndTellsWhichPathsMatchedNothing) {
  const Viewed viewed = office({.paths = {"o.desk.clerk", "o.client.in", "o.cli"}});
  EXPECT_THAT(viewed.slices,
              ElementsAre("122 receive o.desk.clerk in 2", "122 post o.desk.clerk to an address -2",
                          "125 receive o.client in -2"));
  EXPECT_THAT(unused, ElementsAre("o.cli"));
}

TEST_F(Tracing, DrawsAnArrowPastThePortsThatItLeavesOut) {
  auto& from = sim.create<Box>("from");
  auto& to = sim.create<Box>("to");
  connect(from.out, to.in);
  for (int i = 0; i < 2; ++i) connect(to.in, to.kids.add().in);
  const Viewed viewed = traced([&] { from.out.send(1); }, {.paths = {"from", "to.kids[*].in"}});
  EXPECT_THAT(viewed.arrows, ElementsAre("from out > to.kids[0] in", "from out > to.kids[1] in"));
}

TEST_F(Tracing, StartsEachArrowOfAForkAtTheForkThoughAnAnswerHasComeBetween) {
  auto& hub = sim.create<Box>("hub");
  auto& first = sim.create<Box>("first");
  connect(hub.out, first.in);
  connect(first.out, hub.in);
  connect(hub.out, sim.create<Box>("second").in);
  first.in.onReceive([&](int number) { first.out.send(number); });
  EXPECT_THAT(traced([&] { hub.out.send(1); }).arrows,
              ElementsAre("hub out > first in", "first out > hub in", "hub out > second in"));
}

TEST_F(Tracing, KeepsTheSlicesOfOneInstantWithinAViewersDepth) {
  auto& box = sim.create<Box>("box");
  connect(box.out, sim.create<Sink<int>>("sink").in);
  const Viewed viewed = traced([&] {
    for (int i = 0; i < 600; ++i) box.out.send(i);
    sim.runUntil(1s);
    for (int i = 0; i < 200; ++i) box.out.send(i);
  });
  EXPECT_EQ(viewed.arrows, Story(800, "box out > sink in"));
  EXPECT_EQ(viewed.tallestStack, 100U);
  EXPECT_EQ(viewed.trackCount(), 2U * 6U);
}

TEST_F(Tracing, ShowsTheDropsOfAStatechartAndOfAPortThatIsGone) {
  auto& box = sim.create<Box>("box");
  charts::Statechart chart{&box, "chart"};
  const charts::State idle{chart, "idle"};
  Box& kid = box.kids.add();
  box.in.onReceive([&](int number) { chart.receive(number); });
  const Viewed viewed = traced([&] {
    box.send(box.in.address(), 1, 1s);
    box.send(kid.in.address(), 2, 2s);
    box.kids.remove(kid);
    sim.run();
  });
  EXPECT_THAT(viewed.slices, Contains("1 drop box dropped: unhandled"));
  EXPECT_THAT(viewed.slices, Contains("2 drop box.kids[removed] dropped: receiver gone"));
  EXPECT_THAT(viewed.arrows, Contains("box to an address > box.kids[removed] in"));
}

TEST_F(Tracing, WritesEveryNanosecondOfATimeAfterCenturies) {
  auto& box = sim.create<Box>("box");
  box.later.create(Time::fromNanoseconds(9'000'000'000'000'000'007), [] {});
  traced([this] { sim.run(); });
  EXPECT_THAT(file.text(), HasSubstr(R"("ts":9000000000000000.007,)"));
}

struct Shout {
  friend std::ostream& operator<<(std::ostream& out, Shout /*shout*/) {
    return out << "a\n\x01\x7f\"\xC3" << std::string(193, 'x') << "\xC3\xA9";
  }
};

TEST_F(Tracing, KeepsAnyBytesOfNamesAndMessagesAsText) {
  auto& source = sim.create<Source<Shout>>(oddName);
  const std::string start = "a\n\x01\x7f\"\\xc3" + std::string(193, 'x');
  EXPECT_EQ(traced([&] { source.out.send({}); }).slices.at(0),
            "0 send " + oddNameAsText + " out " + start + "\xC3\xA9");
  EXPECT_EQ(excerpt.at("lifelines").at(0), oddNameAsText);
  EXPECT_EQ(excerpt.at("steps").at(0).at("text"), start + "...");
}

TEST_F(Tracing, LeavesAWholeFileAfterAFailedRun) {
  sim.create<Office>("o").clerk.in.onReceive([](int) { throw std::runtime_error{"on strike"}; });
  {
    const Trace trace{sim, file.path};
    EXPECT_REFUSAL(sim.run(), "on strike");
    excerpt = json::parse(trace.excerptJson());
  }
  EXPECT_EQ(Viewed{file.text()}.slices.back(), "122 receive o.desk.clerk in 2");
  EXPECT_EQ(excerpt.at("steps").back().at("outcome"), "unfinished");
}

TEST_F(Tracing, StreamsWholeLinesInBoundedMemory) {
  auto& model = sim.create<Office>("o");
  const Trace trace{sim, file.path};
  std::vector<std::size_t> heap;
  std::string earlyText;
  model.desk.later.create(Minutes{500}, [&] { earlyText = file.text(); });
  for (const int minute : {1000, 11000}) {
    model.desk.later.create(Minutes{minute}, [&] { heap.push_back(heapInUse()); });
  }
  sim.runUntil(Minutes{11000});
  // It is what a kill would have left.
  EXPECT_GT(Viewed{earlyText}.slices.size(), 1000U);
  EXPECT_GT(std::filesystem::file_size(file.path), 5'000'000U);
  EXPECT_LT(heap.at(1), heap.at(0) + 20'000);
}

TEST_F(Tracing, TellsApartAgentsThatFollowEachOtherAtOneAddress) {
  auto& box = sim.create<Box>("box");
  const Viewed viewed = traced([&] {
    for (int i = 0; i < 3; ++i) {
      Box& kid = box.kids.add();
      kid.out.send(i);
      box.kids.remove(kid);
      sim.run();
    }
  });
  EXPECT_THAT(viewed.slices, Contains("0 send box.kids[2] out 2"));
}

TEST_F(Tracing, OutlivesItsSimulation) {
  sim.create<Office>("o");
  Trace trace{sim, file.path};
  sim.runUntil(1min);
  sim = Simulation{};
  trace.close();
  EXPECT_EQ(Viewed{file.text()}.slices.size(), 2U);
}

TEST_F(Tracing, RefusesWhatIsWrongAndLosesNoFile) {
  const auto begin = [this](const std::string& path, const TraceOptions& options) {
    const Trace trace{sim, path, options};
  };
  std::ofstream{file.path} << "precious";
  EXPECT_REFUSAL(begin(file.path, {}), "exists already");
  EXPECT_REFUSAL(begin(file.path, {.from = 2s, .until = 1s, .overwrite = true}), "end at 1s");
  for (const std::string path : {"", "shop.", "shop.*"}) {
    EXPECT_REFUSAL(begin(file.path, {.paths = {path}, .overwrite = true}), "cannot trace");
  }
  EXPECT_REFUSAL(begin(file.path + "/below", {}), "Not a directory");
  EXPECT_REFUSAL(begin("/dev/full", {}), "No space left");

  const ScratchFile other;
  Trace first{sim, other.path};
  EXPECT_REFUSAL(begin(file.path, {.overwrite = true}), "has a Trace already");
  sim.create<Box>("box").later.create(1s, [&] { first.close(); });
  EXPECT_REFUSAL(sim.run(), "between run calls");
  first.close();
  EXPECT_EQ(file.text(), "precious");
  begin(file.path, {.overwrite = true});
  EXPECT_THAT(Viewed{file.text()}.slices, IsEmpty());
}

}  // namespace
}  // namespace trace_test
