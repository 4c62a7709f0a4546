"""What it costs to draw the route through a big maze, beside an earlier release."""

import random
import struct
import subprocess
import zlib
from pathlib import Path

import maps
from measure import Bench, heading, ms, require, row


def long_maze(cells: int) -> maps.Grid:
    """Dug depth first, so that the route between two corners winds through much of it."""
    side, undug = 2 * cells + 1, ord("?")
    tiles = bytearray(b"#" * (side * (side + 2)))
    for y in range(1, side, 2):
        tiles[y * side + 1 : (y + 1) * side : 2] = b"?" * cells
    rng, trail = random.Random(1), [side + 1]
    tiles[side + 1] = ord("S")
    while trail:
        at = trail[-1]
        ways = [way for way in (1, -1, side, -side) if tiles[at + 2 * way] == undug]
        if not ways:
            trail.pop()
            continue
        way = rng.choice(ways)
        tiles[at + way] = tiles[at + 2 * way] = ord(".")
        trail.append(at + 2 * way)
    tiles[side * (side - 1) - 2] = ord("G")
    return [tiles[y * side : (y + 1) * side] for y in range(side)]


def palette_indexes(picture: Path, points: list[maps.Point]) -> list[int]:
    """Reads a PNG that has a palette and no filters."""
    data = picture.read_bytes()
    width, _, depth, colour_type = struct.unpack_from(">IIBB", data, 16)
    require(colour_type == 3, f"{picture} has no palette")
    at, parts = 8, []
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        if name == b"IDAT":
            parts.append(data[at + 8 : at + 8 + size])
        at += size + 12
    rows, stride = zlib.decompress(b"".join(parts)), 1 + (width * depth + 7) // 8
    return [
        rows[y * stride + 1 + x * depth // 8] >> (8 - depth - x * depth % 8) & (2**depth - 1)
        for x, y in points
    ]


def require_route_drawn(picture: Path, coords: str) -> None:
    """Nearly all of the route has one colour, and the top right corner has another."""
    lines = coords.splitlines()[::97]
    points = [(int(x), int(y)) for x, y in (line.split(",") for line in lines)]
    *route, corner = palette_indexes(picture, [*points, (max(points)[0], 0)])
    colour = max(set(route), key=route.count)
    require(route.count(colour) > 0.95 * len(route) and corner != colour, "no route is drawn")


def route_pictures(bench: Bench) -> None:
    if not bench.baseline:
        return
    heading(
        "A maze solved and drawn with -o route.png, the whole run",
        "maze",
        "moves",
        "steps",
        "1.0.0 ms",
        "1.0.0 MB",
        "ms",
        "MB",
        "times as fast",
    )
    mazes = [("4001 by 4001, text", maps.save_text(bench.scratch / "long.txt", long_maze(2000)), 8)]
    if bench.data:
        mazes += [("combo6k", bench.data / "mazes" / "combo6k.png", moves) for moves in (4, 8)]
    old_picture, picture, coords = (bench.scratch / name for name in ("old.png", "new.png", "xy"))
    for name, maze, moves in mazes:
        arguments: list[str | Path] = ["-q", "-j", "1", "--moves", str(moves), maze]
        old, new = bench.race(
            [bench.baseline, *arguments, "-o", old_picture],
            [bench.doorpath, *arguments, "-o", picture],
        )
        subprocess.run([bench.doorpath, *arguments, "-f", "coords", "-o", coords], check=True)
        route = coords.read_text()
        require_route_drawn(picture, route)
        steps = route.count("\n") - 1
        row(
            name,
            moves,
            f"{steps:,}",
            ms(old),
            old.megabytes,
            ms(new),
            new.megabytes,
            old.seconds / new.seconds,
        )
