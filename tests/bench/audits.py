"""What `check` costs on real-sized levels, beside `solve`."""

import json
from typing import Any

import levels
import maps
from measure import Bench, Command, Run, heading, ms, require, require_same, row

# The dungeon with no lock or gate in the way.
ALL_DOORS_OPEN = ["--tile", "l A B C D P Q = door"]


def check(bench: Bench, *arguments: Any) -> Command:
    return [bench.doorpath, "check", "-q", "-j", "1", "-f", "json", *arguments]


def reports(run: Run) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run.output.splitlines()]


def hub(small_keys: int) -> maps.Grid:
    """The hardest case of its size: every key is at hand, so any set of doors can be opened."""
    grid = [bytearray(b"." * 80) for _ in range(6)] + [bytearray(b"#" * 80) for _ in range(3)]
    for i, symbol in enumerate("Sabcdpq" + "k" * small_keys):
        levels.put(grid, (3 * i, i % 4), symbol)
    for i, door in enumerate("l" * 11 + "ABCPQxyD"):
        levels.put(grid, (4 * i, 6), door)
        levels.put(grid, (4 * i, 7), ".")
    levels.put(grid, (72, 7), "l")
    levels.put(grid, (72, 8), "G")
    gates = ["x = gate red open", "y = gate blue open"]
    return levels.with_header(levels.DUNGEON_LEGEND + gates, grid)


def dungeon(bench: Bench) -> None:
    heading(
        "`check` with 12 small keys, 12 doors that spend them, 4 kept keys and 2 switches",
        "level",
        "soft-locks",
        "plain query ms",
        "check ms",
        "ratio",
        "MB",
    )
    cases = [(f"200 doors, seed {seed}", levels.spending_dungeon(seed)) for seed in (1, 2, 3)]
    cases += [("one hall, any order", hub(12)), ("the same, one key short", hub(11))]
    for name, grid in cases:
        path = maps.save_text(bench.scratch / "dungeon.txt", grid)
        plain, checked = bench.race(
            bench.solve(path, *ALL_DOORS_OPEN), check(bench, path), budget=1
        )
        (report,) = reports(checked)
        require(plain.column("status") == ["reached"] and report["winnable"], f"{name} is lost")
        traps = sum(finding["kind"] == "soft-lock" for finding in report["findings"])
        row(name, traps, ms(plain), ms(checked), checked.seconds / plain.seconds, checked.megabytes)


def key_maze(seed: int) -> maps.Grid:
    return [bytearray(line) for line in levels.key_hall(6, 60, seed, maze=True)]


def folder(bench: Bench) -> None:
    heading(
        "A folder of 500 dungeons: `check --strict --summary` beside `solve`",
        "dungeons",
        "solve ms",
        "check ms",
        "ratio",
    )
    for name, make in (("maze, 6 kept keys", key_maze), ("3 floors", levels.spending_dungeon)):
        place = bench.scratch / name
        place.mkdir()
        for seed in range(500):
            maps.save_text(place / f"{seed}.txt", make(seed))
        solved, checked = bench.race(
            bench.solve(place), check(bench, place, "--strict", "--summary")
        )
        require_same([report["cost"] for report in reports(checked)], solved.costs(), name)
        row(name, ms(solved), ms(checked), checked.seconds / solved.seconds)
