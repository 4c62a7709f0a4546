"""Speed beside other solvers, with the default output unless stated."""

import math
import random
import re
from pathlib import Path

import maps
from measure import Bench, Command, Run, heading, ms, require, require_same, row, spread

# Warthog's 4-move A* would take minutes on some scenarios, so it gets every tenth query.
SAMPLE = 10

# Seconds of rounds for each command: enough for the quick ones, and one round for the slow.
BUDGET = 0.5

SKIMAGE_PEER = Path(__file__).with_name("skimage_peer.py")


def scenario_files(data: Path) -> list[Path]:
    return sorted((data / "movingai").glob("*.scen"))


def is_generated(scenario: Path) -> bool:
    """Whether it is one of the mazes, rooms and random maps, and not of a game or a city."""
    return re.match(r"maze|random|\d+room", scenario.name) is not None


def game_scenarios(data: Path) -> list[Path]:
    return [scenario for scenario in scenario_files(data) if not is_generated(scenario)]


def scenario_lines(scenario: Path) -> list[str]:
    return [line for line in scenario.read_text().splitlines()[1:] if line.strip()]


def warthog(program: Path, algorithm: str, scenario: Path, map_file: Path) -> list[str | Path]:
    return [program, "--alg", algorithm, "--scen", scenario, "--map", map_file]


def scenario_name(scenario: Path) -> str:
    return scenario.name.removesuffix(".map.scen")


def save_scenario(path: Path, lines: list[str]) -> Path:
    path.write_text("\n".join(["version 1", *lines, ""]))
    return path


def directions(program: Path, *arguments: str | Path) -> Command:
    return [program, "-q", "-j", "1", *arguments]


def lengths(run: Run) -> list[float]:
    """Of each line of directions. A diagonal step has two letters."""
    found = []
    for line in run.output.splitlines():
        steps = line.count(" ") + 1 if line else 0
        diagonals = len(line) - line.count(" ") - steps
        found.append(steps + diagonals * (math.sqrt(2) - 1))
    return found


def better_jump_searches(bench: Bench, program: Path, scenario: Path) -> list[Command]:
    """Warthog's two, or where a sample shows that they would take minutes, just the faster."""
    sample = save_scenario(bench.scratch / "sample.scen", scenario_lines(scenario)[:: 4 * SAMPLE])
    algorithms, map_file = ["jpsP", "jpsP+"], scenario.with_suffix("")
    runs = bench.race(*(warthog(program, a, sample, map_file) for a in algorithms), budget=0)
    if min(run.seconds for run in runs) > BUDGET:
        algorithms = [algorithms[runs[1].seconds < runs[0].seconds]]
    return [warthog(program, algorithm, scenario, map_file) for algorithm in algorithms]


def scenarios(bench: Bench) -> None:
    if not bench.data or not bench.warthog_jps:
        return
    heading(
        "Moving AI scenarios, beside Warthog's better jump search",
        *("map", "queries", "ms", "MB", "Warthog ms", "Warthog MB", "times as fast"),
    )
    ratios: dict[Path, float] = {}
    for scenario in sorted(scenario_files(bench.data), key=is_generated):
        ours, table, *theirs = bench.race(
            directions(bench.doorpath, scenario),
            bench.solve(scenario),
            *better_jump_searches(bench, bench.warthog_jps, scenario),
            budget=BUDGET,
        )
        best = min(theirs, key=lambda run: run.seconds)
        published = [float(line.split()[-1]) for line in scenario_lines(scenario)]
        require_same(lengths(ours), table.costs(), scenario.name)
        require_same(table.costs(), published, scenario.name, 1e-5, 0.0051)
        require_same(table.costs(), best.costs("pcost"), scenario.name, 1e-5)
        ratios[scenario] = best.seconds / ours.seconds
        row(
            *(scenario_name(scenario), f"{len(published):,}", ms(ours), ours.megabytes),
            *(ms(best), best.megabytes, ratios[scenario]),
        )
    for work, generated in (("game and city maps", False), ("mazes, rooms and random maps", True)):
        some = [ratio for scenario, ratio in ratios.items() if is_generated(scenario) == generated]
        if some:
            bench.headlines.append(
                (f"Moving AI scenarios on {work}", "Warthog's better jump search", spread(some))
            )


def fitting_lines(scenario: Path, size: int) -> list[str]:
    """The queries whose two ends have room for a walker of this size."""
    grid = maps.load_movingai(scenario.with_suffix(""))

    def fits(x: int, y: int) -> bool:
        return [line[x : x + size] for line in grid[y : y + size]] == [b"." * size] * size

    ends = ((line, [*map(int, line.split()[4:8])]) for line in scenario_lines(scenario))
    return [line for line, at in ends if fits(*at[:2]) and fits(*at[2:])]


