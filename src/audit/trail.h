// Turns what a search over regions has found into steps that a walker can replay: a finding's
// proof.
//
// The regions must stop at every key that opens something. The steps are few, but need not be the
// cheapest.
#pragma once

#include "search/reach/reach.h"

// The last flood of a region.
typedef struct {
    Tile source;
    uint32_t number;
} RegionFlood;

// The first three fields are set, and the rest zero.
typedef struct {
    const MoveTable *table;
    const Regions *regions;
    Error *error;

    bool has_one_way; // so a key that is passed by may be out of reach later
    bool collects;
    Walker walker;
    Path *path;
    const Word *closed;
    Closure closure;
    ARRAY(Position) stops;
    Numbers crossings;
    Numbers states;

    uint32_t *marks; // by Tile: the number of a flood, and the step by which it came
    RegionFlood *floods;
    uint32_t flood_count;
    Tiles queue;
    uint64_t tiles_flooded;
} Trail;

// Begins a trail where the walker stands. It is added to `path`, and takes no crossing in
// `closed`, which may be NULL. With `collects` it fetches the collected keys too.
bool trail_begin(Trail *trail, const Walker *walker, const Word *closed, bool collects, Path *path);

// A whole trail, for a search with `until` that has found one of those tiles.
bool trail_retrace(Trail *trail, const Reach *reach, const Walker *walker, const Word *closed,
                   Path *path);

// Through a crossing out of the region that the trail is in.
bool trail_cross(Trail *trail, uint32_t crossing);

// To a tile of the region that the trail is in.
bool trail_to_tile(Trail *trail, Tile tile);
void trail_free(Trail *trail);
