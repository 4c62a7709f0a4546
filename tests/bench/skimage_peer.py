"""What scikit-image makes of a map. Usage: skimage_peer.py maze PICTURE | field DIGITS"""

import sys
from pathlib import Path

import numpy
from PIL import Image
from skimage.graph import MCP_Geometric, route_through_array


def maze(picture: Path) -> None:
    """Prints the number of steps from the top opening to the bottom one."""
    floor = numpy.asarray(Image.open(picture).convert("L")) >= 128
    start = (0, int(floor[0].argmax()))
    goal = (len(floor) - 1, int(floor[-1].argmax()))
    route, _ = route_through_array(
        numpy.where(floor, 1.0, -1.0), start, goal, fully_connected=False, geometric=False
    )
    print(len(route) - 1)


def field(digits: Path) -> None:
    """Finds every tile's cost from the middle, but prints only the top row."""
    rows = [numpy.frombuffer(line, numpy.uint8) for line in digits.read_bytes().splitlines()]
    costs = numpy.array(rows, float) - ord("0")
    found, _ = MCP_Geometric(costs).find_costs([(len(rows) // 2, len(rows) // 2)])
    print(*found[0], sep=",")


{"maze": maze, "field": field}[sys.argv[1]](Path(sys.argv[2]))