def other_walkers(bench: Bench) -> None:
    if not bench.data:
        return
    options = ("--size 2", "--size 3", *(f"--diagonal-cost {n}" for n in (1, 1.5, 2)))
    heading(
        "The time of a scenario with an option, over its time without",
        *("map", *(f"`{option}`" for option in options)),
    )
    for scenario in game_scenarios(bench.data):
        lines, level = fitting_lines(scenario, 3), scenario.with_suffix("")
        queries = save_scenario(bench.scratch / "fitting.scen", lines)
        command = directions(bench.doorpath, level, "--queries", queries)
        plain, *runs = bench.race(
            command, *([*command, *option.split()] for option in options), budget=BUDGET
        )
        every = len(lines) // SAMPLE
        sample = save_scenario(bench.scratch / "sample.scen", lines[::every])
        for option in options:
            ours, judge = bench.race(
                bench.solve(level, "--queries", queries, *option.split()),
                bench.solve(level, "--queries", sample, *option.split(), "--search", "astar"),
                budget=0,
            )
            require_same(ours.costs()[::every], judge.costs(), f"{scenario.name}, {option}")
        row(scenario_name(scenario), *(run.seconds / plain.seconds for run in runs))


def cut_corners(bench: Bench) -> None:
    if not bench.data:
        return
    rules = ("one", "both")
    heading("The time with --cut-corners, beside the default rule", "map", "never ms", *rules)
    for scenario in scenario_files(bench.data):
        never, *cutting = bench.race(
            directions(bench.doorpath, scenario),
            *(directions(bench.doorpath, scenario, "--cut-corners", rule) for rule in rules),
            budget=BUDGET,
        )
        every = 10 * SAMPLE
        sample = save_scenario(bench.scratch / "sample.scen", scenario_lines(scenario)[::every])
        for rule, run in zip(rules, cutting):
            judge = bench.solve(scenario.with_suffix(""), "--queries", sample, "--search", "astar")
            (plain,) = bench.race([*judge, "--cut-corners", rule], budget=0)
            require_same(lengths(run)[::every], plain.costs(), f"{scenario.name}, {rule}")
        row(scenario_name(scenario), ms(never), *(run.seconds / never.seconds for run in cutting))


def save_many_queries(bench: Bench, scenario: Path) -> Path:
    fields = [line.split() for line in scenario_lines(scenario)]
    ends = [(int(line[i]), int(line[i + 1])) for line in fields for i in (4, 6)]
    rng = random.Random(1)
    pairs = [rng.choice(ends) + rng.choice(ends) for _ in range(100_000)]
    return maps.save_queries(bench.scratch / "many", pairs)


def many_queries(bench: Bench) -> None:
    if not bench.data:
        return
    heading("100,000 queries on one map", "map", "µs a query", "MB")
    for scenario in game_scenarios(bench.data):
        level, queries = scenario.with_suffix(""), save_many_queries(bench, scenario)
        (ours,) = bench.race(directions(bench.doorpath, level, "--queries", queries), budget=1)
        sample = bench.scratch / "sample"
        sample.write_text("".join(queries.read_text().splitlines(keepends=True)[::5000]))
        (judge,) = bench.race(
            bench.solve(level, "--queries", sample, "--search", "astar"), budget=0
        )
        require_same(lengths(ours)[::5000], judge.costs(), scenario.name)
        row(scenario_name(scenario), ms(ours) / 100, ours.megabytes)


def locked(bench: Bench) -> None:
    heading(
        "Queries that end locked, beside the same with the door open",
        "the goals are in",
        "queries",
        "open ms",
        "locked ms",
        "ratio",
    )
    side, fence = 1000, 600
    for place in ("a closet", "the far part of the map"):
        grid = maps.blocks(side, cover=0.1)
        maps.add_closet(grid, (fence + 4, 500), "L")
        tiles = maps.free_tiles(grid, 5000, 1)
        starts = [at for at in tiles if at[0] < fence - 9]
        goals = [(fence + 4, 500)] * len(starts)
        if place != "a closet":
            for line in grid:
                line[fence] = ord("#")
            grid[500][fence : fence + 9] = b"L........"
            goals = [at for at in tiles if at[0] > fence + 12]
        map_file = maps.save_text(bench.scratch / "map.txt", grid)
        for count in (1, 1000):
            pairs = [start + goal for start, goal in zip(starts[:count], goals)]
            queries = maps.save_queries(bench.scratch / "queries", pairs)
            command = directions(bench.doorpath, map_file, "--queries", queries)
            opened, shut = bench.race([*command, "--keys", "plain"], command, budget=BUDGET)
            (table,) = bench.race(bench.solve(map_file, "--queries", queries), budget=0)
            require(table.column("status").count("locked") > 0.9 * count, f"{place} is not locked")
            require_same(lengths(shut), lengths(opened), place)
            row(place, count, ms(opened), ms(shut), shut.seconds / opened.seconds)


