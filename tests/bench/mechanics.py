"""What spent keys, switches, stairs and collecting cost, beside one plain query on the same map."""

import json
from pathlib import Path
from string import ascii_lowercase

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
