#pragma once

// All that a model needs.

// IWYU pragma: begin_exports
#include <skerry/agent.hpp>
#include <skerry/connect.hpp>
#include <skerry/dynamic_event.hpp>
#include <skerry/error.hpp>
#include <skerry/event_condition.hpp>
#include <skerry/event_rate.hpp>
#include <skerry/event_timeout.hpp>
#include <skerry/histogram.hpp>
#include <skerry/injector.hpp>
#include <skerry/islands.hpp>
#include <skerry/optional_port.hpp>
#include <skerry/parameter.hpp>
#include <skerry/population.hpp>
#include <skerry/ports.hpp>
#include <skerry/real_time.hpp>
#include <skerry/recording.hpp>
#include <skerry/run_main.hpp>
#include <skerry/simulation.hpp>
#include <skerry/statistics.hpp>
#include <skerry/time_series.hpp>
// IWYU pragma: end_exports
