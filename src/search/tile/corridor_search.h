// Breadth-first search for mazes, where an estimate does not help and there is no room to jump.
//
// With one cost there are only two weights of step, and a first-in first-out list for each keeps
// the tiles in order of distance. Nothing is kept for a tile but the direction of arrival.
#pragma once

#include "map/move_table.h"
#include "map/walker.h"
#include "search/goal_set.h"

// Steps that end at the same distance from the start.
typedef struct {
    int64_t weight;
    size_t count;
} StepBatch;

// The items before each `first` have been taken.
typedef struct {
    ARRAY(uint32_t) steps; // the tile entered, and below it the direction
    size_t first_step;
    ARRAY(StepBatch) batches;
    size_t first_batch;
} StepList;

// Scratch, zeroed at first.
typedef struct {
    uint8_t *marks; // a stamp, and below it the direction of arrival
    size_t room;
    uint8_t stamp;
    StepList lists[2]; // straight and diagonal
    uint64_t work;
} CorridorSearch;

// Whether most of the map's open tiles have at most two straight ways out, going by a sample.
bool corridor_map_is_narrow(const MoveTable *table);

// Whether every straight step weighs STRAIGHT, as this search needs.
bool corridor_weights_suit(const Weights *weights);

// Leaves the result in `goal_set`, and appends the route to `path`. Doors judge `walker`, and with
// NULL all are open.
bool corridor_search_to_goals(CorridorSearch *search, const MoveTable *table, const Walker *walker,
                              Tile start, const Tiles *goals, GoalSet *goal_set, Path *path);
void corridor_search_free(CorridorSearch *search);
