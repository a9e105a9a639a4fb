#include <skerry/blocks/sink.hpp>
#include <skerry/diagram.hpp>
#include <skerry/trace.hpp>

#include "support/heap.hpp"
#include "support/program.hpp"
#include "watched.hpp"

namespace diagram_test {
namespace {

using namespace skerry;
using namespace skerry::test;
using namespace std::chrono_literals;
using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;

Story agentsOf(const Picture& picture) {
  Story lines;
  for (const Picture::Agent& agent : picture.agents) {
    lines.push_back(fmt::format("{} {} {}{}", agent.path, agent.count, agent.type,
                                agent.island ? " island" : ""));
  }
  return lines;
}

Story waysOf(const Picture& picture) {
  const auto pathOf = [&](Picture::Id id) {
    const Picture::Port& port = picture.ports.at(id);
    return picture.agents.at(port.agent).path + "." + port.name;
  };
  Story lines;
  for (const Picture::Connection& one : picture.connections) {
    lines.push_back(fmt::format("{} {} {}: {}/{} on {}{}", pathOf(one.from),
                                one.bothWays ? "<>" : ">", pathOf(one.to), one.messages,
                                one.messagesBack, one.count,
                                one.delay ? " after " + one.delay->toString() : ""));
  }
  for (const Picture::Addressed& one : picture.addressed) {
    lines.push_back(fmt::format("{} @ {}: {} after {}", picture.agents.at(one.agent).path,
                                pathOf(one.port), one.messages, one.delay.toString()));
  }
  return lines;
}

// The texts that Graphviz draws for the picture.
Story drawn(const Picture& picture) {
  const ScratchFile file;
  std::ofstream{file.path} << picture.toDot();
  const ProgramResult result = runProgram("/usr/bin/env", {"dot", "-Tjson", file.path});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  Story texts;
  const json leaves = json::parse(result.out).flatten();
  for (const auto& leaf : leaves.items()) {
    if (leaf.key().ends_with("/text")) texts.push_back(leaf.value());
  }
  return texts;
}

struct Drawing : testing::Test {
  Simulation sim;
  Diagram diagram{sim};
};

TEST_F(Drawing, ShowsNestedAgentsWithTheirConnectionsAndCounts) {
  sim.create<Office>("o");
  sim.runUntil(5min + 30s);
  const Picture picture = diagram.picture();
  EXPECT_THAT(
      agentsOf(picture),
      ElementsAre("o 1 Office", "o.client 1 Box", "o.client.kids[*] 0 Box", "o.desk 1 Box",
                  "o.desk.kids[*] 0 Box", "o.desk.clerk 1 Box", "o.desk.clerk.kids[*] 0 Box"));
  EXPECT_THAT(waysOf(picture), ElementsAre("o.client.out > o.desk.in: 5/0 on 1 after 2s",
                                           "o.desk.in > o.desk.clerk.in: 2/0 on 1",
                                           "o.desk.clerk @ o.client.in: 2 after 3s"));
  const json form = json::parse(picture.toJson());
  EXPECT_EQ(form.at("format"), 1);
  EXPECT_EQ(form.at("agents").at(1).at("parts").dump(),
            R"([{"drops":{},"events":5,"name":"ask"}])");
  EXPECT_EQ(form.at("ports").at(3).dump(),
            R"({"agent":3,"drops":{"filter":3},"name":"in","received":5,"receives":"int",)"
            R"("sends":null,"sent":0})");
  EXPECT_THAT(drawn(picture),
              IsSupersetOf({"clerk", "Office", "ask: 5", "5", "2s", "3 dropped: filter"}));
}

struct Peer : Agent {
  using Agent::Agent;
  Port<int> line{this, "line"};
};

struct Star : Agent {
  using Agent::Agent;

  Peer& addPeer(Time delay) {
    Peer& peer = peers.add();
    connect(hub.line, peer.line, delay);
    return peer;
  }

