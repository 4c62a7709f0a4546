"""How long a picture takes to match with a legend."""

import random

import maps
from measure import Bench, heading, ms, require, row


def tolerance(bench: Bench) -> None:
    heading(
        "A million pixels of random colours, each matched to the nearest in a legend",
        "legend colours",
        "ms",
        "time over 10 colours",
    )
    chance = random.Random(2)
    noise = [chance.randbytes(3000) for _ in range(1000)]
    picture = maps.save_pixels(bench.scratch / "noise.png", noise, 3)
    counts = (10, 100, 1000)
    commands = []
    for count in counts:
        legend = bench.scratch / f"colours{count}.legend"
        entries = (f"#{chance.getrandbits(24):06x} = {1 + i % 9}\n" for i in range(count))
        legend.write_text("".join(entries))
        ends = ("--from", "0,0", "--to", "30,30")
        commands.append(bench.solve(picture, "--legend", legend, "--tolerance", "255", *ends))
    runs = bench.race(*commands, budget=1)
    for count, run in zip(counts, runs):
        require(run.column("status") == ["reached"], f"{count} colours: no route")
        row(count, ms(run), run.seconds / runs[0].seconds)
