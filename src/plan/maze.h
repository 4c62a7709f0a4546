// The outline of a maze, and the ways into it.
//
// The outline is the convex hull of the walls, less any specks and captions that stand beside them.
// A thin-wall maze has none, since its outer wall is the edge of the map.
#pragma once

#include "map/clusters.h"
#include "map/route.h"

// The tiles of one row that the outline holds. Empty when `west` is past `east`.
typedef struct {
    int west;
    int east;
} HullRow;

typedef struct {
    const Map *map;
    HullRow *hull;   // a row for each of the map's; NULL with thin walls
    Tiles gaps;      // the set of the outline's tiles that lead in
    Clusters ways;   // those, by opening
    Points openings; // the middle of each, in reading order
    bool is_closed;  // the outline is mostly wall
    bool is_alone;   // that, with passages inside it and a blank margin outside
} Maze;

// The map must outlive the maze. Free it even after a failure.
bool maze_find(Maze *maze, const Map *map);
void maze_free(Maze *maze);

// A quick test that every maze with a way around it passes: one side of the map is blank.
bool maze_may_have_margin(const Map *map);

bool maze_holds(const Maze *maze, Point point);

// A copy of the map with all outside the outline walled off, or NULL if that would change nothing.
bool maze_confine(const Maze *maze, Map **confined);

// Whether the route goes from one opening to another by the outside. An end in the margin belongs
// to the opening that is nearest to it. The maze has openings.
bool maze_is_bypassed(const Maze *maze, const Route *route);
