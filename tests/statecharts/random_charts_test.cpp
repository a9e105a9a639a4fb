// Random charts, held against a naive interpreter.

#include <gtest/gtest.h>
#include <algorithm>
#include <deque>
#include <map>
#include <skerry/skerry.hpp>
#include <skerry/statechart.hpp>

namespace skerry::charts {
namespace {

// A random chart, as plain numbers. State 0 stands for the chart itself.
struct Plan {
  enum class Way { internal, state, shallow, deep, branch };
  struct Edge {
    int source;
    int message;
    bool allowed;
    Way way;
    int target;  // for a branch: the state that it lies in
    int beyond;  // where a branch leads
  };
  static constexpr int messages = 4;

  explicit Plan(RandomStream& random) {
    const int states = random.uniformInt(1, 10);
    for (int i = 0; i < states; ++i) parents.push_back(random.uniformInt(0, i));
    const auto anyState = [&] { return random.uniformInt(1, states); };
    for (int i = 0; i < 3 * states; ++i) {
      edges.push_back({anyState(), random.uniformInt(1, messages), random.bernoulli(0.8),
                       static_cast<Way>(random.uniformInt(0, 4)), anyState(), anyState()});
    }
  }

  std::vector<int> parents{-1};
  std::vector<Edge> edges;
};

// An entry is noted as the state's number, an exit as its negative, an action as 100 + the edge's.
using Log = std::vector<int>;

// Works on whole paths from the top, and keeps a copy of the path for each state's history.
class NaiveChart {
public:
  explicit NaiveChart(const Plan& plan) : plan_{&plan} { descend(); }

  void handle(int message) {
    for (auto depth = active_.size(); depth-- > 0;) {
      for (int number = 100; const Plan::Edge& edge : plan_->edges) {
        if (edge.source == active_[depth] && edge.message == message && edge.allowed) {
          return follow(edge, number);
        }
        ++number;
      }
    }
    ++drops;
  }

  Log log;
  std::uint64_t drops = 0;

private:
  using Path = std::vector<int>;

  Path pathTo(int state) const {
    Path path;
    for (; state != 0; state = plan_->parents[state]) path.insert(path.begin(), state);
    return path;
  }

  void follow(const Plan::Edge& edge, int number) {
    const auto& parents = plan_->parents;
    if (edge.way == Plan::Way::internal) return log.push_back(number);
    move(parents[edge.source], edge.way == Plan::Way::state ? parents[edge.target] : edge.target,
         number);
    if (edge.way == Plan::Way::state) enter(pathTo(edge.target));
    if (edge.way == Plan::Way::branch) {
      move(edge.target, parents[edge.beyond], -number);
      enter(pathTo(edge.beyond));
    } else if (edge.way != Plan::Way::state && history_.contains(edge.target)) {
      Path path = history_[edge.target];
      if (edge.way == Plan::Way::shallow) path.resize(std::min(path.size(), active_.size() + 1));
      enter(path);
    }
    descend();
  }

  // From somewhere directly inside `from` to somewhere directly inside `to`.
  void move(int from, int to, int number) {
    const Path source = pathTo(from);
    const Path target = pathTo(to);
    const auto shared = std::ranges::mismatch(source, target).in1 - source.begin();
    for (; std::ssize(active_) > shared; active_.pop_back()) log.push_back(-active_.back());
    log.push_back(number);
    enter(target);
  }

  void enter(const Path& path) {
    while (active_.size() < path.size()) {
      const Path next(path.begin(), path.begin() + std::ssize(active_) + 1);
      for (const int state : active_) history_[state] = next;
      active_ = next;
      log.push_back(active_.back());
    }
  }

  void descend() {
    const auto& parents = plan_->parents;
    const auto child = std::ranges::find(parents, active_.empty() ? 0 : active_.back());
    if (child == parents.end()) return;
    enter(pathTo(static_cast<int>(child - parents.begin())));
    descend();
  }

  const Plan* plan_;
  Path active_;
  std::map<int, Path> history_;
};

struct PlannedChart : Agent {
  PlannedChart(Agent* parent, const Name& name, const Plan& plan) : Agent{parent, name} {
    for (int i = 1; i < std::ssize(plan.parents); ++i) {
      const int above = plan.parents[i];
      states.emplace_back(above == 0 ? Region{chart} : Region{states[above - 1]}, newName(),
                          StateActions{noting(i), noting(-i)});
    }
    for (int number = 100; const Plan::Edge& edge : plan.edges) add(edge, number++);
  }

  void add(const Plan::Edge& edge, int number) {
    State& source = states[edge.source - 1];
    If guard{[allowed = edge.allowed] { return allowed; }};
    if (edge.way == Plan::Way::internal) {
      transitions.emplace_back(newName(), source, On{edge.message}, std::move(guard),
                               noting(number));
    } else {
      Vertex& target = targetOf(edge, number);
      transitions.emplace_back(newName(), source, target, On{edge.message}, std::move(guard),
                               noting(number));
    }
  }

  Vertex& targetOf(const Plan::Edge& edge, int number) {
    State& state = states[edge.target - 1];
    if (edge.way == Plan::Way::state) return state;
    if (edge.way == Plan::Way::shallow) return shallows.emplace_back(state, newName());
    if (edge.way == Plan::Way::deep) return deeps.emplace_back(state, newName());
    Branch& branch = branches.emplace_back(state, newName());
    transitions.emplace_back(newName(), branch, states[edge.beyond - 1], Otherwise{},
                             noting(-number));
    return branch;
  }

  std::function<void()> noting(int number) {
    return [this, number] { log.push_back(number); };
  }
  std::string newName() { return std::to_string(++names); }

  Log log;
  int names = 0;
  Statechart chart{this, "chart"};
  std::deque<State> states;
  std::deque<ShallowHistory> shallows;
  std::deque<DeepHistory> deeps;
  std::deque<Branch> branches;
  std::deque<Transition> transitions;
};

TEST(RandomCharts, ExitActAndEnterAsANaiveInterpreterDoesUnderEveryTieRule) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    RandomStream random{seed};
    const Plan plan{random};
    NaiveChart naive{plan};
    Simulation sim{{.seed = seed, .ties = static_cast<Ties>(seed % 3)}};
    auto& real = sim.create<PlannedChart>("real", plan);
    for (int i = 0; i < 40; ++i) {
      const int message = random.uniformInt(1, Plan::messages);
      naive.handle(message);
      real.chart.receive(message);
      if (random.bernoulli(0.5)) sim.step();
    }
    sim.run();
    ASSERT_EQ(real.log, naive.log) << "seed " << seed;
    ASSERT_EQ(real.chart.drops().total(), naive.drops) << "seed " << seed;
  }
}

}  // namespace
}  // namespace skerry::charts
