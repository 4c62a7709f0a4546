"""Seeded maps and queries, for the figures that need no public data."""

import random
import struct
import zlib
from pathlib import Path
from typing import Iterable, Sequence

Grid = list[bytearray]
Point = tuple[int, int]
Query = tuple[int, int, int, int]

WALL, FLOOR = ord("#"), ord(".")


def blocks(side: int, seed: int = 1, symbols: bytes = b"#", cover: float = 0.25) -> Grid:
    """Open ground strewn with rectangles of walls, or of terrain."""
    rng = random.Random(seed)
    grid = [bytearray(b"." * side) for _ in range(side)]
    for _ in range(int(side * side * cover / 144)):
        width, height = rng.randint(3, 21), rng.randint(3, 21)
        x, y = rng.randint(1, side - width - 1), rng.randint(1, side - height - 1)
        patch = bytes([rng.choice(symbols)]) * width
        for line in grid[y : y + height]:
            line[x : x + width] = patch
    return grid


def hills(side: int, across: int) -> Grid:
    """Heights from 0 to 254 that rise and fall smoothly, between random ones `across` apart."""
    rng = random.Random(1)
    knots = [[rng.random() for _ in range(side // across + 2)] for _ in range(side // across + 2)]
    shares = [i / across for i in range(across)]
    lines = [
        [255 * (a + (b - a) * share) for a, b in zip(line, line[1:]) for share in shares][:side]
        for line in knots
    ]
    return [
        bytearray(int(a + (b - a) * share) for a, b in zip(above, below))
        for above, below in zip(lines, lines[1:])
        for share in shares
    ][:side]


def noise(side: int) -> Grid:
    rng = random.Random(1)
    return [bytearray(rng.randbytes(side)) for _ in range(side)]


def as_digits(heights: Grid) -> Grid:
    """Costs from 1 to 9."""
    digits = bytes(ord("1") + height * 9 // 256 for height in range(256))
    return [line.translate(digits) for line in heights]


def winding_maze(cells: int) -> Grid:
    """Dug depth first, with an opening at the top left and at the bottom right."""
    side, undug = 2 * cells + 1, ord("?")
    tiles = bytearray(b"#" * (side * (side + 2)))
    for y in range(1, side, 2):
        tiles[y * side + 1 : (y + 1) * side : 2] = b"?" * cells
    rng, trail = random.Random(1), [side + 1]
    tiles[1] = tiles[side + 1] = tiles[side * side - 2] = FLOOR
    while trail:
        at = trail[-1]
        ways = [way for way in (1, -1, side, -side) if tiles[at + 2 * way] == undug]
        if not ways:
            trail.pop()
            continue
        way = rng.choice(ways)
        tiles[at + way] = tiles[at + 2 * way] = FLOOR
        trail.append(at + 2 * way)
    return [tiles[y * side : (y + 1) * side] for y in range(side)]


def spanning_tree(cells: int, rng: random.Random) -> list[tuple[Point, Point]]:
    """The links of a square of cells, each from a cell already joined to a new one."""
    links, joined, trail = [], {(0, 0)}, [(0, 0)]
    while trail:
        at = -1 if rng.random() < 0.8 else rng.randrange(len(trail))
        x, y = trail[at]
        fresh = [
            (a, b)
            for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
            if 0 <= a < cells and 0 <= b < cells and (a, b) not in joined
        ]
        if fresh:
            links.append(((x, y), rng.choice(fresh)))
            joined.add(links[-1][1])
            trail.append(links[-1][1])
        else:
            trail.pop(at)
    return links


def rooms(cells: int, pitch: int) -> Grid:
    wall = b"#" * (cells * pitch + 1)
    inside = (b"#" + b"." * (pitch - 1)) * cells + b"#"
    return [bytearray(inside if y % pitch else wall) for y in range(cells * pitch + 1)]


def open_wall(
    grid: Grid, pitch: int, link: tuple[Point, Point], symbol: int, rng: random.Random
) -> None:
    (x, y), (other_x, other_y) = link
    along = rng.randint(1, pitch - 1)
    grid[max(y, other_y) * pitch + (along if y == other_y else 0)][
        max(x, other_x) * pitch + (along if x == other_x else 0)
    ] = symbol


def maze(cells: int, pitch: int) -> Grid:
    rng = random.Random(1)
    grid = rooms(cells, pitch)
    for link in spanning_tree(cells, rng):
        open_wall(grid, pitch, link, FLOOR, rng)
    return grid


def dungeon(names: int, plan: str, seed: int) -> Grid:
    """About 512 tiles square, with 200 doors, in the symbols of the `letters` preset.

    In the plan "zones", the rooms form zones, each behind locks whose key lies in an earlier one.
    "scattered" also locks the doors within a zone, with any earlier key. In "open", every key
    lies in the open and a corridor of all the locks guards the goal.
    """
    rng = random.Random(seed)
    cells, pitch, gated = 13, 39, plan != "open"
    grid = rooms(cells, pitch)
    links = spanning_tree(cells, rng)
    order = [(0, 0)] + [new for _, new in links]
    zone = {room: i * (names + 1) // len(order) if gated else 0 for i, room in enumerate(order)}
    spare = [
        ((x, y), (x + dx, y + 1 - dx))
        for x in range(cells - 1)
        for y in range(cells - 1)
        for dx in (0, 1)
    ]
    spare = [link for link in spare if link not in links and link[::-1] not in links]
    for a, b in links + rng.sample(spare, 200 - len(links) - (0 if gated else names)):
        later = max(zone[a], zone[b])
        if plan == "scattered" and later > 0:
            symbol = ord("A") + rng.randrange(later)
        else:
            symbol = ord("+") if zone[a] == zone[b] else ord("A") + later - 1
        open_wall(grid, pitch, (a, b), symbol, rng)
    for name in range(names):
        x, y = rng.choice([room for room in order[1:] if not gated or 0 <= name - zone[room] <= 1])
        grid[y * pitch + 2 + name][x * pitch + rng.randint(2, pitch - 2)] = ord("a") + name

    x, y = (pitch * c + 1 for c in order[-1])
    if not gated:
        for dy in range(3):
            grid[y + 30 + dy][x + 2 : x + 4 + names] = b"#" * (names + 2)
        grid[y + 31][x + 2 : x + 2 + names] = bytes(range(ord("A"), ord("A") + names))
    grid[y + 31][x + 2 + names] = ord("!")
    grid[1][1] = ord("@")
    return grid


def add_closet(grid: Grid, middle: Point, door: str) -> None:
    x, y = middle
    for dy in range(-6, 7):
        grid[y + dy][x - 6 : x + 7] = (
            b"." * 13 if abs(dy) > 4 else b"..#########.." if abs(dy) == 4 else b"..#.......#.."
        )
    grid[y][x - 4] = ord(door)


def add_doors(grid: Grid) -> int:
    """Puts a door, every third one locked, in each gap in a straight wall. Returns how many."""
    count = 0
    for y in range(1, len(grid) - 1):
        for x in range(1, len(grid[y]) - 1):
            around = bytes((grid[y][x - 1], grid[y][x + 1], grid[y - 1][x], grid[y + 1][x]))
            if grid[y][x] == FLOOR and around in (b"##..", b"..##"):
                grid[y][x] = ord("D" if count % 3 else "L")
                count += 1
    return count


def free_tiles(grid: Grid, count: int, seed: int) -> list[Point]:
    rng = random.Random(seed)
    tiles: list[Point] = []
    while len(tiles) < count:
        x, y = rng.randrange(len(grid[0])), rng.randrange(len(grid))
        if grid[y][x] == FLOOR:
            tiles.append((x, y))
    return tiles


def random_queries(grid: Grid, count: int) -> list[Query]:
    return [a + b for a, b in zip(free_tiles(grid, count, 1), free_tiles(grid, count, 2))]


def save_queries(path: Path, queries: Iterable[Query]) -> Path:
    path.write_text("".join("%d %d %d %d\n" % query for query in queries))
    return path


def save_text(path: Path, grid: Sequence[bytes | bytearray]) -> Path:
    path.write_bytes(b"\n".join(grid) + b"\n")
    return path


def save_movingai(path: Path, grid: Grid) -> Path:
    header = f"type octile\nheight {len(grid)}\nwidth {len(grid[0])}\nmap".encode()
    return save_text(path, [header, *(line.replace(b"#", b"@") for line in grid)])


def load_movingai(path: Path) -> Grid:
    to_text = bytes.maketrans(b"@OTW", b"####")
    return [bytearray(line.translate(to_text)) for line in path.read_bytes().splitlines()[4:]]


def save_table(path: Path, grid: Grid) -> Path:
    """Hardly any two tiles have the same cost."""
    rng = random.Random(1)
    return save_text(
        path,
        [
            b",".join(b"#" if tile == WALL else b"%.5f" % (1 + 9 * rng.random()) for tile in line)
            for line in grid
        ],
    )


def save_walls(path: Path, grid: Grid) -> Path:
    """Each wall tile becomes a thin wall on that tile's east side."""
    posts = b"+" + b"-+" * len(grid[0])
    lines = [posts]
    for line in grid:
        lines += [
            b"|" + bytes(line[:-1]).replace(b".", b"  ").replace(b"#", b" |") + b" |",
            posts.replace(b"-", b" "),
        ]
    return save_text(path, lines[:-1] + [posts])


def save_pixels(path: Path, rows: Sequence[bytes | bytearray], channels: int) -> Path:
    """A PNG of greys with one channel, or of colours with three."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = zlib.compress(b"".join(b"\0" + line for line in rows), 1)
    header = struct.pack(">IIBBBBB", len(rows[0]) // channels, len(rows), 8, channels - 1, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))
    return path


def save_png(path: Path, grid: Grid) -> Path:
    rows = [line.replace(b"#", b"\0" * 3).replace(b".", b"\xff" * 3) for line in grid]
    return save_pixels(path, rows, 3)
