"""Costed terrain: routes beside Warthog, fields beside scikit-image, and costs with no unit."""

from functools import cache
from pathlib import Path

import maps
import peers
from measure import Bench, Command, Run, figure, heading, ms, require, require_same, row

# Enough rounds for the quick runs, and one for the slow.
BUDGET = 1.0

SIDE = 2048


@cache
def heights() -> maps.Grid:
    return maps.hills(SIDE, 64)


def map18(bench: Bench) -> None:
    if not bench.data or not bench.warthog:
        return
    heading(
        "Map18, beside Warthog's astar_wgm",
        *("queries", "ms", "MB", "Warthog ms", "Warthog MB", "times as fast"),
    )
    folder, ratios = bench.data / "terrain", []
    level = folder / "Map18.map"
    for count in (1, 100):
        scenario = folder / f"Map18-{count}.scen"
        peer = peers.warthog(bench.warthog, "astar_wgm", scenario, level)
        ours, theirs = bench.race(
            peers.directions(bench.doorpath, scenario),
            [*peer, "--costs", folder / "warthog.costs"],
            budget=BUDGET,
        )
        # Warthog averages the costs around a step, so our own plain A* is the judge.
        sample = peers.save_scenario(bench.scratch / "sample", peers.scenario_lines(scenario)[::20])
        table, judge = bench.race(
            bench.solve(scenario),
            bench.solve(level, "--queries", sample, "--search", "astar"),
            budget=0,
        )
        require_same(table.costs()[::20], judge.costs(), scenario.name)
        require(len(ours.output.splitlines()) == count, "routes are missing")
        ratios.append(theirs.seconds / ours.seconds)
        row(count, ms(ours), ours.megabytes, ms(theirs), theirs.megabytes, ratios[-1])
    times = f"{figure(ratios[0])} for one query, {figure(ratios[1])} for a hundred"
    bench.headlines.append(("routes on 2048 by 2048 terrain", "Warthog's A*", times))


def field_maps(bench: Bench) -> dict[str, Path]:
    return {
        name: maps.save_text(bench.scratch / f"{name}.txt", maps.as_digits(grid))
        for name, grid in (("hills", heights()), ("white noise", maps.noise(SIDE)))
    }


def field_command(program: Path, level: Path) -> Command:
    return [program, "field", "-q", "-j", "1", level, "--to", f"{SIDE // 2},{SIDE // 2}"]


def top_row(run: Run) -> list[float]:
    return [float(cost) for cost in run.output.partition("\n")[0].split(",")]


def fields(bench: Bench) -> None:
    if not bench.python:
        return
    heading(
        "A field on 2048 by 2048 terrain as CSV, beside scikit-image's MCP, which prints nothing",
        *("ground", "ms", "MB", "ms on two threads", "MCP ms", "MCP MB", "times as fast"),
    )
    times = []
    for name, level in field_maps(bench).items():
        command = field_command(bench.doorpath, level)
        ours, paired, theirs = bench.race(
            command,
            [*command, "-j", "2"],
            [bench.python, peers.SKIMAGE_PEER, "field", level],
            budget=BUDGET,
        )
        require(ours.output == paired.output, "the field depends on --jobs")
        (by_mean,) = bench.race([*command, "--step-cost", "mean"], budget=0)
        require_same(top_row(by_mean), top_row(theirs), name, 1e-9)
        ratio = theirs.seconds / ours.seconds
        times.append(f"{figure(ratio)} on {name}")
        row(name, ms(ours), ours.megabytes, ms(paired), ms(theirs), theirs.megabytes, ratio)
    bench.headlines.append(("`field` on 2048 by 2048 terrain", "scikit-image", ", ".join(times)))


def any_costs(bench: Bench) -> None:
    """The same hills as two pictures: in every grey, and in nine that have whole costs."""
    heading(
        "One query across a 2048 by 2048 picture, with costs from 1 to 9",
        *("whole costs ms", "`--grey-cost 9` ms", "ratio"),
    )
    to_grey = bytes(255 - height for height in range(256))
    greys = [line.translate(to_grey) for line in heights()]
    legend = bench.scratch / "nine.legend"
    legend.write_text("".join(f"#{f'{ord(digit):02x}' * 3} = {digit}\n" for digit in "123456789"))
    ends = ("--from", "0,0", "--to", "-1,-1")
    nine = maps.save_pixels(bench.scratch / "nine.png", maps.as_digits(heights()), 1)
    grey = (maps.save_pixels(bench.scratch / "grey.png", greys, 1), "--grey-cost", "9", *ends)
    whole, real = bench.race(
        peers.directions(bench.doorpath, nine, "--legend", legend, *ends),
        peers.directions(bench.doorpath, *grey),
        budget=BUDGET,
    )
    ours, judge = bench.race(bench.solve(*grey), bench.solve(*grey, "--search", "astar"), budget=0)
    require_same(ours.costs(), judge.costs(), "--grey-cost")
    row(ms(whole), ms(real), real.seconds / whole.seconds)
