"""What `check` costs on real-sized levels, beside `solve`."""

import json
import random
from pathlib import Path
from typing import Any

import levels
import maps
from measure import Bench, Command, Run, heading, ms, require, require_same, row

# The dungeon with no lock or gate in the way.
ALL_DOORS_OPEN = ["--tile", "l A B C D P Q = door"]


def check(bench: Bench, *arguments: Any) -> Command:
    return [bench.doorpath, "check", "-q", "-j", "1", "-f", "json", *arguments]


def reports(run: Run) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run.output.splitlines()]


def hub(small_keys: int) -> maps.Grid:
    """The hardest case of its size: every key is at hand, so any set of doors can be opened."""
    grid = [bytearray(b"." * 80) for _ in range(6)] + [bytearray(b"#" * 80) for _ in range(3)]
    for i, symbol in enumerate("Sabcdpq" + "k" * small_keys):
        levels.put(grid, (3 * i, i % 4), symbol)
    for i, door in enumerate("l" * 11 + "ABCPQxyD"):
        levels.put(grid, (4 * i, 6), door)
        levels.put(grid, (4 * i, 7), ".")
    levels.put(grid, (72, 7), "l")
    levels.put(grid, (72, 8), "G")
    gates = ["x = gate red open", "y = gate blue open"]
    return levels.with_header(levels.DUNGEON_LEGEND + gates, grid)


def dungeon(bench: Bench) -> None:
    heading(
        "`check` with 12 small keys, 12 doors that spend them, 4 kept keys and 2 switches",
        "level",
        "soft-locks",
        "plain query ms",
        "check ms",
        "ratio",
        "MB",
    )
    cases = [(f"200 doors, seed {seed}", levels.spending_dungeon(seed)) for seed in (1, 2, 3)]
    cases += [("one hall, any order", hub(12)), ("the same, one key short", hub(11))]
    for name, grid in cases:
        path = maps.save_text(bench.scratch / "dungeon.txt", grid)
        plain, checked = bench.race(
            bench.solve(path, *ALL_DOORS_OPEN), check(bench, path), budget=1
        )
        (report,) = reports(checked)
        require(plain.column("status") == ["reached"] and report["winnable"], f"{name} is lost")
        traps = sum(finding["kind"] == "soft-lock" for finding in report["findings"])
        row(name, traps, ms(plain), ms(checked), checked.seconds / plain.seconds, checked.megabytes)


def key_maze(seed: int) -> maps.Grid:
    return [bytearray(line) for line in levels.key_hall(6, 60, seed, maze=True)]


def folder(bench: Bench) -> None:
    heading(
        "A folder of 500 dungeons: `check --strict --summary` beside `solve`",
        "dungeons",
        "solve ms",
        "check ms",
        "ratio",
    )
    for name, make in (("maze, 6 kept keys", key_maze), ("3 floors", levels.spending_dungeon)):
        place = bench.scratch / name
        place.mkdir()
        for seed in range(500):
            maps.save_text(place / f"{seed}.txt", make(seed))
        solved, checked = bench.race(
            bench.solve(place), check(bench, place, "--strict", "--summary")
        )
        require_same([report["cost"] for report in reports(checked)], solved.costs(), name)
        row(name, ms(solved), ms(checked), checked.seconds / solved.seconds)


SMALL_KEYS = ["k = key small", "l = locked small spends 1", "> = oneway E", "v = oneway S"]


def tree_dungeon(cells: int, locks: int, seed: int, missing: int = 0) -> maps.Grid:
    """Rooms joined as a tree. Each lock's key lies in the zone before it, but for those missing."""
    rng = random.Random(seed)
    pitch = 6
    grid = maps.rooms(cells, pitch)
    links = maps.spanning_tree(cells, rng)
    locked = rng.sample(links, locks)
    zone = {links[0][0]: links[0][0]}
    for near, far in links:
        zone[far] = far if (near, far) in locked else zone[near]
        maps.open_wall(grid, pitch, (near, far), ord("l" if zone[far] == far else "."), rng)

    def place(room: maps.Point, symbol: str) -> None:
        while True:
            x, y = (c * pitch + rng.randint(2, pitch - 2) for c in room)
            if grid[y][x] == maps.FLOOR:
                return levels.put(grid, (x, y), symbol)

    place(links[0][0], "S")
    place(links[-1][1], "G")
    for near, _ in locked[missing:]:
        place(rng.choice([room for room in zone if zone[room] == zone[near]]), "k")
    return grid


def save_lines(path: Path, legend: list[str], rows: list[str]) -> Path:
    return maps.save_text(path, [line.encode() for line in [*legend, "---", *rows]])


def save_dungeon(path: Path, grid: maps.Grid) -> Path:
    return save_lines(path, SMALL_KEYS, [line.decode() for line in grid])


