#!/usr/bin/env python3
"""Runs skerry-bench beside its peers, and holds the figures against the targets.

The exit status is 1 if a program fails or the engines' counts differ. A missed target is only
printed, because times depend on what else the machine is doing.
"""

import argparse
import functools
import json
import re
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

REPEATS = 3
COUNT_TOLERANCE = 10  # rounding to nanoseconds moves a few events across the end of a run
OWN_STREAMS = ("impatient",)  # their counts match no others
PROGRAMS = {
    "skerry": "skerry-bench",
    "plain": "peer-plain",
    "SystemC": "peer-systemc",
    "ns-3": "peer-ns3",
    "features": "skerry-features",
}
ENGINES = ("skerry", "plain", "SystemC", "ns-3")
SHAPE_SIZES = (2, 10, 30, 100, 1_000, 30_000, 1_000_000)
CACHE_GROWTH = 8  # work that grew with the size would give 100

Figures = dict[str, float]


class Failure(Exception):
    """A measurement that cannot be trusted."""


@dataclass(frozen=True)
class Load:
    """The arguments of a benchmark program."""

    workload: str
    agents: int
    until: float

    def __str__(self) -> str:
        return f"{self.workload} {self.agents}"


Run = tuple[str, Load]  # an engine and what it runs


@dataclass(frozen=True)
class Ratio:
    """Skerry's time may be `target` times that of the first peer."""

    load: Load
    target: float = 1.0
    peers: tuple[str, ...] = ("plain",)
    peer_load: Load | None = None  # for a workload that no peer has

    def runs(self) -> tuple[Run, ...]:
        return (("skerry", self.load), *((p, self.peer_load or self.load) for p in self.peers))

    def cells(self, results: Sequence[Figures]) -> list[str]:
        times = [figures["ns_each"] for figures in results]
        shown = {engine: f"{time:.1f}" for (engine, _), time in zip(self.runs(), times)}
        ratio = times[0] / times[1]
        note = f" (against {self.peers[0]} {self.peer_load})" if self.peer_load else ""
        return [*(shown.get(engine, "-") for engine in ENGINES),
                f"{ratio:.3f}", f"{self.target:.2f}", verdict(ratio, self.target) + note]


@dataclass(frozen=True)
class Limit:
    """The figure `key` of Skerry's result line may be `target`."""

    load: Load
    key: str
    target: float

    def runs(self) -> tuple[Run, ...]:
        return (("skerry", self.load),)

    def cells(self, results: Sequence[Figures]) -> list[str]:
        value = results[0][self.key]
        return [self.key, f"{value:.5g}", f"{self.target:g}", verdict(value, self.target)]


@dataclass(frozen=True)
class Growth:
    """From `small` to `load`, Skerry's time may grow by the factor that it does for `timers`."""

    load: Load
    small: Load

    def runs(self) -> tuple[Run, ...]:
        return tuple(("skerry", Load(workload, size.agents, size.until))
                     for workload in (self.load.workload, "timers")
                     for size in (self.load, self.small))

    def cells(self, results: Sequence[Figures]) -> list[str]:
        large, small, timers_large, timers_small = (figures["ns_each"] for figures in results)
        growth, target = large / small, timers_large / timers_small
        return [f"{small:.1f}", f"{large:.1f}", f"{growth:.2f}", f"{target:.2f}",
                verdict(growth, target)]


@dataclass(frozen=True)
class Against:
    """The figure `key` of one workload may be `target` times that of `base`, at the same size."""

    load: Load
    base: str
    target: float
    key: str = "ns_each"

    def runs(self) -> tuple[Run, ...]:
        base = Load(self.base, self.load.agents, self.load.until)
        return (("skerry", self.load), ("skerry", base))

    def cells(self, results: Sequence[Figures]) -> list[str]:
        own, base = (figures[self.key] for figures in results)
        return [f"{own:.1f}", f"{base:.1f}", f"{own / base:.3f}", f"{self.target:.3f}",
                f"{verdict(own / base, self.target)} ({self.key} against {self.base})"]


@dataclass(frozen=True)
class Shape:
    """At each of `SHAPE_SIZES`, Skerry may take as long as the plain loop."""

    workload: str
    gap: float  # the mean time between two events of one agent

    @property
    def load(self) -> str:
        return f"shape {self.workload}"

    def runs(self) -> tuple[Run, ...]:
        # The run ends between two instants, where rounding cannot move a whole batch, and before
        # the clock does.
        return tuple(
            (engine, Load(self.workload, n, round(min(2e6 / n * self.gap, 9e9), 3) + 1.5e-6))
            for n in SHAPE_SIZES for engine in ("skerry", "plain"))

    def cells(self, results: Sequence[Figures]) -> list[str]:
        ratios = [own["ns_each"] / plain["ns_each"]
                  for own, plain in zip(results[::2], results[1::2])]
        return [*(f"{ratio:.2f}" for ratio in ratios), verdict(max(ratios), 1)]


