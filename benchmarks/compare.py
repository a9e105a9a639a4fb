#!/usr/bin/env python3
"""Runs skerry-bench beside its peers, and holds the figures against the targets.

The exit status is 1 if a program fails or the engines' counts differ. A missed target is only
printed, because times depend on what else the machine is doing.
"""

import argparse
import functools
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from rows import Figures, Load, Row, Run
from tables import TABLES, Table

REPEATS = 5
COUNT_TOLERANCE = 10  # rounding to nanoseconds moves a few events across the end of a run
OWN_STREAMS = ("impatient",)  # their counts match no others
PROGRAMS = {
    "skerry": "skerry-bench",
    "plain": "peer-plain",
    "queue": "peer-queue",
    "SystemC": "peer-systemc",
    "ns-3": "peer-ns3",
    "features": "skerry-features",
    "compiler": "skerry-compile",
}


class Failure(Exception):
    """A measurement that cannot be trusted."""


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
    """Gives each run's least figures, since a busy host only ever adds time. The runs take turns,
    so that a slow spell hits them all."""
    rounds = [[run_once(build, *run) for run in runs] for _ in range(REPEATS)]
    for results in rounds:
        for size in {(load.agents, load.until) for _, load in runs}:
            counts = {f"{engine} {load}": figures["count"]
                      for (engine, load), figures in zip(runs, results)
                      if (load.agents, load.until) == size and load.workload not in OWN_STREAMS}
            if max(counts.values()) - min(counts.values()) > COUNT_TOLERANCE:
                raise Failure(f"the counts differ: {counts}")
    return [{key: min(figures[key] for figures in repeats) for key in repeats[0]}
            for repeats in zip(*rounds)]


def print_table(table: Table, rows: Sequence[Row], build: Path) -> bool:
    """Prints each row as soon as it is measured. Tells whether all could be."""
    width = 54 // len(table.columns)

    def print_line(name: str, cells: Sequence[str]) -> None:
        numbers = "".join(cell.rjust(width) for cell in cells[:-1])
        print(f"{name:<24}{numbers}  {cells[-1]}".rstrip(), flush=True)

    print(f"\n{table.title} (best of {REPEATS})")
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
