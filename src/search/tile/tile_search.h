// Search tile by tile: A* to a goal, or Dijkstra outward for as long as the caller likes.
//
// It takes any costs and any rules, and picks nothing up on the way. A search that follows links
// runs over spots, and any other takes warps and portals for floor.
#pragma once

#include "search/goal_set.h"
#include "search/landmarks.h"
#include "search/links/spot.h"
#include "search/queue.h"
#include "search/tile/even_ground.h"

// What a search over tiles reads.
typedef struct {
    const MoveTable *table;
    const Weights *weights;
    const uint8_t *even;    // NULL for plain A* with a binary heap
    const Walker *walker;   // that the doors judge as it is now, or NULL for all open
    bool follows_links;     // whether USE is a step; not for tile_search_to_goals()
    bool first_source_wins; // of equally near ones, in reading order; only for Dijkstra
} SearchGrid;

// FLOW_SYMMETRIC is for landmarks and tile_search_until() alone: steps weigh weights_symmetric(),
// rounded down.
typedef enum { FLOW_FROM_SOURCES, FLOW_TO_SOURCES, FLOW_SYMMETRIC } Flow;

// A tile's mark is the search's stamp, a flag, and the direction in which the search arrived.
enum { MARK_DIRECTION = 15, MARK_SETTLED = 16, STAMP_STEP = 32 };

// Scratch, zeroed at first. Stamps say which entries are current, so nothing is cleared.
typedef struct {
    SearchGrid grid;
    Flow flow;
    size_t room;
    double *weights;
    uint16_t *marks;
    Tile *origins; // with `first_source_wins`: each tile's source
    uint16_t stamp;
    bool aimed;
    GoalSet aim;
    bool heeds_portals; // and warps
    Transfers transfers;
    uint64_t work;
    Queue queue;
} TileSearch;

void tile_search_free(TileSearch *search);

// A*. Leaves the result in `goal_set`, and the route for tile_search_trace(). `landmarks` may be
// empty.
bool tile_search_to_goals(TileSearch *search, SearchGrid grid, const Landmarks *landmarks,
                          Tile start, const Tiles *goals, GoalSet *goal_set);

typedef enum {
    WALK_TO_TILE,  // without USE, and so never over a warp or a portal
    WALK_TO_USE,   // the same, to where USE can follow
    WALK_BY_LINKS, // with USE, which leaves no estimate to go by
} WalkEnd;

// Appends the cheapest such walk to one of a set of tiles. `end` becomes that one, or 0.
bool tile_search_walk(TileSearch *search, SearchGrid grid, Spot start, const Tiles *goals,
                      WalkEnd ending, Path *path, Tile *end);

// Dijkstra, a tile at a time: tile_search_next() settles one, and tile_search_expand() passes on
// from it. Once tile_search_next() returns false, `queue.failed` says whether memory ran out.
bool tile_search_start(TileSearch *search, SearchGrid grid, Flow flow, const Spot *sources,
                       size_t count);
bool tile_search_next(TileSearch *search, Tile *tile);
void tile_search_expand(TileSearch *search, Tile tile, Moves allowed);

// Like tile_search_start(), but tile_search_until() then settles the tiles on the way to `tile`
// first, as A* would. Every settled tile's weight is still exact.
bool tile_search_start_towards(TileSearch *search, SearchGrid grid, const Tiles *sources,
                               Tile tile);

// Goes on until `tile` is settled or nothing is left; 0 is never settled.
bool tile_search_until(TileSearch *search, Tile tile);

static inline bool tile_search_has_seen(const TileSearch *search, Tile tile)
{
    return search->marks[tile] >= search->stamp;
}

static inline bool tile_search_is_settled(const TileSearch *search, Tile tile)
{
    return search->marks[tile] >= search->stamp + MARK_SETTLED;
}

// The weight with which a search from the sources gets onto a tile, if only into its portal.
bool tile_search_weigh(TileSearch *search, Tile tile, double *weight);

// For a settled tile that is no source: the way to the tile that the search came from.
static inline Direction tile_search_way_back(const TileSearch *search, Tile tile)
{
    Direction arrival = search->marks[tile] & MARK_DIRECTION;
    return arrival == USE ? USE : opposite(arrival);
}

// Appends the route between a settled tile and its source, in walking order.
bool tile_search_trace(const TileSearch *search, Tile tile, Path *path);

// Landmarks with a row for each tile, for tile_search_to_goals().
bool tile_landmarks_init(Landmarks *landmarks, SearchGrid grid);
