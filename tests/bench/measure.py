"""Times whole processes side by side, and reads their answers."""

import csv
import math
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence

Command = Sequence[str | Path]

# Every status but an error is an answer.
ANSWERED = (0, 1, 3, 4)


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str
    notes: str

    def column(self, name: str) -> list[str]:
        return [row[name] for row in csv.DictReader(self.output.splitlines(), delimiter="\t")]

    def costs(self, name: str = "cost") -> list[float]:
        return [float(cost) for cost in self.column(name)]


@dataclass
class Bench:
    doorpath: Path
    scratch: Path
    data: Path | None
    warthog: Path | None
    warthog_jps: Path | None
    python: Path | None
    tcod: Path | None
    most_tiles: int
    baseline: Path | None = None
    # Each is the work, the peer, and how many times as fast doorpath is.
    headlines: list[tuple[str, str, str]] = field(default_factory=list)

    def solve(self, *arguments: str | Path) -> list[str | Path]:
        return [self.doorpath, "-q", "-j", "1", "-f", "tsv", *arguments]

    def race(self, *commands: Command, budget: float = 3) -> list[Run]:
        """Runs the commands in turn, round after round, and keeps each one's best time.

        Each gets up to 15 rounds, and stops after the round that takes it past the budget, in
        seconds.
        """
        runs = [self._first_run(command) for command in commands]
        spent = [run.seconds for run in runs]
        for _ in range(15):
            for i, command in enumerate(commands):
                if spent[i] < budget:
                    seconds = self._time(command)
                    spent[i] += seconds
                    runs[i].seconds = min(runs[i].seconds, seconds)
        return runs

    def _first_run(self, command: Command) -> Run:
        # GNU time is small, so the peak that a child inherits from it is too.
        peak = self.scratch / "peak"
        seconds = self._time(["time", "-q", "-f", "%M", "-o", peak, *command])
        return Run(
            seconds,
            int(peak.read_text()) * 1024 / 1e6,
            (self.scratch / "out").read_text(),
            (self.scratch / "err").read_text(),
        )

    def _time(self, command: Command) -> float:
        with open(self.scratch / "out", "wb") as out, open(self.scratch / "err", "wb") as err:
            start = time.perf_counter()
            status = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
            seconds = time.perf_counter() - start
        require(status in ANSWERED, f"{command} failed: {(self.scratch / 'err').read_text()}")
        return seconds


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise SystemExit(f"bench: {complaint}")


def require_same(
    ours: Sequence[float],
    theirs: Sequence[float],
    what: str,
    relative: float = 1e-6,
    absolute: float = 0,
) -> None:
    require(len(ours) == len(theirs) > 0, f"{what}: {len(ours)} answers, not {len(theirs)}")
    for i, (a, b) in enumerate(zip(ours, theirs)):
        require(
            math.isclose(a, b, rel_tol=relative, abs_tol=absolute),
            f"{what}: query {i + 1} costs {a}, not {b}",
        )


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(figure(c) if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )


def figure(value: float) -> str:
    """Three significant digits, or all of a larger whole part."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spread(ratios: Sequence[float]) -> str:
    mean = statistics.geometric_mean(ratios)
    return f"{figure(mean)} ({figure(min(ratios))} to {figure(max(ratios))})"


def ms(run: Run) -> float:
    return run.seconds * 1000
