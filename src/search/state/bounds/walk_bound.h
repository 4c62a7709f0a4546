// A lower bound on the rest of a task that knows nothing of keys or turns: the walk through the
// vias to the nearest goal. Each stage of it is a straight line, or is measured by a flood back
// from its end.
#pragma once

#include "search/state/task.h"
#include "search/tile/tile_search.h"

// Each takes 10 bytes a tile.
enum { MOST_FLOODED_STAGES = 4 };

typedef struct {
    const RouteTask *task;
    const MoveTable *table;
    GoalSet goals;
    double *after; // by stage: the bound from its end on
    const TileSearch *floods;
    size_t flood_count;
    double radii[MOST_FLOODED_STAGES]; // all that is nearer has been settled
} WalkBound;

// `floods` is scratch for the first stages, or NULL for straight lines throughout. Free the bound
// even after a failure.
bool walk_bound_init(WalkBound *bound, const RouteTask *task, SearchGrid grid, TileSearch *floods);
void walk_bound_free(WalkBound *bound);

// Between two tiles. A link may beat any line.
double walk_bound_line(const WalkBound *bound, Tile from, Tile to);
double walk_bound_line_to_end(const WalkBound *bound, Tile from, uint32_t stage);

// From a spot, with `stage` vias passed.
static inline double walk_bound_from(const WalkBound *bound, Spot spot, uint32_t stage)
{
    if (!bound->floods || stage >= bound->flood_count)
        return bound->after[stage] +
               walk_bound_line_to_end(bound, spot_tile(bound->table, spot), stage);
    const TileSearch *flood = &bound->floods[stage];
    double walk = tile_search_is_settled(flood, spot) ? flood->weights[spot] : INFINITY;
    return bound->after[stage] + MIN(walk, bound->radii[stage]);
}
