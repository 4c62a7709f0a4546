"""What it costs to draw the route through a big maze."""

import struct
import subprocess
import zlib
from pathlib import Path

import maps
import peers
from measure import Bench, heading, ms, require, row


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
    heading("A maze solved and drawn with -o route.png", "maze", "steps", "ms", "MB")
    picture, coords = bench.scratch / "route.png", bench.scratch / "coords"
    for maze in peers.maze_pictures(bench):
        command = peers.directions(bench.doorpath, maze)
        (run,) = bench.race([*command, "-o", picture])
        subprocess.run([*command, "-f", "coords", "-o", coords], check=True)
        route = coords.read_text()
        require_route_drawn(picture, route)
        row(maze.stem, f"{len(route.splitlines()) - 1:,}", ms(run), run.megabytes)
