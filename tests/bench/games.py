"""A whole game: many Tiled maps, joined by portals."""

import json
from dataclasses import replace
from pathlib import Path

import editors
from measure import Bench, heading, ms, require, row

MAPS = 150
WIDTH, HEIGHT = 200, 100

# Each map has a portal to those that are this many before and after it.
STRIDES = (1, -1, 7, -7, 31, -31)

LEGEND = """--join
layer:Ground = floor
layer:Water = 5
layer:Decor = ignore
name:Warp = portal {map} at {x},{y}
"""


def column(stride: int) -> int:
    return 20 + 30 * STRIDES.index(stride)


def portal(number: int, stride: int) -> str:
    """It stands at the foot of its column, and lands above the portal that leads back."""
    values = {"map": f"map{(number + stride) % MAPS}", "x": column(-stride), "y": HEIGHT - 2}
    properties = "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items())
    place = f'x="{column(stride) * editors.TILE}" y="{(HEIGHT - 1) * editors.TILE}"'
    return (
        f'<object id="{10 + STRIDES.index(stride)}" type="Warp" {place} width="16" height="16">'
        f"<properties>{properties}</properties></object>\n"
    )


def save_game(folder: Path) -> None:
    level = editors.make_level(WIDTH, HEIGHT, 2)
    walls = bytearray(level.layers["Walls"])
    for stride in STRIDES:
        walls[column(stride) :: WIDTH] = bytes(HEIGHT)
    level.layers["Walls"] = bytes(walls)
    ends = {0: [("Player", 0, 0)], MAPS // 2: [("Exit", 9, 0)]}
    folder.mkdir()
    (folder / "doorpath.legend").write_text(LEGEND)
    for number in range(MAPS):
        text = editors.tmx_csv(replace(level, objects=ends.get(number, [])))
        portals = "".join(portal(number, stride) for stride in STRIDES)
        text = text.replace("</objectgroup>", portals + "</objectgroup>")
        (folder / f"map{number}.tmx").write_text(text)


def whole_game(bench: Bench) -> None:
    heading(
        f"`check` on a game of {MAPS} Tiled maps, {MAPS * WIDTH * HEIGHT:,} tiles in four layers "
        f"and {MAPS * len(STRIDES)} portals",
        *("threads", "check ms", "of that, reading and joining", "peak MB"),
    )
    folder = bench.scratch / "game"
    save_game(folder)
    for threads in ("1", "2"):
        options = ["-q", "-j", threads, "-f", "json"]
        checked, read = bench.race(
            [bench.doorpath, "check", *options, folder],
            [bench.doorpath, "walk", *options, "--to", "map0:0,0", folder],
        )
        report = json.loads(checked.output)
        require(report["winnable"] and not report["findings"], "the game has findings")
        editors.require_read(read, "the game")
        row(threads, ms(checked), ms(read), checked.megabytes)
