"""Seeded levels with keys, doors, switches and stairs."""

import random
from string import ascii_lowercase, ascii_uppercase

import maps
from maps import FLOOR, WALL, Grid, Point

Room = tuple[int, int, int]  # floor, x, y


def with_header(entries: list[str], grid: Grid) -> Grid:
    return [bytearray(line.encode()) for line in [*entries, "---"]] + grid


def put(grid: Grid, at: Point, symbol: str) -> None:
    grid[at[1]][at[0]] = ord(symbol)


def key_maze(seed: int) -> Grid:
    """81 by 81, from the middle to 26 keys, whose locks lie on the ways to later keys."""
    rng = random.Random(seed)
    grid = maps.rooms(40, 2)
    links = maps.spanning_tree(40, rng)
    neighbours: dict[Point, list[Point]] = {}
    for a, b in links:
        maps.open_wall(grid, 2, (a, b), FLOOR, rng)
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    parent = {(20, 20): (20, 20)}
    order = [(20, 20)]
    for cell in order:
        for other in neighbours[cell]:
            if other not in parent:
                parent[other] = cell
                order.append(other)

    def way_to(cell: Point) -> set[Point]:
        way = {cell}
        while cell != (20, 20):
            cell = parent[cell]
            way.add(cell)
        return way

    keys = rng.sample(order[1:], 26)
    used = {(20, 20), *keys}
    for i, key in enumerate(keys):
        before = set().union(*map(way_to, keys[: i + 1]))
        later = set().union(*map(way_to, keys[i + 1 :])) - before - used
        lock = rng.choice(sorted(later or set(order) - before - used))
        used.add(lock)
        put(grid, (2 * key[0] + 1, 2 * key[1] + 1), ascii_lowercase[i])
        put(grid, (2 * lock[0] + 1, 2 * lock[1] + 1), ascii_uppercase[i])
    put(grid, (41, 41), "@")
    return grid


DUNGEON_LEGEND = [
    "k = key small",
    "l = locked small spends 1",
    *(f"{name} = key {name}" for name in "abcd"),
    *(f"{name.upper()} = locked {name}" for name in "abcd"),
    "p = switch red",
    "P = gate red",
    "q = switch blue",
    "Q = gate blue",
    "u = link upper",
    "v = link lower",
]


def spending_dungeon(seed: int) -> Grid:
    """Three floors of 64 rooms, side by side and joined by stairs, with 200 doors.

    Twelve doors spend a small key, four need a kept key, and two are gates. The way to the goal has
    the kept locks, the gates and eight of the twelve. Each key or switch lies before its door.
    """
    rng = random.Random(seed)
    cells, pitch = 8, 12
    floors = [maps.rooms(cells, pitch) for _ in range(3)]
    parent: dict[Room, Room] = {}
    order: list[Room] = [(0, 0, 0)]
    for floor in range(3):
        if floor > 0:
            parent[floor, 0, 0] = order[-1]
            order.append((floor, 0, 0))
        for a, b in maps.spanning_tree(cells, rng):
            parent[(floor, *b)] = (floor, *a)
            order.append((floor, *b))
    main = [order[-1]]
    while main[-1] in parent:
        main.append(parent[main[-1]])
    doorways = [room for room in order if room[1:] != (0, 0)]
    shut = dict(zip(rng.sample([r for r in doorways if r in main], 14), "ABCDPQ" + "l" * 8))
    shut.update((room, "l") for room in rng.sample([r for r in doorways if r not in main], 4))

    def place(room: Room, symbol: str) -> None:
        while True:
            x, y = (c * pitch + rng.randint(2, pitch - 2) for c in room[1:])
            if floors[room[0]][y][x] == FLOOR:
                return put(floors[room[0]], (x, y), symbol)

    zone = {order[0]: order[0]}
    for i, room in enumerate(order[1:], 1):
        zone[room] = room if room in shut else zone[parent[room]]
        if room in doorways:
            link = (parent[room][1:], room[1:])
            maps.open_wall(floors[room[0]], pitch, link, ord(shut.get(room, "+")), rng)
        else:
            place(parent[room], " uv"[room[0]])
            place(room, " uv"[room[0]])
        if room in shut:
            place(rng.choice(order[max(i - 40, 0) : i]), shut[room].lower().replace("l", "k"))
    loops = [
        (a, b)
        for a in order
        for b in ((a[0], a[1] + 1, a[2]), (a[0], a[1], a[2] + 1))
        if zone.get(b) == zone[a] and parent.get(a) != b and parent.get(b) != a
    ]
    for near, far in rng.sample(loops, 200 - len(doorways)):
        maps.open_wall(floors[near[0]], pitch, (near[1:], far[1:]), ord("+"), rng)
    place(order[0], "S")
    place(order[-1], "G")
    return with_header(DUNGEON_LEGEND, [bytearray().join(rows) for rows in zip(*floors)])


def key_hall(keys: int, side: int, seed: int, maze: bool) -> list[bytes]:
    """Keys that can be fetched in any order, and all their locks in a shaft before the goal."""
    rng = random.Random(seed)
    grid = maps.maze(side // 2, 2) if maze else maps.blocks(side, seed, cover=0.1)
    rows = [list(row.decode()) for row in grid]
    symbols = [(chr(0x4E00 + 2 * i), chr(0x4E01 + 2 * i)) for i in range(keys)]
    # The top row of blocks() is open, so a flood from there finds the ground that is joined to it.
    tiles = [(1, 1) if maze else (0, 0)]
    seen = set(tiles)
    for x, y in tiles:
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (
                0 <= min(a, b) <= max(a, b) < len(grid)
                and grid[b][a] != WALL
                and (a, b) not in seen
            ):
                seen.add((a, b))
                tiles.append((a, b))
    for symbol, (x, y) in zip(["S", *(key for key, _ in symbols)], rng.sample(tiles, keys + 1)):
        rows[y][x] = symbol
    rows[-1][1] = "." if rows[-1][1] == "#" else rows[-1][1]
    rows += [["#", symbol] + ["#"] * (len(grid) - 2) for symbol in [s for _, s in symbols] + ["G"]]
    header = [f"{k} = key k{i}\n{lock} = locked k{i}" for i, (k, lock) in enumerate(symbols)]
    return [line.encode() for line in [*header, "---", *map("".join, rows)]]


def strewn_keys(pairs: int) -> Grid:
    """800 keys of three names on 40 by 40, and more names that are walled off; for `letters`."""
    rng = random.Random(1)
    grid = [bytearray(b"." * 40) for _ in range(40)]
    for at in rng.sample(range(40, 1600), 800):
        put(grid, (at % 40, at // 40), rng.choice("ab" if at < 1200 else "abc"))
    grid[0][:9] = b"!ABC....@"
    grid[1][:4] = b"####"
    closed = "".join(ascii_lowercase[i] + ascii_uppercase[i] for i in range(3, 3 + pairs))
    return grid + [bytearray(b"#" * 40), bytearray(closed.ljust(40, "#").encode())]
