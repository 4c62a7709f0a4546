"""Speed and memory beside another build of doorpath, to see what a change has done."""

from pathlib import Path
from typing import Iterator

import live
import maps
import peers
import terrain
from measure import Bench, Command, heading, ms, require_same, row, spread

# A group of rows, a name, and a command whose program is doorpath.
Work = tuple[str, str, Command]


def public_work(bench: Bench, data: Path) -> Iterator[Work]:
    ask = peers.directions(bench.doorpath)
    for scenario in peers.scenario_files(data):
        group = "other scenarios" if peers.is_generated(scenario) else "game and city scenarios"
        yield group, peers.scenario_name(scenario), [*ask, scenario]
    for scenario in peers.game_scenarios(data):
        queries = peers.save_many_queries(bench, scenario)
        command = [*ask, scenario.with_suffix(""), "--queries", queries]
        yield "100,000 queries", peers.scenario_name(scenario), command
    for scenario in peers.scenario_files(data):
        level, lines = scenario.with_suffix(""), live.queries_of(scenario)
        lines = lines[:: 1 + len(lines) // 300]
        lines = live.interleave(live.wall_changes(maps.load_movingai(level), lines), lines)
        queries = live.save_lines(bench.scratch / "live", lines)
        yield "changing walls", level.stem, [*ask, level, "--queries", queries]
    for count in (1, 100):
        yield "terrain", f"Map18, {count}", [*ask, data / "terrain" / f"Map18-{count}.scen"]


def generated_work(bench: Bench) -> Iterator[Work]:
    ask = peers.directions(bench.doorpath)
    patches = maps.blocks(1024, symbols=b"#235", cover=0.8)
    queries = maps.save_queries(bench.scratch / "queries", maps.random_queries(patches, 1000))
    for name, grid in (
        ("hills", maps.as_digits(maps.hills(1024, 64))),
        ("patches and walls", patches),
    ):
        level = maps.save_text(bench.scratch / "terrain.txt", grid)
        yield "terrain", f"{name}, 1,000", [*ask, level, "--queries", queries]
    for name, level in terrain.field_maps(bench).items():
        yield "fields", name, terrain.field_command(bench.doorpath, level)
    for picture in peers.maze_pictures(bench):
        yield "mazes with --moves 4", picture.stem, [*ask, "--moves", "4", picture]


def compare(bench: Bench) -> None:
    if not bench.baseline:
        return
    heading(
        "Beside the baseline",
        *("work", "on", "ms", "MB", "baseline ms", "baseline MB", "times as fast"),
    )
    groups: dict[str, list[float]] = {}
    for source in (public_work(bench, bench.data) if bench.data else (), generated_work(bench)):
        for group, name, command in source:
            new, old = bench.race(command, [bench.baseline, *command[1:]], budget=1)
            if group == "fields":
                require_same(terrain.top_row(new), terrain.top_row(old), name)
            elif group != "terrain":  # where routes of one cost may differ in length
                require_same(peers.lengths(new), peers.lengths(old), name)
            groups.setdefault(group, []).append(old.seconds / new.seconds)
            row(group, name, ms(new), new.megabytes, ms(old), old.megabytes, groups[group][-1])
    for group, ratios in groups.items():
        row(group, "all", "", "", "", "", spread(ratios))
