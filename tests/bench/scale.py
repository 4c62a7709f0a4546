"""How time and memory grow with maps, folders, pipes and threads."""

import math

import maps
from measure import Bench, heading, ms, require, require_same, row
from peers import directions


def scripts(bench: Bench) -> None:
    heading("In scripts", "work", "ms", "beside", "ms", "ratio")
    folder = bench.scratch / "levels"
    folder.mkdir(exist_ok=True)
    for i in range(10_000):
        grid = maps.blocks(32, seed=i, cover=0.4)
        grid[0][0], grid[-1][-1] = b"SG"
        level = maps.save_text(folder / f"{i:05}.txt", grid)
    one, loop = bench.race(
        directions(bench.doorpath, folder),
        ["bash", "-c", 'for m in "$1"/*; do "$0" "$m"; done', bench.doorpath, folder],
    )
    require(
        [line.partition(": ")[2] for line in one.output.splitlines()] == loop.output.splitlines(),
        "a folder and a loop differ",
    )
    row("10,000 small maps", ms(one), "a shell loop", ms(loop), one.seconds / loop.seconds)

    repeat = ["bash", "-c", 'for _ in {1..200}; do "$0" "$1"; done']
    ours, cat = bench.race([*repeat, bench.doorpath, level], [*repeat, "cat", level])
    row("one small map", ms(ours) / 200, "`cat`", ms(cat) / 200, ours.seconds / cat.seconds)

    grid = maps.blocks(512)
    queries = maps.save_queries(bench.scratch / "queries", maps.random_queries(grid, 400_000))
    solve = bench.solve(maps.save_text(bench.scratch / "map.txt", grid), "--queries", queries)
    alone, paired = bench.race(solve, [*solve, "-j", "2"])
    require(alone.output == paired.output, "the output depends on --jobs")
    row(
        "400,000 queries, one thread",
        ms(alone),
        "two threads",
        ms(paired),
        alone.seconds / paired.seconds,
    )

    heading("Queries from a pipe", "queries", "ms", "MB")
    for count in (10_000, 1_000_000):
        (run,) = bench.race(
            [
                "bash",
                "-c",
                'yes 0 0 31 31 | head -n "$2" | "$0" "$1" --queries - -f tsv | wc -l',
                bench.doorpath,
                level,
                str(count),
            ]
        )
        require(int(run.output) == count + 1, "answers are missing")
        row(f"{count:,}", ms(run), run.megabytes)


def sides(bench: Bench, *tiles: int) -> list[int]:
    return [math.isqrt(count) for count in tiles if count <= bench.most_tiles]


def growth(bench: Bench) -> None:
    heading(
        "One query from corner to corner, with the time as a multiple of the row before",
        *("tiles", "one cost ms", "times", "MB", "terrain ms", "times", "MB"),
    )
    before: dict[bytes, float] = {}
    for side in sides(bench, 10**6, 10**7, 10**8):
        cells: list[object] = []
        for symbols in (b"#", b"#235"):
            grid = maps.blocks(side, symbols=symbols, cover=0.2 * len(symbols))
            level = maps.save_text(bench.scratch / "large.txt", grid)
            ask = (level, "--from", "0,0", "--to", "-1,-1")
            (run,) = bench.race([bench.doorpath, "-q", "-j", "1", *ask])
            (table,) = bench.race(bench.solve(*ask), budget=0)
            require(table.column("steps") == [str(len(run.output.split()))], "the routes differ")
            # On the largest map the judge would take most of a minute.
            if side * side <= 10**7:
                (plain,) = bench.race(bench.solve(*ask, "--search", "astar"), budget=0)
                require_same(table.costs(), plain.costs(), f"{side} by {side}")
            times = run.seconds / before[symbols] if symbols in before else ""
            cells += [ms(run), times, run.megabytes]
            before[symbols] = run.seconds
        row(f"{round(side * side / 1e6)} million", *cells)


def readers(bench: Bench) -> None:
    sizes = sides(bench, 10**6, 10**7)
    heading(
        "Reading a map and taking one step",
        "format",
        *(
            cell
            for side in sizes
            for cell in (f"{round(side * side / 1e6)} million tiles ms", "MB")
        ),
    )
    grids = [maps.blocks(side) for side in sizes]
    for name, save in (
        ("text", maps.save_text),
        ("thin walls", maps.save_walls),
        ("table, all costs different", maps.save_table),
        ("Moving AI", maps.save_movingai),
        ("PNG, RGB", maps.save_png),
    ):
        cells: list[object] = []
        for grid in grids:
            (run,) = bench.race(
                bench.solve(save(bench.scratch / "large", grid), "--from", "0,0", "--to", "1,0")
            )
            require(run.column("steps") == ["1"], f"{name} was misread")
            cells += [ms(run), run.megabytes]
        row(name, *cells)
