#pragma once

#include <gtest/gtest.h>

#include <skerry/statechart.hpp>

#include "support/recording.hpp"

namespace skerry::charts {

/// Four states, to which each test adds transitions.
struct SmallChart : testing::Test, test::Recording {
  Statechart chart{agent, "chart"};
  State outer{chart, "outer"};
  State s0{outer, "s0"};
  State s1{outer, "s1"};
  State s2{chart, "s2"};
};

}  // namespace skerry::charts
