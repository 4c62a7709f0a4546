#!/usr/bin/env python3
"""A game loop that keeps doorpath running beside it, and tells it when the world changes.

A guard walks to the treasure room, a step a turn. The player locks one way and walls up the other,
and then the guard is handed a key. Run it with doorpath on the PATH.
"""

import json
import subprocess
import tempfile
from typing import Any

LEVEL = """\
#########
#...+...#
#.#####.#
#...+...#
#########
"""
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
CHANGES = {2: "set 4,1 locked iron", 4: "set 4,3 wall"}
KEY_TURN = 7


class Doorpath:
    """One line in, one line of JSON out."""

    def __init__(self, level: str) -> None:
        self.process = subprocess.Popen(
            ["doorpath", level, "--queries", "-", "--moves", "4", "--format", "json", "--quiet"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, line: str) -> Any:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        if answer["status"] == "error":
            raise ValueError(answer["error"])
        return answer


def play(doorpath: Doorpath) -> None:
    x, y = 1, 1
    keys: list[str] = []
    for turn in range(1, 100):
        if turn in CHANGES:
            doorpath.ask(CHANGES[turn])
            print(f"turn {turn}: {CHANGES[turn]}")
        if turn == KEY_TURN:
            keys.append("iron")
            print(f"turn {turn}: the guard gets the iron key")

        route = doorpath.ask(f"{x} {y} 7 1 keys={','.join(keys)}")
        if route["steps"] == 0:
            print(f"turn {turn}: the guard has arrived")
            return
        # A locked route is good as far as its stop.
        if route["stop_steps"] > 0:
            dx, dy = STEPS[route["directions"][0]]
            x, y = x + dx, y + dy
        print(f"turn {turn}: the guard is at {x},{y} ({route['status']})")


def main() -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as level:
        print(LEVEL, end="", file=level, flush=True)
        doorpath = Doorpath(level.name)
        play(doorpath)
        doorpath.process.communicate()


if __name__ == "__main__":
    main()
