// The things on a map, as a designer counts them. A door, a key or a ledge that covers several
// tiles is one thing, and a tile can hold several: a chest is a lock and a key.
#pragma once

#include "audit/audit_options.h"
#include "map/clusters.h"
#include "map/move_table.h"

// A tile, or one of its edges.
typedef struct ThingPart {
    Tile tile;      // for an edge, the one west or north of it, which may be off the map
    Direction side; // NO_HEADING, EAST or SOUTH
    const struct ThingPart *next;
} ThingPart;

// An object, a patch of touching tiles of one kind, or an edge.
typedef struct {
    const Kind *kind;
    const ThingPart *parts; // in reading order
} Thing;

typedef struct {
    const Map *map;
    DrawnMap drawn;
    ARRAY(Thing) list; // in reading order

    const Tiles *fixtures;
    Clusters patches;
    Interner identities;
    ARRAY(ThingPart) parts;
} Things;

// `fixtures` is from map_list_fixtures(), and must outlive the things. Free them even after a
// failure.
bool things_init(Things *things, const Map *map, const Tiles *fixtures, DrawnMap drawn);
void things_free(Things *things);

// The number of the thing that a kind on a tile, or on any one of its sides, belongs to.
uint32_t things_find(const Things *things, const Kind *kind, Tile tile, Direction side);

// Where to tell the user that it is.
Point things_point(const Things *things, const Thing *thing);

// The same for what a walker on a tile meets: a thing with this one's feature and name, or with
// NULL a goal.
Point things_locate(const Things *things, Tile tile, const Kind *like);

// The locks and gates on a step, in the order in which a walker meets them.
typedef struct {
    const Kind *kind; // NULL after the last
    Tile tile;
    Direction side; // of the tile, or NO_HEADING on it
} Barrier;

Barrier barrier_first(const Map *map, Step step);
Barrier barrier_next(const Map *map, Barrier barrier);

// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_BARRIER(barrier, map, step)                           \
    for (Barrier barrier = barrier_first(map, step); barrier.kind; \
         barrier = barrier_next(map, barrier))
// NOLINTEND(bugprone-macro-parentheses)
