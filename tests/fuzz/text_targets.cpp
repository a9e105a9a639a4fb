// What people type.

#include <skerry/detail/parameter_text.hpp>
#include <skerry/experiment.hpp>

#include "command_line/arguments.hpp"
#include "command_line/repeat_command.hpp"
#include "network/endpoint.hpp"
#include "results/path_family.hpp"
#include "simulation/element_search.hpp"
#include "simulation/engine.hpp"
#include "targets.hpp"
#include "trace/trace_filter.hpp"

namespace skerry::fuzz {
namespace {

template <class T>
void readsBack(Input text) {
  const T value = detail::parseParameter<T>(text);
  require(withoutError([&] { return detail::parseParameter<T>(detail::printParameter(value)); }) ==
          value);
}

// For types that have no ==.
template <class T>
void printsAlikeAgain(Input text) {
  const std::string printed = T::parse(text).toString();
  require(withoutError([&] { return T::parse(printed).toString(); }) == printed);
}

enum class Speed : std::int8_t { slow, fast = 5, express = 63 };

// The first byte picks the type.
void checkValue(Input input) {
  constexpr std::array checks{
      readsBack<bool>,         readsBack<std::int8_t>,      readsBack<int>,
      readsBack<std::int64_t>, readsBack<std::uint64_t>,    readsBack<float>,
      readsBack<double>,       printsAlikeAgain<Precision>, printsAlikeAgain<detail::Endpoint>,
      readsBack<Speed>};
  if (input.empty()) return;
  checks[static_cast<unsigned char>(input[0] - '0') % checks.size()](input.substr(1));
}

struct Till : Agent {
  using Agent::Agent;
  Parameter<double> speed{this, "speed", 1.0};
  Parameter<Time> pause{this, "pause", Time{}};
};

struct Shop : Agent {
  Shop(Agent* parent, const Name& name) : Agent{parent, name} { tills.add(); }
  Parameter<std::string> sign{this, "sign", ""};
  Population<Till> tills{this, "tills"};
  Population<Till> spare{this, "spare"};
};

struct Mall : Agent {
  using Agent::Agent;
  Shop shop{this, "shop"};
  Island<Shop> far{this, "far"};
  Ports<InPort<int>> doors{this, "doors", 3};
};

// PATH=VALUE, which must be taken, listed as unused, or refused.
void checkSetting(Input input) {
  const auto equals = input.find('=');
  if (equals == Input::npos) return;
  const std::string path{input.substr(0, equals)};
  Simulation sim{{.parameters = {{path, input.substr(equals + 1)}}}};
  sim.create<Shop>("shop");
  sim.start();
  const auto unused = sim.results().unusedParameters;
  require(unused.empty() ? path.starts_with("shop.") : unused == std::vector{path});
}

// A pattern, as a trace's filter has it, and on the next line a path, as a recording has it.
void checkPaths(Input input) {
  const Input pattern = input.substr(0, input.find('\n'));
  const Input path = input.substr(std::min(pattern.size() + 1, input.size()));
  require(detail::covers(detail::familyOf(path), path));
  require(!detail::covers(pattern, path) || detail::liesIn(path, pattern));

  static Simulation sim = [] {
    Simulation made;
    made.create<Mall>("mall");
    made.start();
    return made;
  }();
  detail::Engine& engine = detail::Engine::of(sim);
  if (const auto* found = detail::findElement(engine, path)) {
    require(detail::findElement(engine, found->path()) == found);
    require(detail::familyOf(found->path()) == detail::familyOf(path));
  }
  detail::checkFilter({.paths = {std::string{pattern}}});
}

// One argument to a line. Those that would open a file have targets of their own.
void checkArguments(Input input) {
  if (input.find("config") != Input::npos || input.find("replay") != Input::npos) return;
  std::string text{input};
  std::vector<const char*> args{"shop", text.c_str()};
  for (char& letter : text) {
    if (letter != '\n') continue;
    letter = '\0';
    args.push_back(&letter + 1);
  }
  const detail::ModelProgram program{.name = "shop"};
  try {
    const auto call = detail::readArguments(program, static_cast<int>(args.size()), args.data());
    detail::experimentOf(call);
    detail::placeOf(call.launch);
    withoutError([&] { detail::commandOf(program, call); });
  } catch (const Error& refusal) {
    require(dynamic_cast<const OptionError*>(&refusal) != nullptr);
    throw;
  }
}

Seeds argumentSeeds() {
  return {
      "--until\n8h\n--seed=7\n--ties\nlifo\n--start\n2024-01-31\n--zone=UTC\n--json\n--real-time",
      "--set\nshop.tills[*].speed=2\n--sweep=shop.size=1..3\n--precision=2%\n--replications=20",
      "--trace=t\n--trace-path=shop\n--trace-from=2000-01-02\n--out=o\n--resume\n--jobs=2\n-h",
      "--warm-up=1h\n--replication=2\n--lookahead=1s\n--threads=2\n--silence-limit=1s\n--record=r",
      "--trace=t\n--trace-until=1h\n--diagram=d\n--overwrite\n--make-credentials=c\n--version",
      "--sweep=shop.tills[1].speed=1,2\n--set=shop.tills[*].speed=3\n--show=shop.tills[*]",
      "--join=alpha:1\n--rank=1\n--processes=2\n--credentials=c\n--join-wait=1s\n--log-level=off"};
}

// Its values, written out one by one in quotes, read back as they are.
void checkSweep(Input text) {
  const Sweep sweep = Sweep::parse(text);
  require(!sweep.values.empty() && sweep.values.size() <= Experiment::mostScenarios);
  std::string list;
  for (const ParameterValue& value : sweep.values) {
    list += list.empty() ? "p=\"" : ",\"";
    for (const char letter : value.text()) list.append(letter == '"' ? 2 : 1, letter);
    list += '"';
  }
  const Sweep again = withoutError([&] { return Sweep::parse(list); });
  require(std::ranges::equal(sweep.values, again.values, {}, &ParameterValue::text,
                             &ParameterValue::text));
}

}  // namespace

std::vector<Target> textTargets() {
  return {
      {"duration", readsBack<Time>,
       [] { return Seeds{"1h30min", "-1.5e3 ms", "inf", "15250w1d", "9223372036854775806ns"}; }},
      {"rate", readsBack<Rate>,
       [] { return Seeds{"5/min", "0.2/h", "3/10s", "1e-300/1d2h", "1e299/ns"}; }},
      {"date", readsBack<Date>,
       [] { return Seeds{"2024-01-31", "0000-2-29T08:00", "9999-12-31 23:59:59.123456789"}; }},
      {"value", checkValue,
       [] {
         return Seeds{"0yes",
                      "1-128",
                      "2+1e6",
                      "3-9223372036854775808",
                      "418446744073709551615",
                      "53.4e38",
                      "6-inf",
                      "7shop.wait=1e308",
                      "72%",
                      "8[::1]:7000",
                      "8alpha:1",
                      "9express"};
       }},
      {"setting", checkSetting,
       [] {
         return Seeds{"shop.sign=open", "shop.tills[0].speed=2", "shop.tills[*].pause=1s",
                      "shop.spare[12].x=1"};
       }},
      {"paths", checkPaths,
       [] { return Seeds{"mall.far.tills[*]\nmall.far.tills[0].speed", "mall\nmall.doors[2]"}; }},
      {"arguments", checkArguments, argumentSeeds},
      {"sweep", checkSweep,
       [] {
         return Seeds{"a.b=2,3,4",           "a=0.5..2:0.25", R"(a="x,""y",1min..5min:2min)",
                      "a=1/min..5/min:30/h", "a=9..-3",       "a=-9e18ns..9e18ns:9e18ns"};
       }},
  };
}

}  // namespace skerry::fuzz
