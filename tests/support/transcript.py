#!/usr/bin/env python3
"""Runs transcripts: lines of bash, as a user would type them, with what each must give.

    $ SCRIPT    starts an example; with % for $, its output and errors go to a terminal of 3 rows
    > MORE      another line of the script
    | LINE      a line of output; with none, nothing may be printed, and `| ...` allows anything
    ! TEXT      standard error must hold this; with none, it must be empty
    [STATUS]    the exit status, if it is not 0
    # COMMENT

Indented lines are bash that runs before each later script, as does tests/cli/helpers.sh.
In LINE and TEXT, \\t, \\n, \\r, \\e, \\s (a space) and \\\\ are escapes.
A last \\c drops the line's end.

Each example gets a fresh folder with these maps in it:

    open.txt  S..G     lock.txt  S.LG     wall.txt  S.#G     bad.txt  S?G

Usage: DOORPATH=PROGRAM transcript.py FILE...
"""

import contextlib
import os
import re
import select
import signal
import subprocess
import sys
import tempfile
import termios
import tty
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

SOURCE = Path(__file__).resolve().parents[2]
MAPS = {"open.txt": "S..G", "lock.txt": "S.LG", "wall.txt": "S.#G", "bad.txt": "S?G"}
ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "e": "\033", "s": " ", "\\": "\\", "c\n": ""}
FRAME = 'set -o pipefail; . "$DOORPATH_SOURCE/tests/cli/helpers.sh"; eval "$1"; eval "$2"'


@dataclass
class Example:
    place: str
    prelude: str
    script: str
    on_terminal: bool
    prints: str = ""
    says: list[str] = field(default_factory=list)
    status: int = 0


def unescape(text: str) -> str:
    return re.sub(r"\\([tnres\\]|c\n)", lambda found: ESCAPES[found[1]], text)


def parse(path: str) -> list[Example]:
    examples: list[Example] = []
    prelude = ""
    for number, line in enumerate(Path(path).read_text("utf-8").split("\n"), 1):
        mark, text = line[:1], line[2:]
        if mark == " ":
            prelude += line.removeprefix("    ") + "\n"
        elif mark in ("$", "%"):
            examples.append(Example(f"{path}:{number}", prelude, text, mark == "%"))
        elif mark == ">":
            examples[-1].script += "\n" + text
        elif mark == "|":
            examples[-1].prints += unescape(text + "\n")
        elif mark == "!":
            examples[-1].says.append(unescape(text))
        elif mark == "[":
            examples[-1].status = int(line.strip("[]"))
        elif mark not in ("", "#"):
            sys.exit(f"{path}:{number}: this line starts with no mark")
    return examples


def restore_signals() -> None:
    """Whoever runs the tests may ignore some, and then bash could not restore them."""
    for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.SIG_DFL)


def start(
    example: Example, folder: str, out: IO[bytes] | int, err: IO[bytes] | int
) -> "subprocess.Popen[bytes]":
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("NO_COLOR", "GITHUB_STEP_SUMMARY")
    } | {
        "PATH": f"{Path(os.environ['DOORPATH']).resolve().parent}:{os.environ['PATH']}",
        "DOORPATH_SOURCE": str(SOURCE),
        "LC_ALL": "C",
        "TERM": "xterm",
    }
    return subprocess.Popen(
        ["bash", "-c", FRAME, "bash", example.prelude, example.script],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=out,
        stderr=err,
        preexec_fn=restore_signals,
    )


def run_on_files(example: Example, folder: str) -> tuple[int, bytes, bytes]:
    out, err = Path(folder, ".out"), Path(folder, ".err")
    with out.open("ab") as out_file, err.open("ab") as err_file:
        status = start(example, folder, out_file, err_file).wait()
    return status, out.read_bytes(), err.read_bytes()


def run_on_terminal(example: Example, folder: str) -> tuple[int, bytes, bytes]:
    screen, terminal = os.openpty()
    tty.setraw(terminal)
    termios.tcsetwinsize(terminal, (3, 80))
    child = start(example, folder, terminal, terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # the last writer has gone
        while (is_ready := select.select([screen], [], [], 0.1)[0]) or child.poll() is None:
            shown += os.read(screen, 4096) if is_ready else b""
    os.close(screen)
    return child.wait(), shown, shown if example.says else b""


def passes(example: Example) -> bool:
    with tempfile.TemporaryDirectory(prefix="doorpath-test-") as folder:
        for name, row in MAPS.items():
            Path(folder, name).write_text(row + "\n")
        status, out, err = (run_on_terminal if example.on_terminal else run_on_files)(
            example, folder
        )
    printed, said = out.decode(errors="replace"), err.decode(errors="replace")
    right = (
        (status if status >= 0 else 128 - status) == example.status
        and example.prints in ("...\n", printed)
        and (all(text in said for text in example.says) if example.says else not said)
        and not re.search("Sanitizer|runtime error", said)
    )
    if not right:
        print(f"{example.place}: $ {example.script}\n  exit {status}, wanted {example.status}")
        print(f"  printed {printed[:900]!r}\n  wanted  {example.prints!r}")
        print(f"  said    {said[:900]!r}\n  wanted  {example.says!r}", flush=True)
    return right


def main() -> None:
    results = [passes(example) for path in sys.argv[1:] for example in parse(path)]
    print(f"transcripts: {sum(results)} passed, {results.count(False)} failed")
    sys.exit(0 if results and all(results) else 1)


if __name__ == "__main__":
    main()