def four_moves(bench: Bench) -> None:
    if not bench.data or not bench.warthog:
        return
    heading(
        "Game and city maps with --moves 4, beside Warthog's astar4c",
        "map",
        "ms",
        "MB",
        "Warthog ms, scaled up",
        "ratio",
    )
    ratios = []
    sample, single = bench.scratch / "sample.scen", bench.scratch / "single.scen"
    for scenario in game_scenarios(bench.data):
        lines = scenario_lines(scenario)
        chosen = lines[SAMPLE // 2 :: SAMPLE]
        save_scenario(sample, chosen)
        save_scenario(single, [min(lines, key=lambda q: float(q.split()[-1]))])
        ours, theirs, loading = bench.race(
            directions(bench.doorpath, "--moves", "4", scenario),
            *(
                warthog(bench.warthog, "astar4c", part, scenario.with_suffix(""))
                for part in (sample, single)
            ),
            budget=BUDGET,
        )
        require_same(lengths(ours)[SAMPLE // 2 :: SAMPLE], theirs.costs("pcost"), scenario.name)
        scaled = ms(loading) + (ms(theirs) - ms(loading)) * len(lines) / len(chosen)
        ratios.append(scaled / ms(ours))
        row(scenario_name(scenario), ms(ours), ours.megabytes, scaled, ratios[-1])
    bench.headlines.append(("game and city maps with `--moves 4`", "Warthog's A*", spread(ratios)))


def maze_pictures(bench: Bench) -> list[Path]:
    made = bench.scratch / "winding3k.png"
    if not made.exists():
        greys = bytes.maketrans(b"#.", b"\0\xff")
        maps.save_pixels(made, [line.translate(greys) for line in maps.winding_maze(1500)], 1)
    folder = [bench.data / "mazes"] if bench.data else []
    return [*(mazes / f"{name}.png" for mazes in folder for name in ("perfect2k", "combo6k")), made]


def mazes(bench: Bench) -> None:
    if not bench.python:
        return
    heading(
        "Maze pictures with --moves 4, beside scikit-image's route_through_array",
        *("maze", "ms", "MB", "scikit-image ms", "scikit-image MB", "times as fast"),
    )
    ratios = []
    for picture in maze_pictures(bench):
        ours, theirs = bench.race(
            directions(bench.doorpath, "--moves", "4", picture),
            [bench.python, SKIMAGE_PEER, "maze", picture],
            budget=1,
        )
        require(lengths(ours) == [int(theirs.output)], f"{picture.name}: the routes differ")
        ratios.append(theirs.seconds / ours.seconds)
        row(picture.stem, ms(ours), ours.megabytes, ms(theirs), theirs.megabytes, ratios[-1])
    bench.headlines.append(("large maze pictures with `--moves 4`", "scikit-image", spread(ratios)))


def generated(bench: Bench) -> None:
    heading(
        "200 queries on generated maps with -f tsv, beside --search astar and libtcod",
        "map",
        "ms",
        "MB",
        "ratio to astar",
        "ratio to libtcod",
        "libtcod's routes that cost more",
    )
    for name, grid in (
        ("blocks", maps.blocks(512)),
        ("maze", maps.maze(128, 4)),
        ("terrain", maps.blocks(512, symbols=b"#235", cover=0.8)),
    ):
        map_file = maps.save_text(bench.scratch / "map.txt", grid)
        queries = maps.save_queries(bench.scratch / "queries", maps.random_queries(grid, 200))
        solve = bench.solve(map_file, "--queries", queries, "--fallback", "none")
        ours, plain, *tcod = bench.race(
            solve,
            [*solve, "--search", "astar"],
            *([[bench.tcod, map_file, queries]] if bench.tcod else []),
        )
        costs = [float(cost or math.inf) for cost in ours.column("cost")]
        require_same(costs, [float(cost or math.inf) for cost in plain.column("cost")], name)
        beside_tcod: list[object] = ["", ""]
        for run in tcod:
            excess = [b / a for a, b in zip(costs, run.costs()) if 0 < a < math.inf]
            require(min(excess) > 1 - 1e-6, f"{name}: libtcod found a cheaper route")
            beside_tcod = [run.seconds / ours.seconds, sum(e > 1 + 1e-4 for e in excess)]
        row(name, ms(ours), ours.megabytes, plain.seconds / ours.seconds, *beside_tcod)


def plain_astar(bench: Bench) -> None:
    if not bench.data:
        return
    heading("The default search beside --search astar", "map", "ms", "astar ms", "ratio")
    scenario = bench.data / "movingai" / "AcrosstheCape.map.scen"
    command = directions(bench.doorpath, scenario)
    ours, plain = bench.race(command, [*command, "--search", "astar"], budget=BUDGET)
    require_same(lengths(ours), lengths(plain), scenario.name)
    row("AcrosstheCape", ms(ours), ms(plain), plain.seconds / ours.seconds)
