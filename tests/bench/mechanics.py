"""What spent keys, switches, stairs and collecting cost, beside one plain query on the same map."""

import json
import random
from pathlib import Path
from string import ascii_lowercase

import audits
import games
import levels
import maps
from measure import Bench, Command, Run, heading, ms, require, require_same, row

SEEDS = range(5)


def compare(bench: Bench, work: str, pairs: list[tuple[Command, Command]]) -> None:
    """One row: the pair of a plain query and the work whose ratio is the worst."""
    results = []
    for plain_command, command in pairs:
        plain, run = bench.race(plain_command, command, budget=0.3)
        require(run.column("status") == ["reached"], f"{work}: not reached")
        results.append((ms(plain), ms(run), run.megabytes, run.seconds / plain.seconds))
    row(work, *max(results, key=lambda result: result[-1]))


def save(bench: Bench, name: str, grid: maps.Grid | list[bytes]) -> Path:
    return maps.save_text(bench.scratch / f"{name}.txt", grid)


def holding(names: list[str]) -> list[str]:
    return ["--keys", ",".join(names)]


def states(bench: Bench) -> None:
    heading(
        "Searches over states, beside one query with every key held; worst of 5 seeds",
        "work",
        "plain ms",
        "ms",
        "MB",
        "ratio",
    )
    pairs: list[tuple[Command, Command]] = []
    for seed in SEEDS:
        maze = save(bench, f"maze{seed}", levels.key_maze(seed))
        solve = bench.solve(maze, "--legend", "letters", "--moves", "4")
        plain = [*solve, "--to", "1,1", *holding(list(ascii_lowercase))]
        pairs.append((plain, [*solve, "--collect", "all"]))
    compare(bench, "81 by 81 maze, 26 keys and locks, `--collect all`", pairs)

    pairs = []
    for seed in SEEDS:
        solve = bench.solve(save(bench, f"dungeon{seed}", levels.spending_dungeon(seed)))
        plain = [*solve, "-t", "k a b c d p q u v = floor", "-t", "l A B C D P Q = door"]
        pairs.append(([*plain, "--to", "94,94"], solve))
    compare(bench, "200 doors, 12 spent keys, 4 kept, 2 switches, 3 floors", pairs)

    for count in (20, 60):
        for ground, is_maze in (("open ground", False), ("maze", True)):
            pairs = []
            for seed in SEEDS:
                hall = levels.key_hall(count, 100, seed, is_maze)
                solve = bench.solve(save(bench, f"hall{seed}", hall))
                pairs.append(([*solve, *holding([f"k{i}" for i in range(count)])], solve))
            compare(bench, f"{count} keys in any order, {ground}", pairs[: 5 if count < 60 else 2])

    heading("800 keys of 3 names on 40 by 40", "alone ms", "with 17 walled-off pairs ms", "ratio")
    alone, with_pairs = bench.race(
        *(
            bench.solve(save(bench, f"strewn{n}", levels.strewn_keys(n)), "--legend", "letters")
            + ["-t", "!=goal"]
            for n in (0, 17)
        )
    )
    require_same(with_pairs.costs(), alone.costs(), "the strewn keys")
    row(ms(alone), ms(with_pairs), with_pairs.seconds / alone.seconds)


def open_rooms(cells: int, doors: float) -> maps.Grid:
    """Each has a way to all its neighbours, and this share of those ways have a plain door."""
    rng = random.Random(1)
    grid = maps.rooms(cells, 10)
    for near in ((x, y) for x in range(cells) for y in range(cells)):
        for far in ((near[0] + 1, near[1]), (near[0], near[1] + 1)):
            if max(far) < cells:
                maps.open_wall(
                    grid, 10, (near, far), ord("D" if rng.random() < doors else "."), rng
                )
    levels.put(grid, (1, 1), "S")
    return grid


def behind_doors(grid: maps.Grid, doors: str, things: str) -> maps.Grid:
    """Strews the things about, and puts the goal at the foot of a shaft with these doors in it."""
    for at, symbol in zip(dict.fromkeys(maps.free_tiles(grid, 2 * len(things), 3)), things):
        levels.put(grid, at, symbol)
    grid[-1][1] = maps.FLOOR
    return grid + [bytearray(f"#{door}".ljust(len(grid[0]), "#").encode()) for door in doors + "G"]


