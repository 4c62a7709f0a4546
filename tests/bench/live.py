"""A map that changes under its queries, as in a running game."""

import random
import statistics
import subprocess
import time
from pathlib import Path
from typing import Iterable

import maps
from measure import Bench, Run, heading, ms, require, require_same, row, spread
from peers import scenario_files, scenario_lines, warthog

# Seconds of repeats for each command.
BUDGET = 0.3

# Warthog takes most of a minute on one of the whole scenarios.
MOST_QUERIES = 1000


def queries_of(scenario: Path) -> list[str]:
    return [" ".join(line.split()[4:8]) for line in scenario_lines(scenario)]


def save_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(line + "\n" for line in lines))
    return path


def interleave(changes: Iterable[str], queries: Iterable[str]) -> list[str]:
    return [line for pair in zip(changes, queries) for line in pair]


def route_costs(run: Run) -> list[float]:
    """Minus one for a query that did not reach its goal."""
    pairs = zip(run.column("status"), run.column("cost"))
    return [
        float(cost) if status == "reached" else -1 for status, cost in pairs if status != "done"
    ]


def ask(bench: Bench, level: Path, queries: Path) -> list[str | Path]:
    return [bench.doorpath, "-q", "-j", "1", level, "--queries", queries]


def wall_changes(grid: maps.Grid, queries: list[str]) -> list[str]:
    """Builds a wall on a free tile that is no query's end, takes it down, and so on."""
    ends = {(q[i], q[i + 1]) for q in ([*map(int, q.split())] for q in queries) for i in (0, 2)}
    tiles = [tile for tile in maps.free_tiles(grid, len(queries), 3) if tile not in ends]
    changes = [f"set {x},{y} {meaning}" for x, y in tiles for meaning in ("wall", "floor")]
    require(len(changes) >= len(queries), "too few free tiles")
    return changes