def save_levers(path: Path, count: int) -> Path:
    """Each opens a closet, but the first is also needed below the ledge."""
    levers, gates = ([chr(base + i) for i in range(count)] for base in (0x4E00, 0x5E00))
    legend = [f"{levers[i]} = switch s{i}\n{gates[i]} = gate s{i}" for i in range(count)]
    rows = [
        ".#" * count + "###",
        "#".join(gates) + "####",
        "S" + ".." * (count - 1) + f".>{gates[0]}G",
        ".".join(levers) + ".###",
    ]
    return save_lines(path, [*legend, "> = oneway E"], rows)


def save_game(folder: Path, shares_keys: bool) -> Path:
    """Eight dungeons with eight small keys each, whose treasures open the goal."""
    folder.mkdir()
    for i in range(8):
        name = "small" if shares_keys else f"small{i}"
        legend = [f"k = key {name}", f"l = locked {name} spends 1", "T = key treasure"]
        rows = [line.decode().replace("S", "<").replace("G", "T") for line in tree_dungeon(5, 8, i)]
        save_lines(folder / f"d{i}.txt", [*legend, f"< = portal town at {i}"], rows)
    legend = [*(f"{i} = portal d{i} at <" for i in range(8)), "X = locked treasure needs all"]
    save_lines(folder / "town.txt", legend, ["S" + "." * 16 + "XG", ".0.1.2.3.4.5.6.7.##"])
    return folder


def choices(bench: Bench) -> None:
    heading(
        "`check` on levels with many choices, beside `check --ignore soft-lock`",
        "level",
        "soft-locks",
        "without ms",
        "check ms",
        "ratio",
        "MB",
    )
    place = bench.scratch
    pits = ["S" + ".." * 3000 + "G", "#" + "v#" * 3000 + "#", "#" + ".#" * 3000 + "#"]
    far = [line.decode().replace("G", "W") for line in tree_dungeon(16, 80, 1)] + ["#", "Vk.lG"]
    pit = [*SMALL_KEYS, "W = warp pit", "V = landing pit"]
    cases: list[tuple[str, list[str | Path]]] = [
        ("40 small keys", [save_dungeon(place / "40.txt", tree_dungeon(11, 40, 1))]),
        ("the same, two short", [save_dungeon(place / "38.txt", tree_dungeon(11, 40, 1, 2))]),
        ("100 small keys", [save_dungeon(place / "100.txt", tree_dungeon(17, 100, 1))]),
        ("80 small keys, a pit and one more", [save_lines(place / "pit.txt", pit, far)]),
        ("100 levers and a ledge", [save_levers(place / "levers.txt", 100)]),
        ("8 dungeons of 8 keys, one name", ["--join", save_game(place / "one", True)]),
        ("the same, a name for each", ["--join", save_game(place / "each", False)]),
        ("3,000 pits", [save_lines(place / "pits.txt", SMALL_KEYS, pits)]),
    ]
    for name, arguments in cases:
        without, checked = bench.race(
            check(bench, *arguments, "--ignore", "soft-lock"), check(bench, *arguments), budget=1
        )
        (report,) = reports(checked)
        require(report["winnable"], f"{name} is lost")
        traps = sum(finding["kind"] == "soft-lock" for finding in report["findings"])
        ratio = checked.seconds / without.seconds
        row(name, traps, ms(without), ms(checked), ratio, checked.megabytes)


def keys_in_order(bench: Bench) -> None:
    heading("Keys that must be fetched first", "work", "without ms", "with ms", "ratio")
    symbols = [chr(0x4E00 + i) for i in range(6000)]
    legend = [f"{s} = {'locked' if i % 2 else 'key'} k{i // 2}" for i, s in enumerate(symbols)]
    path = save_lines(bench.scratch / "row.txt", legend, ["S." + ".".join(symbols) + "G"])
    without, summary = bench.race(check(bench, path), check(bench, path, "--summary"))
    require(len(reports(summary)[0]["required"]) == 3000, "the keys in a row are not required")
    ratio = summary.seconds / without.seconds
    row("`check --summary`, 3,000 keys in a row", ms(without), ms(summary), ratio)

    grid = maps.rooms(160, 10)
    rng = random.Random(1)
    last = (159, 159)
    for x in range(160):
        for y in range(160):
            for far in ((x + 1, y), (x, y + 1)):
                if max(far) < 160:
                    maps.open_wall(grid, 10, ((x, y), far), ord("L" if far == last else "."), rng)
    for at, symbol in (((1, 1), "S"), ((805, 805), "K"), ((1595, 1595), "G")):
        levels.put(grid, at, symbol)
    path = maps.save_text(bench.scratch / "rooms.txt", grid)
    moves = maps.save_text(bench.scratch / "moves.txt", [b"E", b"E", b"N", b"W", b"W", b"S"] * 200)
    targets: dict[str, list[str]] = {"stands still": [], "moves": ["--target-moves", str(moves)]}
    for name, target in targets.items():
        chase: list[str | Path] = [bench.doorpath, "chase", "-q", path, *target]
        held, fetched = bench.race([*chase, "--keys", "plain"], chase)
        ratio = fetched.seconds / held.seconds
        row(f"`chase`, of a target that {name}", ms(held), ms(fetched), ratio)
