#pragma once

// Every method finds the same costs.
typedef enum {
    METHOD_AUTO,
    METHOD_ASTAR, // plain A* with a binary heap
    METHOD_TILES, // the tuned A*, but never jumping, so that its search can be shown
} Method;
