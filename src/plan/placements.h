// The map as a walker with a size, or with a dislike of walls, meets it.
//
// A placement is a tile on which the walker's top left corner can be. It holds everything that the
// walker covers from there, and costs as much as the worst of it. The placements make an ordinary
// Map of the same shape (a configuration space), so searches, checks and chases need no other
// rules.
#pragma once

#include "map/atlas.h"
#include "map/rules.h"

typedef struct {
    Point size;      // in tiles; a side of 0 stands for 1
    int avoid_walls; // ground within this distance of a wall costs more, the nearer it is
} Body;

static inline bool body_is_large(Body body)
{
    return body.size.x > 1 || body.size.y > 1;
}

// Fills a zeroed map, which is to be freed even after a failure.
bool placements_build(Map *placements, const Map *map, Body body, Error *error);

// The rules that give the same steps on the placements as `rules` give to each of the walker's
// tiles.
Rules placements_rules(Rules rules, Body body);

// Adds the placements that cover a tile. Some may be walls.
bool placements_add_covering(const Map *placements, Body body, Point tile, Points *places);

// Where a walker stands that is put on a tile: with its top left there if it fits, and else on the
// first placement that covers it. False if it fits on none.
bool placements_fit(const Map *placements, Body body, Point tile, Point *place);

// A view of the placements' atlas in which each portal is on the placements that cover it. It
// shares all but the portals' tiles, and is to be freed by placements_free_atlas() even after a
// failure.
bool placements_atlas(const Map *placements, Body body, Atlas *atlas);
void placements_free_atlas(Atlas *atlas);

// Of some tiles, the first of those that are nearest to a walker on `place`. There is at least one.
Point placements_nearest(Body body, Point place, const Points *tiles);
