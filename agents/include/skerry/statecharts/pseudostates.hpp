#pragma once

#include <skerry/agent_part.hpp>
#include <skerry/statecharts/compact_function.hpp>
#include <skerry/statecharts/vertex.hpp>

namespace skerry::charts {

/// A point that a chart passes through without stopping.
class Pseudostate : public AgentPart, public Vertex {
protected:
  Pseudostate(Region region, const Name& name, Kind kind);
};

/// Says where a chart or a state is entered, in place of the first state declared in it. `target`
/// lies inside it, at any depth.
class Initial final : public Pseudostate {
public:
  Initial(Region region, const Name& name, Vertex& target, CompactFunction<void()> action = {});

private:
  friend class ChartStep;

  Vertex* target_;
  CompactFunction<void()> action_;
};

/// A choice. It is left by the first of its transitions whose `If` holds, or else by the one with
/// `Otherwise`. With neither, the run ends in an `Error`.
class Branch final : public Pseudostate {
public:
  Branch(Region region, const Name& name) : Pseudostate{region, name, Kind::branch} {}
};

/// The base of `ShallowHistory` and `DeepHistory`. While its state has not been visited, or was
/// last in a `Final` state, it leads to `fallback`; without one, to where its state is entered.
class History : public Pseudostate {
protected:
  History(State& state, const Name& name, Vertex* fallback, Kind kind);

private:
  friend class ChartStep;
  friend class Initial;

  Vertex* fallback_;
};

/// Leads to the state directly inside `state` that was active last, which is entered afresh.
class ShallowHistory final : public History {
public:
  ShallowHistory(State& state, const Name& name, Vertex* fallback = nullptr)
      : History{state, name, fallback, Kind::shallowHistory} {}
};

/// Leads to the innermost state inside `state` that was active last.
class DeepHistory final : public History {
public:
  DeepHistory(State& state, const Name& name, Vertex* fallback = nullptr)
      : History{state, name, fallback, Kind::deepHistory} {}
};

}  // namespace skerry::charts