def changing_walls(bench: Bench) -> None:
    if not bench.data or not bench.warthog_jps:
        return
    heading(
        "A wall built or removed before every query, beside Warthog's jpsP on the unchanged map",
        "map",
        "queries",
        "ms",
        "Warthog ms",
        "ratio",
    )
    ratios = []
    for scenario in scenario_files(bench.data):
        lines = scenario_lines(scenario)
        stride = -(-len(lines) // MOST_QUERIES)
        sample = save_lines(bench.scratch / "sample.scen", ["version 1", *lines[::stride]])
        level, queries = scenario.with_suffix(""), queries_of(sample)
        changes = wall_changes(maps.load_movingai(level), queries)
        solve = ask(bench, level, save_lines(bench.scratch / "live", interleave(changes, queries)))
        ours, theirs = bench.race(
            solve, warthog(bench.warthog_jps, "jpsP", sample, level), budget=BUDGET
        )
        (checked,) = bench.race([*solve, "-f", "tsv"], budget=0)
        costs, unchanged = route_costs(checked), theirs.costs("pcost")
        require_same(costs[1::2], unchanged[1::2], scenario.name, 1e-5)
        require(
            all(cost < 0 or cost > least * (1 - 1e-5) for cost, least in zip(costs, unchanged)),
            f"{scenario.name}: a wall made a route cheaper",
        )
        ratios.append(theirs.seconds / ours.seconds)
        row(level.stem, len(queries), ms(ours), ms(theirs), ratios[-1])
    work = "Moving AI scenarios with a wall built or removed before each query"
    bench.headlines.append((work, "Warthog's jump search, with no changes", spread(ratios)))


def add_named_locks(grid: maps.Grid) -> list[maps.Point]:
    """Puts doors in the doorways, a tenth of them locks of three names. Returns the others."""
    maps.add_doors(grid)
    rng = random.Random(1)
    doors = []
    for y, line in enumerate(grid):
        for x in (x for x, symbol in enumerate(line) if symbol in b"DL"):
            line[x] = rng.choice(b"ABC" + b"+" * 27)
            doors += [(x, y)] if line[x] == ord("+") else []
    return doors


def changing_doors(bench: Bench) -> None:
    if not bench.data:
        return
    heading(
        "A door locked or unlocked, or keys= changed among eight sets, before every query",
        "map",
        "doors",
        "ms without",
        "doors changing",
        "ratio",
        "keys changing",
        "ratio",
    )
    key_sets = [",".join(name for i, name in enumerate("abc") if n >> i & 1) for n in range(8)]
    for name in ("8room_000", "32room_000", "random512-10-0"):
        scenario = bench.data / "movingai" / f"{name}.map.scen"
        grid, queries = maps.load_movingai(scenario.with_suffix("")), queries_of(scenario)
        doors = add_named_locks(grid)
        level = maps.save_text(bench.scratch / "doors.txt", grid)
        chosen = random.Random(1).choices(doors, k=len(queries))
        changes = (f"set {x},{y} {state}" for x, y in chosen for state in ("locked a", "door"))
        lists = {
            "still": queries,
            "locks": interleave(changes, queries),
            "keys": [f"{query} keys={key_sets[i % 8]}" for i, query in enumerate(queries)],
        }
        commands = [
            [*ask(bench, level, save_lines(bench.scratch / title, lines)), "--legend", "letters"]
            for title, lines in lists.items()
        ]
        still, locks, keys = bench.race(*commands, budget=BUDGET)
        costs = [
            route_costs(run) for run in bench.race(*([*c, "-f", "tsv"] for c in commands), budget=0)
        ]
        require_same(costs[1][1::2], costs[0][1::2], f"{name} with its doors unlocked again")
        require_same(costs[2][::8], costs[0][::8], f"{name} with no keys")
        row(
            name,
            len(doors),
            ms(still),
            ms(locks),
            locks.seconds / still.seconds,
            ms(keys),
            keys.seconds / still.seconds,
        )


def change_costs(bench: Bench) -> None:
    heading(
        "Walls built at random and removed 2,000 changes later, with a short query every hundred",
        "side",
        "µs a change",
        "ratio to 256",
        "MB after 10,000",
        "MB after 1,000,000",
    )
    first = 0.0
    for side in (256, 2048):
        grid = maps.blocks(side)
        grid[0][:2] = b".."
        level = maps.save_text(bench.scratch / "changing.txt", grid)
        tiles = [tile for tile in maps.free_tiles(grid, 510_000, 1) if tile[1] > 0]
        lines = []
        for i in range(1_000_000):
            lines += ["0 0 1 0"] if i % 100 == 0 else []
            x, y = tiles[i // 2 - 1000 * (i % 2)]
            lines.append(f"set {x},{y} {'floor' if i % 2 else 'wall'}")
        few, many = bench.race(
            ask(bench, level, save_lines(bench.scratch / "few", lines[:10_100])),
            ask(bench, level, save_lines(bench.scratch / "many", lines)),
            budget=1,
        )
        require(many.output == ("E\n" + "\n" * 100) * 10_000, "a change was not answered")
        each = (many.seconds - few.seconds) / 990_000 * 1e6
        first = first or each
        row(f"{side:,}", each, each / first, few.megabytes, many.megabytes)


def time_round_trips(command: list[str | Path], lines: list[str]) -> list[float]:
    times = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        for line in lines:
            start = time.perf_counter()
            process.stdin.write(line.encode() + b"\n")
            process.stdin.flush()
            answer = process.stdout.readline()
            times.append((time.perf_counter() - start) * 1e6)
            require(answer.endswith(b"\n") and b'"error"' not in answer, f"no answer to {line}")
    return times[1:]


def round_trips(bench: Bench) -> None:
    if not bench.data:
        return
    heading(
        "The round trip of one line from Python, as JSON, on 32room_000",
        "lines",
        "median µs",
        "99th percentile µs",
        "median beside cat",
    )
    scenario = bench.data / "movingai" / "32room_000.map.scen"
    level, queries = scenario.with_suffix(""), queries_of(scenario)
    changes = wall_changes(maps.load_movingai(level), queries)
    command: list[str | Path] = [bench.doorpath, "-q", level, "--queries", "-", "-f", "json"]
    echo = statistics.median(time_round_trips(["cat"], queries))
    mixed = time_round_trips(command, interleave(changes, queries))
    for title, times in (
        ("queries", time_round_trips(command, queries)),
        ("queries, each after a change", mixed[0::2]),
        ("those changes", mixed[1::2]),
    ):
        median = statistics.median(times)
        row(title, median, statistics.quantiles(times, n=100)[98], median / echo)
