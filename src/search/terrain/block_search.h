// Search over blocks of tiles, for any costs: A* to goals, or a flood that measures a whole area.
//
// The queue holds blocks, and only the distances on their borders are kept. Visiting a block solves
// it from its border with vector sweeps, and queues the neighbours whose borders got closer. A
// block may be visited several times, but a visit costs about what ten tiles do in a search by
// tiles. Routes and fields come from solving their blocks once more. False means no memory.
#pragma once

#include "search/goal_set.h"
#include "search/landmarks.h"
#include "search/queue.h"
#include "search/terrain/borders.h"

// A distance that a tile gets from outside its block: as a source, or through a link.
typedef struct {
    double distance;
    const BlockLink *link; // NULL for a source
    uint32_t next;         // of the block, counted from 1; 0 ends them
    uint8_t cell;
    bool is_last; // a route may end here at this distance, but not go on
} Seed;

// Scratch, zeroed at first.
typedef struct {
    const BlockGrid *grid; // these two are the last search's
    const Walker *walker;
    Borders borders;
    ARRAY(Seed) seeds;
    ARRAY(uint32_t) solved; // the blocks that a flood came to, in order of their numbers
    uint64_t work;          // in tiles
    Queue queue;
} BlockSearch;

typedef struct {
    const BlockGrid *grid;      // forward, and in the lengths of weights.h
    const Landmarks *landmarks; // from block_landmarks_init(), or empty, as they are with links
    const Walker *walker;       // that the doors judge, or NULL for all open
    Tile start;
    const Tiles *goals;
} BlockQuery;

// Appends the steps to `path`. `end` becomes the goal reached, or 0.
bool block_search_to_goals(BlockSearch *search, const BlockQuery *query, Path *path, Tile *end);

// Measures from the sources as far as `limit`. The grid and the walker must last while it is read.
bool block_search_flood(BlockSearch *search, const BlockGrid *grid, const Walker *walker,
                        const Tiles *sources, double limit);

static inline bool block_search_has_solved(const BlockSearch *search, uint32_t number)
{
    const Border *border = &search->borders.items[number];
    return border->stamp == search->borders.stamp && border->was_solved;
}

// Gives `block` the distances of one that the flood solved. Those past its limit may be too high.
// Threads may do this at once.
void block_search_read(const BlockSearch *search, uint32_t number, Block *block);

void block_search_free(BlockSearch *search);

// Landmarks with a row for each tile on a block's border.
bool block_landmarks_init(Landmarks *landmarks, const BlockGrid *grid);