def save_teleporters(bench: Bench, count: int) -> tuple[Path, Path, Path]:
    """The map with links, the same with floor in their place, and the queries."""
    grid = open_rooms(50, 0)
    rows = [list(line.decode()) for line in grid]
    pads = [chr(0x4E00 + i) for i in range(count)]
    for pad, room in zip(2 * pads, random.Random(1).sample(range(2500), 2 * count)):
        rows[room // 50 * 10 + 5][room % 50 * 10 + 5] = pad
    legend = [f"{pad} = link p{i}" for i, pad in enumerate(pads)]
    return (
        audits.save_lines(bench.scratch / "links.txt", legend, list(map("".join, rows))),
        save(bench, "no-links", grid),
        maps.save_queries(bench.scratch / "links.queries", maps.random_queries(grid, 2000)),
    )


def ordinary_levels(bench: Bench) -> None:
    heading(
        "Ordinary levels, each beside a like one that is easy",
        *("work", "beside", "easy ms", "ms", "MB", "ratio"),
    )

    def measure(work: str, beside: str, command: Command, easy_command: Command) -> None:
        easy, run = bench.race(easy_command, command, budget=1)
        require(set(run.column("status")) == {"reached"}, f"{work}: not reached")
        row(work, beside, ms(easy), ms(run), run.megabytes, run.seconds / easy.seconds)

    names = [f"{c} = key {c}\n{c.upper()} = locked {c}" for c in "abcfhijm"]
    grid = levels.with_header(names, behind_doors(open_rooms(100, 1 / 9), "ABCFHIJM", "abcfhijm"))
    solve = bench.solve(save(bench, "doors", grid))
    measure("8 keys among 2,000 plain doors", "no doors", solve, [*solve, "-t", "D = floor"])

    for coins, needed, side in ((26, 13, 40), (60, 30, 60)):
        path = save(bench, "coins", behind_doors(maps.rooms(1, side), "D", "S" + "c" * coins))
        some, every = (
            bench.solve(path, "-t", "c = key coin", "-t", f"D = locked coin needs {count}")
            for count in (needed, "all")
        )
        measure(f"a door that needs {needed} of {coins} coins", "all of them", some, every)

    solve = bench.solve(
        audits.save_dungeon(bench.scratch / "40.txt", audits.tree_dungeon(11, 40, 1))
    )
    measure("a dungeon with 40 small keys", "no locks", solve, [*solve, "-t", "l = door"])
    for naming, is_shared in (("a name for each", False), ("one name", True)):
        solve = bench.solve("--join", audits.save_game(bench.scratch / naming, is_shared))
        measure(
            f"8 dungeons of 8 small keys, {naming}", "no locks", solve, [*solve, "-t", "l = door"]
        )

    terrain = maps.blocks(2048, symbols=b"23579#", cover=1)
    for ground, grid in (
        ("1601 by 1601 rooms", open_rooms(160, 0)),
        ("2048 by 2048 terrain", terrain),
    ):
        far = len(grid) - 2
        levels.put(grid, (far, far), ".")
        solve = bench.solve(save(bench, "turns", grid), "--to", f"{far},{far}")
        solve += ["--from", "0,0"] if grid is terrain else []
        turning, plain = [*solve, "--turn-cost", "1"], [*solve, "--search", "astar"]
        measure(f"`--turn-cost 1`, {ground}", "plain A*", turning, plain)

    links, floor, queries = save_teleporters(bench, 200)
    among, without = (bench.solve(path, "--queries", queries) for path in (links, floor))
    measure("2,000 queries among 200 teleporters", "none", among, without)

    folder = bench.scratch / "crossed"
    games.save_game(folder)
    across, within = bench.solve(folder), bench.solve(folder, "--to", "map0:0,0")
    measure(f"a route across a game of {games.MAPS} maps", "one of no steps", across, within)


def gap(run: Run) -> float:
    answer = json.loads(run.output)
    require(answer["status"] == "reached", "the approximate route does not arrive")
    return float(answer["cost"] / answer.get("at_least", answer["cost"]) - 1)


def approximate(bench: Bench) -> None:
    heading(
        "200 keys in any order; worst of 3 seeds",
        "ground",
        "refusal ms",
        "`--approximate` ms",
        "MB",
        "above its bound",
    )
    for ground, is_maze in (("open ground", False), ("maze", True)):
        runs = []
        for seed in range(3):
            hall = save(bench, "hall", levels.key_hall(200, 100, seed, is_maze))
            runs += bench.race([bench.doorpath, hall, "-f", "json", "--approximate"], budget=0)
        (refusal,) = bench.race(
            ["sh", "-c", '"$0" "$1"; [ $? = 2 ]', bench.doorpath, hall], budget=0
        )
        require("--approximate" in refusal.notes, "200 keys were not refused")
        slowest, largest = max(map(ms, runs)), max(run.megabytes for run in runs)
        row(ground, ms(refusal), slowest, largest, f"{max(map(gap, runs)):.1%}")
