"""Prints the steps through a maze picture, top opening to bottom, by scikit-image."""

import sys

import numpy
from PIL import Image
from skimage.graph import route_through_array

floor = numpy.asarray(Image.open(sys.argv[1]).convert("L")) >= 128
start = (0, int(floor[0].argmax()))
goal = (len(floor) - 1, int(floor[-1].argmax()))
route, _ = route_through_array(
    numpy.where(floor, 1.0, -1.0), start, goal, fully_connected=False, geometric=False
)
print(len(route) - 1)