@dataclass(frozen=True)
class Feature:
    """At a hundred times the size, each piece of work may pay for the cache and no more."""

    workload: str
    work: float = 1e6
    small: int = 1_000

    @property
    def load(self) -> str:
        return f"feature {self.workload}"

    def runs(self) -> tuple[Run, ...]:
        return tuple(("features", Load(self.workload, n, self.work / n))
                     for n in (self.small, 10 * self.small, 100 * self.small))

    def cells(self, results: Sequence[Figures]) -> list[str]:
        times = [figures["ns_each"] for figures in results]
        growth = times[-1] / times[0]
        return [*(f"{time:.0f}" for time in times), f"{growth:.1f}", verdict(growth, CACHE_GROWTH)]


Row = Ratio | Limit | Growth | Against | Shape | Feature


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
        Ratio(Load("mm1", 1, 3e6), 0.5, ("SystemC",)),
    ]),
    Table("Memory and building", ("figure", "skerry", "target"), [
        Limit(LARGE_PHOLD, "bytes_per_agent", 350),
        Limit(LARGE_PHOLD, "build_s", 1),
        Limit(Load("lifecycle", 2, 10_000), "ns_each", 50_000),
        Limit(Load("jobs2", 100_000, 10), "growth_mb", 2),
        Limit(Load("churn", 100, 10_000), "growth_mb", 0.5),
    ]),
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
    Table("Other delays, as a ratio to the plain loop", [f"{n:.0e}" if n > 1e4 else str(n)
                                                         for n in SHAPE_SIZES], [
        *(Shape(name, 1) for name in ("timers", "uniform", "zeros", "phased", "ticks")),
        Shape("periods", 1.7),
        Shape("steps", 4.5e-3),
        Shape("bimodal", 0.02),
        Shape("wide", 8e5),
    ]),
    Table("Features, in nanoseconds each", ("size 1x", "10x", "100x", "growth"), [
        *(Feature(name) for name in (
            "cyclic", "calendar", "rate", "condition", "dynamic", "cancel", "suspend", "variable",
            "send", "filter", "delayed", "any", "large", "fan-out", "fan-in")),
        Feature("depth", small=10),
        *(Feature(name, 5e5) for name in (
            "rewire", "turnover", "chart-messages", "priorities", "service", "preemption",
            "select", "merge")),
        *(Feature(name, 1e5) for name in (
            "start-up", "results", "tear-down", "table", "json", "report", "replications",
            "trace", "kit-routes", "kit-wiring", "handles")),
    ]),
]


def verdict(value: float, target: float) -> str:
    return "met" if value <= target else "MISSED"


def run_once(build: Path, engine: str, load: Load) -> Figures:
    """Gives the numbers of the program's result line."""
    command = [str(build / PROGRAMS[engine]), load.workload, str(load.agents), f"{load.until:.15g}"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        line = json.loads(done.stdout.strip().rpartition("\n")[2])
    except subprocess.CalledProcessError as error:
        reason = f"status {error.returncode}: {error.stderr.strip()}"
        raise Failure(f"{' '.join(command)}: {reason}") from error
    except (OSError, json.JSONDecodeError) as error:
        raise Failure(f"{' '.join(command)}: {error}") from error
    if line["count"] == 0:
        raise Failure(f"{engine} counted nothing")
    return {key: value for key, value in line.items() if not isinstance(value, str)}


@functools.cache
def measure(build: Path, runs: tuple[Run, ...]) -> list[Figures]:
    """Gives each run's medians. The runs take turns, so that a slow spell hits them all."""
    rounds = [[run_once(build, *run) for run in runs] for _ in range(REPEATS)]
    for results in rounds:
        for size in {(load.agents, load.until) for _, load in runs}:
            counts = {f"{engine} {load}": figures["count"]
                      for (engine, load), figures in zip(runs, results)
                      if (load.agents, load.until) == size and load.workload not in OWN_STREAMS}
            if max(counts.values()) - min(counts.values()) > COUNT_TOLERANCE:
                raise Failure(f"the counts differ: {counts}")
    return [{key: statistics.median(figures[key] for figures in repeats) for key in repeats[0]}
            for repeats in zip(*rounds)]


def print_table(table: Table, rows: Sequence[Row], build: Path) -> bool:
    """Prints each row as soon as it is measured. Tells whether all could be."""
    width = 54 // len(table.columns)

    def print_line(name: str, cells: Sequence[str]) -> None:
        numbers = "".join(cell.rjust(width) for cell in cells[:-1])
        print(f"{name:<24}{numbers}  {cells[-1]}".rstrip(), flush=True)

    print(f"\n{table.title} (median of {REPEATS})")
    print_line("workload, agents", [*table.columns, ""])
    sound = True
    for row in rows:
        try:
            print_line(str(row.load), row.cells(measure(build, row.runs())))
        except (Failure, KeyError) as error:
            reason = f"the result line lacks {error}" if isinstance(error, KeyError) else error
            print_line(str(row.load), [f"FAILED: {reason}"])
            sound = False
    return sound


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with skerry-bench and the peers")
    parser.add_argument("regex", nargs="?", default="", help="picks rows, such as 'phold 1000$'")
    args = parser.parse_args()
    try:
        pattern = re.compile(args.regex)
    except re.error as error:
        parser.error(f"'{args.regex}' is no regular expression: {error}")
    sound = [print_table(table, rows, args.build.resolve()) for table in TABLES
             if (rows := [row for row in table.rows if pattern.search(str(row.load))])]
    if not sound:
        parser.error(f"no row matches '{args.regex}'")
    return 0 if all(sound) else 1


if __name__ == "__main__":
    sys.exit(main())
