"""How long maps take to read, beside an earlier release."""

import random
import struct
import zlib
from pathlib import Path

import maps
from measure import Bench, heading, ms, require, require_same, row


def reading(bench: Bench) -> None:
    """Each query ends where it starts, so that nearly all the time goes to reading."""
    if not bench.baseline:
        return
    heading("Reading 10 million tiles", "format", "ms", "1.0.0 ms", "time over 1.0.0")
    grid = maps.blocks(3163)
    grid[0][0] = ord(".")
    cells = [bytearray(b",".join(line[i : i + 1] for i in range(len(line)))) for line in grid]
    files = {
        "text": maps.save_text(bench.scratch / "reading.txt", grid),
        "table": maps.save_text(bench.scratch / "reading.csv", cells),
        "png": maps.save_png(bench.scratch / "reading.png", grid),
    }
    for name, path in files.items():
        command = bench.solve(path, "--from", "0,0", "--to", "0,0")
        ours, theirs = bench.race(command, [bench.baseline, *command[1:]], budget=1.5)
        require(ours.output == theirs.output, f"{name}: the answers differ")
        row(name, ms(ours), ms(theirs), ours.seconds / theirs.seconds)


def save_noise(path: Path, side: int) -> Path:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    chance = random.Random(1)
    pixels = b"".join(b"\0" + chance.randbytes(3 * side) for _ in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(pixels, 1), b"IEND")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))
    return path


def tolerance(bench: Bench) -> None:
    heading(
        "A million pixels of random colours, each matched to the nearest in a legend",
        "legend colours",
        "ms",
        "time over 10 colours",
    )
    picture = save_noise(bench.scratch / "noise.png", 1000)
    chance = random.Random(2)
    counts = (10, 100, 1000)
    commands = []
    for count in counts:
        legend = bench.scratch / f"colours{count}.legend"
        entries = (f"#{chance.getrandbits(24):06x} = {1 + i % 9}\n" for i in range(count))
        legend.write_text("".join(entries))
        ends = ("--from", "0,0", "--to", "30,30")
        commands.append(bench.solve(picture, "--legend", legend, "--tolerance", "255", *ends))
    runs = bench.race(*commands, budget=1)
    if bench.baseline:
        (theirs,) = bench.race([bench.baseline, *commands[1][1:]], budget=0)
        require_same(runs[1].costs(), theirs.costs(), "the nearest colours")
    for count, run in zip(counts, runs):
        require(run.column("status") == ["reached"], f"{count} colours: no route")
        row(count, ms(run), run.seconds / runs[0].seconds)
