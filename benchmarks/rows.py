"""The kinds of row in a comparison: what each one runs, and how it judges the figures."""

from collections.abc import Sequence
from dataclasses import dataclass

ENGINES = ("skerry", "plain", "SystemC", "ns-3")
SHAPE_SIZES = (2, 5, 16, 100, 1_000, 30_000, 1_000_000)
CACHE_GROWTH = 8  # work that grew with the size would give 100
LAYOUTS = ("program", "threads2", "processes2", "out")

Figures = dict[str, float]


def verdict(value: float, target: float) -> str:
    return "met" if value <= target else "MISSED"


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
    """At each of `SHAPE_SIZES`, `engine` may take as long as the plain loop."""

    engine: str
    workload: str
    gap: float  # the mean time between two events of one agent

    @property
    def load(self) -> str:
        return f"{'shape' if self.engine == 'skerry' else self.engine} {self.workload}"

    def runs(self) -> tuple[Run, ...]:
        # The run ends between two instants, where rounding cannot move a whole batch, and before
        # the clock does.
        return tuple(
            (engine, Load(self.workload, n, round(min(1e6 / n * self.gap, 9e9), 3) + 1.5e-6))
            for n in SHAPE_SIZES for engine in (self.engine, "plain"))

    def cells(self, results: Sequence[Figures]) -> list[str]:
        ratios = [own["ns_each"] / plain["ns_each"]
                  for own, plain in zip(results[::2], results[1::2])]
        return [*(f"{ratio:.2f}" for ratio in ratios), verdict(max(ratios), 1)]


@dataclass(frozen=True)
class Feature:
    """At a hundred times the size, each piece of work may pay for the cache and no more."""

    workload: str
    work: float = 5e5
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


@dataclass(frozen=True)
class Interfaces:
    """A feature's model, as two islands of a program, may take no longer on two cores than on one.
    What `--out` adds has no target."""

    workload: str
    agents: int

    @property
    def load(self) -> str:
        return f"via {self.workload} {self.agents}"

    def runs(self) -> tuple[Run, ...]:
        until = 4e5 / self.agents
        return tuple(("features", Load(f"{self.workload}@{layout}", self.agents, until))
                     for layout in LAYOUTS)

    def cells(self, results: Sequence[Figures]) -> list[str]:
        alone, *others = (figures["ns_each"] for figures in results)
        ratios = [time / alone for time in others]
        return [f"{alone:.0f}", *(f"{ratio:.2f}" for ratio in ratios), verdict(max(ratios[:2]), 1)]


@dataclass(frozen=True)
class Compile:
    """A sample may take `target` seconds to compile, and ten copies of it ten times its time."""

    sample: str
    target: float

    @property
    def load(self) -> str:
        return f"compile {self.sample}"

    def runs(self) -> tuple[Run, ...]:
        return tuple(("compiler", Load(self.sample, copies, 1)) for copies in (1, 10))

    def cells(self, results: Sequence[Figures]) -> list[str]:
        one, ten = (figures["seconds"] for figures in results)
        return [f"{one:.1f}", f"{ten:.1f}", f"{self.target:g}",
                verdict(max(one / self.target, ten / (10 * one)), 1)]


Row = Ratio | Limit | Growth | Against | Shape | Feature | Interfaces | Compile
