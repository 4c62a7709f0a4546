"""What doors, keys and pursuers cost, beside doorpath without them."""

import json
import re

import maps
from measure import Bench, heading, ms, require, require_same, row
from peers import scenario_lines

# In what --stats prints.
NODES, PLANS, WORST_TICK = (
    rf"(\d+) {what}" for what in ("nodes expanded", "plans", "nodes in the worst")
)


TIMERS: dict[str, list[str]] = {"staggered": [], "together": ["--no-stagger"]}


def closet(bench: Bench) -> None:
    heading(
        "500 queries to a closet on a 1000 by 1000 map",
        "ground",
        "open ms",
        "locked ms",
        "ratio",
        "walled-in ms",
        "ratio",
    )
    for name, symbols in (("one cost", b"#"), ("terrain", b"#235")):
        grid = maps.blocks(1000, symbols=symbols, cover=0.1 * len(symbols))
        maps.add_closet(grid, (700, 600), ".")
        starts = maps.free_tiles(grid, 500, 1)
        queries = maps.save_queries(bench.scratch / "queries", [s + (700, 600) for s in starts])
        commands = []
        for i, door in enumerate(".L#"):
            maps.add_closet(grid, (700, 600), door)
            commands.append(
                bench.solve(
                    maps.save_text(bench.scratch / f"closet{i}.txt", grid), "--queries", queries
                )
            )
        opened, locked, walled = bench.race(*commands)
        for run, status in ((opened, "reached"), (locked, "locked"), (walled, "closest")):
            require(run.column("status").count(status) > 490, f"the closet is not {status}")
        require_same(locked.costs(), opened.costs(), "the locked closet")
        row(
            name,
            ms(opened),
            ms(locked),
            locked.seconds / opened.seconds,
            ms(walled),
            walled.seconds / opened.seconds,
        )


def doors(bench: Bench) -> None:
    if not bench.data:
        return
    heading(
        "32room_000 with a door in each doorway, a third of them locked",
        "doors",
        "plain ms",
        "with doors ms",
        "ratio",
    )
    folder = bench.data / "movingai"
    grid = maps.load_movingai(folder / "32room_000.map")
    queries = bench.scratch / "queries"
    queries.write_text(
        "".join(
            " ".join(line.split()[4:8]) + "\n"
            for line in scenario_lines(folder / "32room_000.map.scen")
        )
    )
    plain_map = maps.save_text(bench.scratch / "plain.txt", grid)
    count = maps.add_doors(grid)
    solve = bench.solve(maps.save_text(bench.scratch / "doors.txt", grid), "--queries", queries)
    plain, with_doors, astar = bench.race(
        bench.solve(plain_map, "--queries", queries), solve, [*solve, "--search", "astar"]
    )
    require_same(with_doors.costs(), astar.costs(), "32room_000 with doors")
    row(count, ms(plain), ms(with_doors), with_doors.seconds / plain.seconds)


def dungeons(bench: Bench) -> None:
    heading(
        "A dungeon with 200 doors, beside one query with every key held; worst of 5 seeds",
        "names",
        "plan",
        "plain ms",
        "fetching keys ms",
        "MB",
        "ratio",
    )
    for names, plan in ((16, "zones"), (26, "zones"), (16, "scattered"), (16, "open")):
        results = []
        for seed in range(5):
            level = maps.save_text(bench.scratch / "dungeon.txt", maps.dungeon(names, plan, seed))
            solve = bench.solve(level, "--legend", "letters", "-t", "!=goal")
            held = ",".join(chr(ord("a") + i) for i in range(names))
            plain, keyed = bench.race([*solve, "--keys", held], solve)
            require(
                keyed.column("status") == ["reached"] and keyed.costs() > plain.costs(),
                f"dungeon {seed} needs no keys, or cannot be won",
            )
            results.append((ms(plain), ms(keyed), keyed.megabytes, keyed.seconds / plain.seconds))
        row(names, plan, *max(results, key=lambda result: result[-1]))


def stat(notes: str, pattern: str) -> int:
    found = re.search(pattern, notes)
    require(found is not None, f"no {pattern!r} in {notes!r}")
    return int(found[1]) if found else 0


def chase(bench: Bench) -> None:
    heading(
        "100 ticks of a chase on a 512 by 512 map, re-planning every 5",
        "ground",
        "pursuers",
        "timers",
        "nodes in the worst tick",
        "nodes a plan",
        "nodes a plan, searched apart",
        "pursuer-ticks on a shared tile",
        "ms",
    )
    moves = bench.scratch / "moves"
    moves.write_text("E\n" * 100)
    for name, symbols in (("one cost", b"#"), ("terrain", b"#235")):
        grid = maps.blocks(512, symbols=symbols, cover=0.2 * len(symbols))
        grid[-1] = bytearray(b"." * 512)
        level = maps.save_text(bench.scratch / "chase.txt", grid)
        for count in (5, 500):
            ends = ["--to", "200,511"]
            starts = maps.free_tiles(grid[:350], count, 1)
            for x, y in starts:
                ends += ["--from", f"{x},{y}"]
            queries = maps.save_queries(bench.scratch / "queries", [s + (200, 511) for s in starts])
            (apart,) = bench.race([bench.doorpath, level, "--stats", "--queries", queries])
            for timers, option in TIMERS.items():
                (run,) = bench.race(
                    [
                        bench.doorpath,
                        "chase",
                        level,
                        "-f",
                        "json",
                        "--stats",
                        "--ticks",
                        "100",
                        "--target-moves",
                        moves,
                        *ends,
                        *option,
                    ]
                )
                last = json.loads(run.output.splitlines()[-1])
                row(
                    name,
                    count,
                    timers,
                    f"{stat(run.notes, WORST_TICK):,}",
                    stat(run.notes, NODES) / stat(run.notes, PLANS),
                    stat(apart.notes, NODES) / count,
                    f"{last['overlaps'] / count / (last['ticks'] + 1):.1%}",
                    ms(run),
                )