  Peer hub{this, "hub"};
  Population<Peer> peers{this, "peers"};
};

TEST_F(Drawing, ShowsThreeMembersApartAndFoldsFourWithTheirSums) {
  auto& star = sim.create<Star>("s");
  for (int i = 1; i <= 3; ++i) star.addPeer(Seconds{i});
  star.hub.line.send(1);
  star.peers[2].line.send(1);
  EXPECT_THAT(waysOf(diagram.picture()),
              Contains("s.hub.line <> s.peers[2].line: 1/1 on 1 after 3s"));
  star.addPeer(5s).line.send(1);
  EXPECT_THAT(agentsOf(diagram.picture()),
              ElementsAre("s 1 Star", "s.hub 1 Peer", "s.peers[*] 4 Peer"));
  EXPECT_THAT(waysOf(diagram.picture()),
              ElementsAre("s.hub.line <> s.peers[*].line: 3/2 on 4 after 1s to 5s"));
}

TEST_F(Drawing, CountsEachConnectionOfAFoldedRingOnce) {
  auto& peers = sim.create<Star>("s").peers;
  for (int i = 0; i < 6; ++i) peers.add();
  for (int i = 0; i < 6; ++i) connect(peers[i].line, peers[(i + 1) % 6].line);
  peers[0].line.send(1);
  EXPECT_THAT(waysOf(diagram.picture()),
              ElementsAre("s.peers[*].line <> s.peers[*].line: 2/0 on 6"));
}

TEST_F(Drawing, KeepsTheCountsOfMembersThatComeAndGoInBoundedMemory) {
  auto& star = sim.create<Star>("s");
  const auto visit = [&](int count) {
    for (int i = 0; i < count; ++i) {
      Peer& peer = star.addPeer(1s);
      peer.line.send(1);
      star.peers.remove(peer);
      sim.run();
    }
    return heapInUse();
  };
  const std::size_t before = visit(100);
  EXPECT_LT(visit(5000), before + 10'000);
  EXPECT_THAT(waysOf(diagram.picture()),
              ElementsAre("s.peers[*].line > s.hub.line: 5100/0 on 0 after 1s"));
}

TEST_F(Drawing, FoldsSmallPopulationsThatMakeALargeModel) {
  const auto grow = [](Box& top) {
    std::vector<Box*> level{&top};
    for (int depth = 0; depth < 6; ++depth) {
      for (Box* box : std::exchange(level, {})) {
        for (int i = 0; i < 3; ++i) level.push_back(&box->kids.add());
      }
    }
  };
  grow(sim.create<Box>("b"));
  EXPECT_THAT(agentsOf(diagram.picture()),
              Contains("b.kids[0].kids[2].kids[*].kids[*].kids[*].kids[*] 81 Box"));
  // With two more like it, that would be more than 120 boxes.
  grow(sim.create<Box>("c"));
  grow(sim.create<Box>("d"));
  EXPECT_THAT(agentsOf(diagram.picture()),
              Contains("b.kids[*].kids[*].kids[*].kids[*].kids[*].kids[*] 729 Box"));
}

TEST_F(Drawing, FoldsARowOfPortsOnlyIfItFansOutToAFoldedPopulation) {
  auto& star = sim.create<Star>("s");
  Ports<OutPort<int>> fan{&star.hub, "fan"};
  Ports<OutPort<int>> exits{&star.hub, "exits"};
  for (int i = 0; i < 4; ++i) connect(fan.add(), star.peers.add().line);
  for (int i = 0; i < 2; ++i) connect(exits.add(), star.hub.line);
  EXPECT_THAT(waysOf(diagram.picture()), ElementsAre("s.hub.fan[*] > s.peers[*].line: 0/0 on 4",
                                                     "s.hub.exits[0] > s.hub.line: 0/0 on 1",
                                                     "s.hub.exits[1] > s.hub.line: 0/0 on 1"));
}

TEST_F(Drawing, ShowsARowOfEightPortsApartAndFoldsNine) {
  Ports<OutPort<int>> row{&sim.create<Agent>("a"), "row", 8};
  EXPECT_EQ(diagram.picture().ports.size(), 8U);
  row.add();
  EXPECT_EQ(diagram.picture().ports.size(), 1U);
}

TEST_F(Drawing, DrawsALibraryBlockClosedUnlessSomethingWasDroppedInIt) {
  auto& top = sim.create<Peer>("top");
  blocks::Sink<int> block{&top, "block"};
  Peer inner{&block, "inner"};
  EXPECT_THAT(drawn(diagram.picture()), testing::Not(Contains("inner")));
  inner.line.send(1);
  EXPECT_THAT(drawn(diagram.picture()), IsSupersetOf({"inner", "1 dropped: no connection"}));
}

TEST_F(Drawing, CountsAtEachLevelOfADeepHierarchy) {
  auto& top = sim.create<Peer>("top");
  std::deque<Peer> levels;
  Peer* outer = &top;
  while (levels.size() < 20) {
    Peer& inner = levels.emplace_front(outer, "inner");
    connect(std::exchange(outer, &inner)->line, inner.line);
  }
  outer->line.send(1);
  const Picture picture = diagram.picture();
  ASSERT_EQ(picture.ports.size(), 21U);
  for (const Picture::Port& port : picture.ports) EXPECT_EQ(port.sent, 1U);
  while (!levels.empty()) levels.pop_front();  // the innermost first
}

TEST_F(Drawing, LeavesOutWhatHasNoRoomAndSaysSo) {
  auto& top = sim.create<Peer>("top");
  std::deque<Peer> children;
  for (int i = 0; i < 500; ++i) {
    connect(top.line, children.emplace_back(&top, fmt::format("child {}", i)).line);
  }
  const Picture picture = diagram.picture();
  EXPECT_EQ(picture.agents.size(), 400U);
  EXPECT_EQ(picture.agents.back().name, "child 398");
  EXPECT_EQ(picture.agents.front().hidden, 101U);
  EXPECT_THAT(picture.toDot(),
              testing::HasSubstr("Not drawn: 101 agents, 101 ports and 101 connections"));
}

TEST_F(Drawing, KeepsAnyBytesOfANameAsText) {
  auto& outer = sim.create<Peer>(oddName);
  Peer inner{&outer, oddName};
  OutPort<int> port{&inner, oddName};
  const Peer lengthy{&outer, std::string(100'000, 'x')};
  port.send(1);
  EXPECT_EQ(json::parse(diagram.picture().toJson()).at("agents").at(0).at("name"), oddNameAsText);
  const Story texts = drawn(diagram.picture());
  EXPECT_EQ(std::ranges::count(texts, "\"<b>&amp;\\N\\ \xC3\xA9 \\xff U+FFFF"), 3)
      << testing::PrintToString(texts);
  EXPECT_THAT(texts, Contains(std::string(60, 'x') + "..."));
}

TEST_F(Drawing, NamesTypesWithoutTheirNamespaces) {
  sim.create<Sink<std::pair<Peer*, std::optional<std::string>>>>("sink");
  EXPECT_EQ(diagram.picture().agents.at(0).type, "Sink<pair<Peer*, optional<string>>>");
}

TEST_F(Drawing, NamesContainersWithoutTheirUsualArguments) {
  sim.create<Sink<std::map<int, std::vector<int>>>>("sink");
  EXPECT_EQ(diagram.picture().agents.at(0).type, "Sink<map<int, vector<int>>>");
}

TEST_F(Drawing, RefusesASecondDiagramAndAPictureAtTheWrongTime) {
  EXPECT_REFUSAL(const Diagram second{sim}, "has a Diagram already");
  sim.create<Box>("box").later.create(1s, [this] { static_cast<void>(diagram.picture()); });
  EXPECT_REFUSAL(sim.run(), "between run calls");
  EXPECT_EQ(diagram.picture().agents.at(0).parts.at(0).events, 1U);
  sim = Simulation{};
  EXPECT_REFUSAL(static_cast<void>(diagram.picture()), "simulation is gone");
}

struct Archipelago : Agent {
  Archipelago(Agent* parent, const Name& name) : Agent{parent, name} {
    isles.create(6);
    for (int i = 0; i < 6; ++i) connect(hub.line, isles[i].port(&Peer::line), 1s);
  }
  void onStartup() override {
    hub.line.send(1);
    send(lone.port(&Peer::line).address(), 2, 4s);
  }

  Peer hub{this, "hub"};
  Islands<Peer> isles{this, "isles"};
  Island<Peer> lone{this, "lone"};
};

TEST(DiagramLayouts, ShowTheIslandsOfOtherProcesses) {
  SpreadSimulation sim{
      {2, 3}, {.lookahead = 1s}, [](Simulation& each) { each.create<Archipelago>("a"); }};
  const Diagram diagram{*sim};
  EXPECT_THAT(agentsOf(diagram.picture()),
              ElementsAre("a 1 Archipelago", "a.hub 1 Peer", "a.isles[*] 6 Peer island",
                          "a.lone 1 Peer island"));
  sim->run();
  EXPECT_THAT(waysOf(diagram.picture()),
              ElementsAre("a.hub.line <> a.isles[*].line: 6/0 on 6 after 1s",
                          "a @ a.lone.line: 1 after 4s"));
}

TEST(DiagramLayouts, GiveTheSamePictureWithTheDropsOfTheResults) {
  for (std::uint64_t shape = 1; shape <= 4; ++shape) {
    auto unwatched = randomModel(shape, {});
    unwatched->runUntil(10s);
    DropCounts expected;
    for (const auto& port : unwatched->results().drops) expected += port.second;
    std::set<std::string> forms;
    for (const Layout& layout : layouts) {
      auto sim = randomModel(shape, layout);
      const Diagram diagram{*sim};
      sim->runUntil(10s);
      const Picture picture = diagram.picture();
      EXPECT_TRUE(sim->results() == unwatched->results()) << layout;
      DropCounts drops;
      for (const Picture::Port& port : picture.ports) drops += port.drops;
      EXPECT_TRUE(drops == expected) << layout;
      if (forms.empty() && shape == 1) {
        EXPECT_THAT(drawn(picture), Contains("Cell, islands"));
      }
      forms.insert(picture.toJson());
      ASSERT_EQ(forms.size(), 1U) << "shape " << shape << ", " << layout;
    }
  }
}

TEST(TheManual, TracesAndDrawsARun) {
  const ScratchFile file;
  const ScratchFile drawing;
  const std::string& traceFile = file.path;
  const std::string& dotFile = drawing.path;

  Simulation simulation;
  simulation.create<Office>("office");
  Trace trace{simulation, traceFile, {.paths = {"office.desk"}, .from = 1h, .until = 2h}};
  const Diagram diagram{simulation};
  simulation.runUntil(8h);
  trace.close();
  std::ofstream{dotFile} << diagram.picture().toDot();

  EXPECT_EQ(json::parse(trace.excerptJson()).at("totalSteps"), 60 + 30 + 30);
  EXPECT_THAT(drawing.text(), testing::HasSubstr("ask: 480"));
}

}  // namespace
}  // namespace diagram_test
