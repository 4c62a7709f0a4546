// Search tile by tile: A* to a goal, or Dijkstra outward for as long as the caller likes.
//
// In the middle of even ground, a tile passes the search on only in the directions that no other
// route serves as well (the canonical ordering of jump point search), so most tiles are queued
// once.
#pragma once

#include "map/move_table.h"
#include "search/goal_set.h"
#include "search/landmarks.h"
#include "search/queue.h"

// What a search over tiles reads.
typedef struct {
    const MoveTable *table;
    const Weights *weights;
    const uint8_t
        *even; // from tile_search_find_even_ground(), or NULL for plain A* with a binary heap
} SearchGrid;

// A byte a tile, set where it and its eight neighbours are one kind of floor.
uint8_t *tile_search_find_even_ground(const MoveTable *table);

typedef enum { FLOW_FROM_SOURCES, FLOW_TO_SOURCES } Flow;

// Scratch, zeroed at first. Stamps say which entries are current, so nothing is cleared.
typedef struct {
    SearchGrid grid;
    Flow flow;
    size_t room;
    double *weights;
    uint16_t *marks;
    uint16_t stamp;
    uint64_t work;
    Queue queue;
} TileSearch;

void tile_search_free(TileSearch *flood);

// A*. Leaves the result in `aim`, and the route for tile_search_trace(). `landmarks` may be empty.
bool tile_search_to_goals(TileSearch *flood, SearchGrid grid, const Landmarks *landmarks,
                          Tile start, const Tiles *goals, GoalSet *goal_set);

// Dijkstra, a tile at a time: tile_search_next() settles one, and tile_search_expand() passes on
// from it. Once tile_search_next() returns false, `queue.failed` says whether memory ran out.
bool tile_search_start(TileSearch *flood, SearchGrid grid, Flow flow, const Tile *sources,
                       size_t count);
bool tile_search_next(TileSearch *flood, Tile *tile);
void tile_search_expand(TileSearch *flood, Tile tile, Moves allowed);

// Goes on until `tile` is settled or nothing is left; 0 is never settled.
bool tile_search_until(TileSearch *flood, Tile tile);
bool tile_search_has_seen(const TileSearch *flood, Tile tile);
bool tile_search_is_settled(const TileSearch *flood, Tile tile);

// For a settled tile that is no source: the way to the tile that the flood came from.
Direction tile_search_way_back(const TileSearch *flood, Tile tile);

// Appends the route between a settled tile and its source, in walking order.
bool tile_search_trace(const TileSearch *flood, Tile tile, Path *path);

// A search runs up to this many tiles straight across even ground before it queues one again.
enum { LONGEST_RUN = 8 };

// The directions worth passing on from a tile of even ground.
static inline Moves onward_moves(Rules rules, Direction arrival)
{
    if (rules.four_moves && (arrival == EAST || arrival == WEST))
        return move_of(arrival) | move_of(NORTH) | move_of(SOUTH);
    if (is_diagonal(arrival))
        return move_of(arrival) | move_of(turned(arrival, -1)) | move_of(turned(arrival, 1));
    return move_of(arrival);
}
