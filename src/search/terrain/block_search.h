// A* over blocks of tiles, for terrain whose costs are multiples of one unit.
//
// The queue holds blocks, and only the distances on their borders are kept. Visiting a block solves
// it from its border with vector sweeps, and queues the neighbours whose borders got closer. A
// block may be visited several times, but a visit costs about what ten tiles do in a search by
// tiles.
#pragma once

#include "search/goal_set.h"
#include "search/landmarks.h"
#include "search/queue.h"
#include "search/terrain/borders.h"

// Scratch, zeroed at first.
typedef struct {
    Borders borders;
    uint64_t work; // in tiles
    Queue queue;
} BlockSearch;

typedef struct {
    const BlockGrid *grid;
    const Landmarks *landmarks; // from block_landmarks_init(), or empty
    const Walker *walker;       // that the doors judge, or NULL for all open
    Tile start;
    const Tiles *goals;
} BlockQuery;

// With BLOCKS_UNSUITED the numbers did not fit, and another engine must answer.
typedef enum { BLOCKS_ANSWERED, BLOCKS_UNSUITED, BLOCKS_NO_MEMORY } BlockOutcome;

// Appends the steps to `path`. `end` becomes the goal reached, or 0.
BlockOutcome block_search_to_goals(BlockSearch *search, const BlockQuery *query, Path *path,
                                   Tile *end);
void block_search_free(BlockSearch *search);

// Landmarks with a row for each tile on a block's border. They stay empty if the numbers do not
// fit.
bool block_landmarks_init(Landmarks *landmarks, const BlockGrid *grid);
