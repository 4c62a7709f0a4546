// Breadth-first search for mazes, where an estimate does not help and there is no room to jump.
//
// With one cost there are only two weights of step, and a first-in first-out list for each keeps
// the tiles in order of distance. Nothing is kept for a tile but the direction of arrival.
#pragma once

#include "map/move_table.h"
#include "map/walker.h"
#include "search/weights.h"

// A step is the weight at its end, the tile that it enters and its direction, from the top bits
// down. The weight wraps around, which does no harm: those in the lists are close together.
typedef ARRAY(uint64_t) CorridorSteps;

// Scratch, zeroed at first.
typedef struct {
    uint8_t *marks; // a stamp, and below it the direction of arrival
    size_t room;
    uint8_t stamp;
    CorridorSteps lists[2]; // straight and diagonal
    uint64_t work;
    bool met_a_loop; // in the last search; if not, there is no other route to choose
} CorridorSearch;

// Whether every straight step weighs STRAIGHT, as this search needs.
bool corridor_weights_suit(const Weights *weights);

// Appends the steps to `path`. `end` becomes the goal reached, or 0. Doors judge `walker`, and with
// NULL all are open.
bool corridor_search_to_goals(CorridorSearch *search, const MoveTable *table, const Walker *walker,
                              Tile start, const Tiles *goals, Path *path, Tile *end);
void corridor_search_free(CorridorSearch *search);
