"""Costed terrain and large mazes with the default output, beside release 1.0.0 and Warthog."""

import random

import maps
import peers
from measure import Bench, heading, ms, require, require_same, row

# Enough rounds for the quick runs, and one for the slow.
BUDGET = 1.0


def hills(side: int, across: int) -> maps.Grid:
    """Costs from 1 to 9 that rise and fall smoothly, between random heights `across` apart."""
    rng = random.Random(1)
    knots = [[rng.random() for _ in range(side // across + 2)] for _ in range(side // across + 2)]

    def blend(before: float, after: float, at: int) -> float:
        return before + (after - before) * (at % across) / across

    lines = [
        [blend(line[x // across], line[x // across + 1], x) for x in range(side)] for line in knots
    ]
    return [
        bytearray(
            ord("1") + int(9 * blend(above, below, y))
            for above, below in zip(lines[y // across], lines[y // across + 1])
        )
        for y in range(side)
    ]


def winding_maze(cells: int) -> maps.Grid:
    """A depth-first maze, with its goal at the end of the longest way from its start."""
    rng = random.Random(1)
    side = 2 * cells + 1
    tiles = bytearray(b"#" * side * side)
    trail, deepest = [side + 1], (0, 0)
    tiles[side + 1] = ord("S")
    while trail:
        at = trail[-1]
        ways = [
            step
            for step in (1, -1, side, -side)
            if side < at + 2 * step < side * (side - 1)
            and (at + step) % side not in (0, side - 1)
            and tiles[at + 2 * step] == maps.WALL
        ]
        if ways:
            step = rng.choice(ways)
            tiles[at + step] = tiles[at + 2 * step] = maps.FLOOR
            trail.append(at + 2 * step)
            deepest = max(deepest, (len(trail), trail[-1]))
        else:
            trail.pop()
    tiles[deepest[1]] = ord("G")
    return [tiles[y * side : (y + 1) * side] for y in range(side)]


def route_cost(grid: maps.Grid, start: maps.Point, steps: str) -> float:
    x, y = start
    cost = 0.0
    for step in steps.split():
        x, y = x + ("E" in step) - ("W" in step), y + ("S" in step) - ("N" in step)
        cost += len(step) ** 0.5 * (grid[y][x] - ord("0"))
    return cost


def smooth_terrain(bench: Bench) -> None:
    if not bench.baseline:
        return
    heading(
        "Smooth terrain, 1024 by 1024 with costs 1 to 9, beside 1.0.0",
        *("hills every", "queries", "ms", "MB", "1.0.0 ms", "1.0.0 MB", "ratio"),
    )
    rng = random.Random(1)
    many = [
        (rng.randrange(1024), rng.randrange(1024), rng.randrange(1024), rng.randrange(1024))
        for _ in range(1000)
    ]
    for across in (16, 64):
        grid = hills(1024, across)
        level = maps.save_text(bench.scratch / "hills.txt", grid)
        for queries in ([(0, 0, 1023, 1023)], many):
            ask = (level, "--queries", maps.save_queries(bench.scratch / "queries", queries))
            runs = bench.race(
                peers.directions(bench.doorpath, *ask),
                peers.directions(bench.baseline, *ask),
                budget=BUDGET,
            )
            new_costs, old_costs = (
                [route_cost(grid, q[:2], line) for q, line in zip(queries, run.output.splitlines())]
                for run in runs
            )
            require_same(new_costs, old_costs, "smooth terrain")
            new, old = runs
            row(
                f"{across} tiles",
                f"{len(queries):,}",
                *(ms(new), new.megabytes, ms(old), old.megabytes, old.seconds / new.seconds),
            )


def map18(bench: Bench) -> None:
    if not bench.data or not bench.warthog:
        return
    heading(
        "Map18, beside Warthog's astar_wgm",
        *("queries", "ms", "MB", "Warthog ms", "Warthog MB", "ratio"),
    )
    folder = bench.data / "terrain"
    for count in (1, 100):
        scenario = folder / f"Map18-{count}.scen"
        peer = peers.warthog(bench.warthog, "astar_wgm", scenario, folder / "Map18.map")
        ours, theirs = bench.race(
            peers.directions(bench.doorpath, scenario),
            [*peer, "--costs", folder / "warthog.costs"],
            budget=BUDGET,
        )
        # Warthog averages the costs around a step, so 1.0.0 or our own plain A* is the judge.
        judging = (
            peers.directions(bench.baseline, "-f", "tsv", scenario)
            if bench.baseline
            else bench.solve("--search", "astar", scenario)
        )
        table, judge = bench.race(bench.solve(scenario), judging, budget=0)
        require_same(table.costs(), judge.costs(), scenario.name)
        require(len(ours.output.splitlines()) == count, "routes are missing")
        row(
            count,
            *(ms(ours), ours.megabytes, ms(theirs), theirs.megabytes),
            theirs.seconds / ours.seconds,
        )


def large_mazes(bench: Bench) -> None:
    if not bench.baseline:
        return
    heading(
        "Large mazes, beside 1.0.0",
        *("maze", "moves", "steps", "ms", "MB", "1.0.0 ms", "1.0.0 MB", "ratio"),
    )
    mazes = {
        "depth-first, 2801 by 2801": maps.save_text(bench.scratch / "maze", winding_maze(1400))
    }
    if bench.data:
        mazes["combo6k.png"] = bench.data / "mazes" / "combo6k.png"
    for name, maze in mazes.items():
        for moves in ("4", "8"):
            new, old = bench.race(
                peers.directions(bench.doorpath, maze, "--moves", moves),
                peers.directions(bench.baseline, maze, "--moves", moves),
                budget=2 * BUDGET,
            )
            steps = len(new.output.split())
            require(steps == len(old.output.split()) > 0, f"{name}: the routes differ in length")
            row(
                *(name, moves, f"{steps:,}"),
                *(ms(new), new.megabytes, ms(old), old.megabytes, old.seconds / new.seconds),
            )
