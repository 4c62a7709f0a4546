"""Reading Tiled and LDtk files, beside the libraries that parse them; and starting up."""

import base64
import json
import random
import re
import subprocess
import zlib
from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

from measure import Bench, Run, heading, ms, require, row

TILE = 16
CLASSES = ("Chest", "Torch", "Enemy", "Barrel", "Wall", "Sign", "Pot", "Coin", "Door", "Key")


@dataclass
class Level:
    """Four layers, bottom first, and objects as class, x and y. The top row is clear."""

    width: int
    height: int
    layers: dict[str, bytes]
    objects: list[tuple[str, int, int]]

    def rows(self, cells: bytes) -> Iterator[bytes]:
        return (cells[y * self.width : (y + 1) * self.width] for y in range(self.height))

    def csv(self, cells: bytes) -> str:
        # Most rows are repeats, so each is spelled once.
        spelled = {line: ",".join(map(str, line)) for line in set(self.rows(cells))}
        return ",\n".join(spelled[line] for line in self.rows(cells))


def make_level(width: int, height: int, object_count: int) -> Level:
    chance = random.Random(1)

    def layer(tiles: range, cover: float, longest: int) -> bytes:
        pattern = bytearray()
        while len(pattern) < 100 * width:
            tile = chance.choice(tiles) if chance.random() < cover else 0
            pattern += bytes([tile]) * chance.randint(1, longest)
        return bytes(width) + (bytes(pattern[: 100 * width]) * (height // 100))[width:]

    layers = {
        "Ground": layer(range(1, 13), 1, 1),
        "Water": layer(range(40, 44), 0.1, 12),
        "Walls": layer(range(100, 116), 0.15, 6),
        "Decor": layer(range(130, 250), 0.05, 1),
    }
    places = chance.sample(range(width, width * height), object_count - 2)
    objects = [(CLASSES[i % 10], at % width, at // width) for i, at in enumerate(places)]
    return Level(width, height, layers, [*objects, ("Player", 0, 0), ("Exit", 9, 0)])


def packed(cells: bytes) -> bytes:
    return zlib.compress(array("I", iter(cells)).tobytes(), 1)


def tmx(level: Level, data: Callable[[bytes], str]) -> str:
    size = f'width="{level.width}" height="{level.height}"'
    layers = (
        f'<layer name="{name}" {size}>\n{data(cells)}\n</layer>\n'
        for name, cells in level.layers.items()
    )
    objects = (
        f'<object id="{i}" type="{kind}" x="{x * TILE}" y="{y * TILE}" width="16" height="16">\n'
        f'<properties><property name="colour" value="c{i % 7}"/></properties>\n</object>\n'
        for i, (kind, x, y) in enumerate(level.objects, 1)
    )
    return (
        f'<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">\n'
        '<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="256"/>\n'
        f'{"".join(layers)}<objectgroup name="Things">\n{"".join(objects)}</objectgroup>\n</map>\n'
    )


def tmx_csv(level: Level) -> str:
    return tmx(level, lambda cells: f'<data encoding="csv">\n{level.csv(cells)}\n</data>')


def tmx_zlib(level: Level) -> str:
    start = '<data encoding="base64" compression="zlib">'
    return tmx(level, lambda cells: f"{start}{base64.b64encode(packed(cells)).decode()}</data>")


def with_cells(level: Level, document: object) -> str:
    """The JSON, with each layer's cells in place of the text @NAME."""
    return re.sub(r'"@(\w+)"', lambda m: f"[{level.csv(level.layers[m[1]])}]", json.dumps(document))


def tmj(level: Level) -> str:
    size = {"width": level.width, "height": level.height}
    objects = [
        {
            "id": i,
            "type": kind,
            "x": x * TILE,
            "y": y * TILE,
            "width": TILE,
            "height": TILE,
            "properties": [{"name": "colour", "type": "string", "value": f"c{i % 7}"}],
        }
        for i, (kind, x, y) in enumerate(level.objects, 1)
    ]
    layers: list[object] = [
        dict(type="tilelayer", name=name, data=f"@{name}", **size) for name in level.layers
    ]
    layers.append({"type": "objectgroup", "name": "Things", "objects": objects})
    return with_cells(level, dict(tilewidth=TILE, tileheight=TILE, **size, layers=layers))


def ldtk(level: Level) -> str:
    entities = [
        {
            "__identifier": kind,
            "iid": f"e{i}",
            "px": [x * TILE, y * TILE],
            "fieldInstances": [{"__identifier": "colour", "__value": f"c{i % 7}"}],
        }
        for i, (kind, x, y) in enumerate(level.objects, 1)
    ]
    layers: list[object] = [{"__identifier": "Things", "entityInstances": entities}]
    for name in reversed(level.layers):
        layers.append(
            {
                "__identifier": name,
                "__type": "IntGrid",
                "intGridCsv": f"@{name}",
                "__cWid": level.width,
                "__cHei": level.height,
            }
        )
    size = {"pxWid": level.width * TILE, "pxHei": level.height * TILE}
    levels = [dict(identifier="Only", **size, layerInstances=layers)]
    return with_cells(level, {"jsonVersion": "1.5.3", "defs": {}, "levels": levels})


SPELLINGS = {"TMX, CSV": tmx_csv, "TMX, zlib": tmx_zlib, "Tiled JSON": tmj, "LDtk": ldtk}
LEGEND = "layer:Ground = floor\nlayer:Water = 5\nlayer:Decor = ignore\nname:Key = key {colour}\n"


def reading(bench: Bench, path: Path) -> list[str | Path]:
    """Walks no steps from the start, so that nothing is searched."""
    return [bench.doorpath, "walk", "-q", "-f", "json", "--to", "0,0", path]


def require_read(run: Run, name: str) -> None:
    require(json.loads(run.output)["status"] == "reached", f"{name} was misread")


def editor_files(bench: Bench) -> None:
    peer = bench.doorpath.parent.parent / "tests" / "bench" / "parser-peer"
    if not peer.exists():
        return
    heading(
        "Reading 1000 by 1000 tiles, four layers and 5,000 objects; then ten times that",
        *("file", "MB", "ms", "library alone, ms", "ratio", "peak MB"),
        *("time at ten times", "memory at ten times"),
    )
    folder = bench.scratch / "editors"
    folder.mkdir()
    (folder / "doorpath.legend").write_text(LEGEND)
    level, tenfold = make_level(1000, 1000, 5000), make_level(2500, 4000, 50_000)
    small, large = folder / "small", folder / "large"
    drawings = set()
    for name, spell in SPELLINGS.items():
        small.write_text(spell(level))
        large.write_text(spell(tenfold))
        parse: list[str | Path] = [peer, small]
        if spell is tmx_zlib:
            parse.append(str(4 * level.width * level.height))
            for layer, cells in level.layers.items():
                (folder / layer).write_bytes(packed(cells))
                parse.append(folder / layer)
        ours, library = bench.race(reading(bench, small), parse)
        (grown,) = bench.race(reading(bench, large))
        require_read(ours, name)
        require_read(grown, name)
        drawings.add(subprocess.check_output([bench.doorpath, "-q", "-f", "ascii", small]))
        require(len(drawings) == 1, f"{name} gives another map")
        row(
            *(name, small.stat().st_size / 1e6, ms(ours), ms(library)),
            *(ours.seconds / library.seconds, ours.megabytes),
            *(grown.seconds / ours.seconds, grown.megabytes / ours.megabytes),
        )


def start_up(bench: Bench) -> None:
    heading("One small map, 50 times from a shell", "map", "ms", "`cat` ms", "ratio")
    samples = Path(__file__).parents[2] / "samples"
    repeat = ["bash", "-c", 'for _ in {1..50}; do "$0" "$1"; done']
    for name in ("reached.txt", "tiled/crypt.tmx", "ldtk/tower.ldtk"):
        path = samples / name
        ours, cat = bench.race([*repeat, bench.doorpath, path], [*repeat, "cat", path])
        require(len(ours.output.splitlines()) == 50, f"{name} was not solved")
        row(name, ms(ours) / 50, ms(cat) / 50, ours.seconds / cat.seconds)
