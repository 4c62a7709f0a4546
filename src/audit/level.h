// A map as the audit sees it: its doors, and regions that stop at every door, key and goal.
#pragma once

#include "audit/audit.h"
#include "map/clusters.h"
#include "search/reach/reach.h"

#define NO_DOOR UINT32_MAX

// Touching tiles of one kind, or one edge.
typedef struct {
    const Kind *kind;
    Tile tile; // its first, or the one west or north of its edge, which may be off the map
    bool on_edge;
    Direction side; // of that tile: EAST or SOUTH
} Door;

typedef struct {
    const Map *map;
    const AuditOptions *options;
    MoveTable table; // with every lock open
    Tiles goals;
    Regions regions;
    Clusters fixtures;
    ARRAY(Door) doors; // in reading order
    KeySet useful;     // the names with both a key and a lock on the map
    Reach reach;       // scratch
    Error *error;
} Level;

// `level` is to be freed even after a failure.
bool level_init(Level *level, const Map *map, const AuditOptions *options, Error *error);
void level_free(Level *level);

// Where to tell the user that a door is.
Point level_door_point(const Level *level, const Door *door);

// For a tile that is a key, a door or one-way.
uint32_t level_cluster_at(const Level *level, Tile tile);

typedef struct {
    uint32_t doors[2]; // on the edge, and on the tile entered; or NO_DOOR
} StepDoors;
StepDoors level_doors_of(const Level *level, Step step);

// Leaves in `level->reach` where a walker can get to, picking up keys.
bool level_can_win(Level *level, uint32_t region, KeySet held, const KeySet *needs, bool *wins);

// A new finding, to be filled in further; NULL when memory is out.
Finding *audit_add(Audit *audit, FindingKind kind, Point at, const char *format, ...)
    PRINTF_LIKE(4, 5);
