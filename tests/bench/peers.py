"""Speed beside other solvers."""

import math
import statistics
from pathlib import Path

import maps
from measure import Bench, heading, ms, require, require_same, row

# Warthog's 4-move A* would take minutes on some scenarios, so it gets every tenth query.
SAMPLE = 10


def scenario_files(data: Path) -> list[Path]:
    return sorted((data / "movingai").glob("*.scen"))


def scenario_lines(scenario: Path) -> list[str]:
    return [line for line in scenario.read_text().splitlines()[1:] if line.strip()]


def warthog(program: Path, algorithm: str, scenario: Path, map_file: Path) -> list[str | Path]:
    return [program, "--alg", algorithm, "--scen", scenario, "--map", map_file]


def scenarios(bench: Bench) -> None:
    if not bench.data or not bench.warthog_jps:
        return
    heading(
        "Moving AI scenarios, beside Warthog's better jump search",
        "map",
        "queries",
        "ms",
        "MB",
        "Warthog ms",
        "Warthog MB",
        "ratio",
    )
    ratios = []
    for scenario in scenario_files(bench.data):
        ours, *theirs = bench.race(
            bench.solve(scenario),
            *(
                warthog(bench.warthog_jps, algorithm, scenario, scenario.with_suffix(""))
                for algorithm in ("jpsP", "jpsP+")
            ),
        )
        best = min(theirs, key=lambda run: run.seconds)
        published = [float(line.split()[-1]) for line in scenario_lines(scenario)]
        require_same(ours.costs(), published, scenario.name, 1e-5, 0.0051)
        require_same(ours.costs(), best.costs("pcost"), scenario.name, 1e-5)
        ratios.append(best.seconds / ours.seconds)
        row(
            scenario.name.removesuffix(".map.scen"),
            len(published),
            ms(ours),
            ours.megabytes,
            ms(best),
            best.megabytes,
            ratios[-1],
        )
    row("geometric mean", *[""] * 5, statistics.geometric_mean(ratios))


def four_moves(bench: Bench) -> None:
    if not bench.data or not bench.warthog:
        return
    heading(
        "The same with --moves 4, beside Warthog's astar4c",
        "map",
        "ms",
        "MB",
        "Warthog ms, scaled up",
        "ratio",
    )
    ratios = []
    sample, single = bench.scratch / "sample.scen", bench.scratch / "single.scen"
    for scenario in scenario_files(bench.data):
        lines = scenario_lines(scenario)
        chosen = lines[SAMPLE // 2 :: SAMPLE]
        sample.write_text("\n".join(["version 1", *chosen, ""]))
        single.write_text(
            "\n".join(["version 1", min(lines, key=lambda q: float(q.split()[-1])), ""])
        )
        ours, theirs, loading = bench.race(
            bench.solve("--moves", "4", scenario),
            *(
                warthog(bench.warthog, "astar4c", part, scenario.with_suffix(""))
                for part in (sample, single)
            ),
        )
        require_same(ours.costs()[SAMPLE // 2 :: SAMPLE], theirs.costs("pcost"), scenario.name)
        scaled = ms(loading) + (ms(theirs) - ms(loading)) * len(lines) / len(chosen)
        ratios.append(scaled / ms(ours))
        row(scenario.name.removesuffix(".map.scen"), ms(ours), ours.megabytes, scaled, ratios[-1])
    row("geometric mean", "", "", "", statistics.geometric_mean(ratios))


def terrain(bench: Bench) -> None:
    if not bench.data or not bench.warthog:
        return
    heading(
        "Costed terrain, beside Warthog's astar_wgm",
        "queries",
        "ms",
        "MB",
        "Warthog ms",
        "Warthog MB",
        "ratio",
    )
    folder = bench.data / "terrain"
    for count in (1, 100):
        scenario = folder / f"Map18-{count}.scen"
        ours, theirs = bench.race(
            bench.solve(scenario),
            [
                *warthog(bench.warthog, "astar_wgm", scenario, folder / "Map18.map"),
                "--costs",
                folder / "warthog.costs",
            ],
        )
        # Warthog averages the costs round a step, so our own plain A* is the judge.
        (plain,) = bench.race(bench.solve("--search", "astar", scenario))
        require_same(ours.costs(), plain.costs(), scenario.name)
        row(
            count,
            ms(ours),
            ours.megabytes,
            ms(theirs),
            theirs.megabytes,
            theirs.seconds / ours.seconds,
        )


def maze_picture(bench: Bench) -> None:
    if not bench.data or not bench.python:
        return
    heading(
        "A maze picture with --moves 4, beside scikit-image's route_through_array",
        "maze",
        "ms",
        "MB",
        "scikit-image ms",
        "scikit-image MB",
        "ratio",
    )
    picture = bench.data / "mazes" / "combo6k.png"
    ours, theirs = bench.race(
        bench.solve("--moves", "4", picture),
        [bench.python, Path(__file__).with_name("skimage_peer.py"), picture],
    )
    require(ours.column("steps") == [theirs.output.strip()], "the maze's routes differ")
    row(
        picture.name,
        ms(ours),
        ours.megabytes,
        ms(theirs),
        theirs.megabytes,
        theirs.seconds / ours.seconds,
    )


def generated(bench: Bench) -> None:
    heading(
        "200 queries on generated maps, beside --search astar and libtcod",
        "map",
        "ms",
        "MB",
        "ratio to astar",
        "ratio to libtcod",
        "libtcod's dearer routes",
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
    ours, plain = bench.race(bench.solve(scenario), bench.solve(scenario, "--search", "astar"))
    require_same(ours.costs(), plain.costs(), scenario.name)
    row("AcrosstheCape", ms(ours), ms(plain), plain.seconds / ours.seconds)
