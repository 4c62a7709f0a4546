// Search tile by tile: A* to a goal, or Dijkstra outward for as long as the caller likes.
//
// In the middle of even ground, a tile passes the search on only in the directions that no other
// route serves as well (the canonical ordering of jump point search), so most tiles are queued
// once.
#pragma once

#include "map/board.h"
#include "search/aim.h"
#include "search/landmarks.h"
#include "search/queue.h"

// What a search over tiles reads.
typedef struct {
    const Board *board;
    const Weights *weights;
    const uint8_t *even; // from flood_find_even_ground(), or NULL for plain A* with a binary heap
} Terrain;

// A byte a tile, set where it and its eight neighbours are one kind of floor.
uint8_t *flood_find_even_ground(const Board *board);

typedef enum { FLOW_FROM_SOURCES, FLOW_TO_SOURCES } Flow;

// Scratch, zeroed at first. Stamps say which entries are current, so nothing is cleared.
typedef struct {
    Terrain terrain;
    Flow flow;
    size_t room;
    double *weights;
    uint16_t *marks;
    uint16_t stamp;
    uint64_t work;
    Queue queue;
} Flood;

void flood_free(Flood *flood);

// A*. Leaves the result in `aim`, and the route for flood_trace(). `landmarks` may be empty.
bool flood_to_goals(Flood *flood, Terrain terrain, const Landmarks *landmarks, Tile start,
                    const Tiles *goals, Aim *aim);

// Dijkstra, a tile at a time: flood_next() settles one, and flood_expand() passes on from it.
// Once flood_next() returns false, `queue.failed` says whether memory ran out.
bool flood_start(Flood *flood, Terrain terrain, Flow flow, const Tile *sources, size_t count);
bool flood_next(Flood *flood, Tile *tile);
void flood_expand(Flood *flood, Tile tile, Moves allowed);

// Goes on until `tile` is settled or nothing is left; 0 is never settled.
bool flood_until(Flood *flood, Tile tile);
bool flood_has_seen(const Flood *flood, Tile tile);
bool flood_is_settled(const Flood *flood, Tile tile);

// For a settled tile that is no source: the way to the tile that the flood came from.
Direction flood_way_back(const Flood *flood, Tile tile);

// Appends the route between a settled tile and its source, in walking order.
bool flood_trace(const Flood *flood, Tile tile, Path *path);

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
