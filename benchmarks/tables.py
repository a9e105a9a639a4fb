"""What `./dev bench` measures, and the targets."""

from collections.abc import Sequence
from dataclasses import dataclass

from rows import (ENGINES, SHAPE_SIZES, Against, Compile, Feature, Growth, Interfaces, Limit, Load,
                  Ratio, Row, Shape)


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Row]


ALL_PEERS = ("plain", "SystemC", "ns-3")
QUICK_PEERS = ("plain", "ns-3")  # SystemC takes very long over a million modules
RATIO_COLUMNS = (*ENGINES, "ratio", "target")
TIMERS = Load("timers", 1_000, 3_000)
LARGE_PHOLD = Load("phold", 1_000_000, 3)
SHAPE_COLUMNS = [f"{n:.0e}" if n > 1e4 else str(n) for n in SHAPE_SIZES]
MEAN_GAPS = {"timers": 1, "uniform": 1, "zeros": 1, "phased": 1, "ticks": 1, "periods": 1.7,
             "steps": 4.5e-3, "bimodal": 0.02, "wide": 8e5}
MODEL_FEATURES = (
    "cyclic", "rate", "condition", "dynamic", "cancel", "suspend", "variable", "send", "filter",
    "delayed", "any", "large", "crossing", "large-crossing", "fan-out", "fan-in", "rewire",
    "restless", "turnover", "chart-messages", "desks", "restless-desks", "priorities", "service",
    "preemption", "select", "merge")

TABLES = [
    Table("Targets, in nanoseconds each", RATIO_COLUMNS, [
        Ratio(TIMERS, 0.5, ALL_PEERS),
        Ratio(Load("timers", 1_000_000, 3), 0.5, QUICK_PEERS),
        Ratio(Load("phold", 1_000, 3_000), 0.55, ALL_PEERS),
        Ratio(Load("phold", 100_000, 20), 0.55, ALL_PEERS),
        Ratio(LARGE_PHOLD, 0.45, QUICK_PEERS),
        Ratio(Load("watchdog", 1_000, 3_000), 0.25, ALL_PEERS),
        Ratio(Load("watchdog", 100_000, 20), 0.4, ALL_PEERS),
        Ratio(Load("relay", 100, 100_000), 0.12, peer_load=TIMERS),
        Ratio(Load("mm1", 1, 3e6), 0.5, ("SystemC", "plain")),
    ]),
    Table("Memory and building", ("figure", "skerry", "target"), [
        Limit(LARGE_PHOLD, "bytes_per_agent", 350),
        Limit(LARGE_PHOLD, "build_s", 1),
        Limit(Load("lifecycle", 2, 10_000), "ns_each", 50_000),
        Limit(Load("jobs2", 100_000, 10), "growth_mb", 2),
        Limit(Load("churn", 100, 10_000), "growth_mb", 0.5),
    ]),
    Table("Compiling, in seconds", ("once", "ten copies", "target"), [Compile("cafe", 3)]),
    Table("Growth from 1,000, in nanoseconds each", ("small", "large", "growth", "timers"), [
        *(Growth(Load(name, 1_000_000, 3), Load(name, 1_000, 3_000))
          for name in ("statecharts", "impatient")),
    ]),
    Table("Islands and actors", ("figure", "base", "ratio", "target"), [
        *(Against(Load("islands", n, 3e6 / n), "phold", 1.3) for n in (1_000, 100_000, 1_000_000)),
        Against(Load("threads2", 1_000, 10_000), "islands", 1),
        Against(Load("threads2", 100_000, 100), "islands", 1 / 1.6),
        Against(Load("processes2", 1_000_000, 10), "processes1", 1 / 1.5),
        Against(Load("processes2", 1_000_000, 10), "processes1", 0.6, "process_mb"),
        Against(Load("inbox", 1, 2e6), "mailbox", 2),
    ]),
    Table("Replications", ("figure", "base", "ratio", "target"), [
        Against(Load("jobs2", 10_000, 100), "jobs1", 1 / 1.8),
    ]),
    *(Table(f"{title}, as a ratio to the plain loop", SHAPE_COLUMNS,
            [Shape(engine, name, gap) for name, gap in MEAN_GAPS.items()])
      for title, engine in (("The queue alone", "queue"), ("Whole events", "skerry"))),
    Table("Features, in nanoseconds each", ("size 1x", "10x", "100x", "growth"), [
        # Items that are still in line are not counted, so desks must run for many services.
        *(Feature(name, 2e6 if "desks" in name else 5e5) for name in (*MODEL_FEATURES, "calendar")),
        Feature("depth", small=10),
        *(Feature(name, 1e5) for name in (
            "start-up", "results", "tear-down", "table", "json", "report", "replications",
            "trace", "kit-routes", "kit-wiring", "handles")),
    ]),
    Table("Features through a program", ("ns/event", "2 threads", "2 procs", "--out"), [
        Interfaces(name, agents) for name in MODEL_FEATURES for agents in (2_000, 20_000)
    ]),
]
