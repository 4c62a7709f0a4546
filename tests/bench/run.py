#!/usr/bin/env python3
"""Measures doorpath, checking its answers, and prints the figures as Markdown tables.

A section whose data or peer is not given is left out.
"""

import argparse
import tempfile
from pathlib import Path

import audits
import baseline
import editors
import features
import games
import live
import mechanics
import peers
import pictures
import reading
import scale
import terrain
from measure import Bench, heading, row

# Those behind the figures in README.md.
PAGE = (
    peers.scenarios,
    peers.four_moves,
    live.changing_walls,
    terrain.map18,
    terrain.fields,
    peers.mazes,
    peers.many_queries,
    peers.other_walkers,
    terrain.any_costs,
)

SECTIONS = {
    section.__name__: section
    for section in (
        *PAGE,
        baseline.compare,
        peers.cut_corners,
        peers.locked,
        peers.plain_astar,
        peers.generated,
        pictures.route_pictures,
        features.closet,
        features.doors,
        features.dungeons,
        features.chase,
        mechanics.states,
        mechanics.ordinary_levels,
        mechanics.approximate,
        audits.dungeon,
        audits.choices,
        audits.keys_in_order,
        audits.folder,
        games.whole_game,
        live.changing_doors,
        live.change_costs,
        live.round_trips,
        editors.editor_files,
        editors.start_up,
        reading.tolerance,
        scale.scripts,
        scale.growth,
        scale.readers,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a release build folder")
    parser.add_argument("--data", type=Path, help="the folder of public maps")
    parser.add_argument("--warthog", type=Path, help="warthog-core's program")
    parser.add_argument("--warthog-jps", type=Path, help="warthog-jps's program")
    parser.add_argument("--baseline", type=Path, help="another doorpath, for the section compare")
    parser.add_argument("--python", type=Path, help="a Python that has scikit-image")
    parser.add_argument("--most-tiles", type=int, default=10**8, help="in the growth tables")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=SECTIONS,
        default=[section.__name__ for section in PAGE],
        metavar="SECTION",
        help=", ".join(SECTIONS),
    )
    options = parser.parse_args()

    doorpath = options.build / "src" / "doorpath"
    tcod = options.build / "tests" / "bench" / "tcod-peer"
    if not doorpath.exists():
        parser.error(f"there is no {doorpath}; build it with: meson compile -C {options.build}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            doorpath,
            Path(scratch),
            options.data,
            options.warthog,
            options.warthog_jps,
            options.python,
            tcod if tcod.exists() else None,
            options.most_tiles,
            options.baseline,
        )
        for name in options.only:
            SECTIONS[name](bench)
    if bench.headlines:
        heading("Headline figures", "work", "beside", "times as fast")
    for headline in bench.headlines:
        row(*headline)


if __name__ == "__main__":
    main()
