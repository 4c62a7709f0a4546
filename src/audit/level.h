// A map as the checks see it: its doors, and regions that stop at every lock, key and goal. It also
// holds their scratch, and the audit that they add to.
#pragma once

#include "audit/audit_options.h"
#include "audit/audit_outcome.h"
#include "audit/trail.h"
#include "map/clusters.h"

#define NO_DOOR UINT32_MAX

// Touching tiles of one kind, or one edge.
typedef struct {
    const Kind *kind;
    Tile tile; // its first, or the one west or north of its edge, which may be off the map
    bool on_edge;
    Direction side; // of that tile: EAST or SOUTH
} Door;

// How a region can be reached, from any start.
enum { WITH_DOORS_OPEN = 1, WITH_KEYS = 2, PAST_NO_LOCK = 4 };

typedef struct {
    const Map *map;
    const AuditOptions *options;
    Audit *audit;
    Error *error;

    MoveTable table;
    Mechanics mechanics;
    Tiles marked_goals;
    Tiles starts;
    Tiles goals; // where a win may end: in range of a marked goal, or with none on a collected key
    bool collects;
    Regions regions;
    Word *at_goal; // by region: it is one of `goals`
    Clusters fixtures;
    ARRAY(Door) doors; // in reading order
    uint8_t *access;   // by region
    unsigned unknown;  // the kinds of access that were too hard to find

    Walker walker; // as level_start() left it
    Reach reach;
    Trail trail;
    Word *closed; // by portal
} Level;

// The first four fields are set, and the rest zero. Free the level even after a failure.
bool level_init(Level *level);
void level_free(Level *level);

// Whether findings of a kind are asked for.
bool level_wants(const Level *level, FindingKind kind);

// Takes the outcome of a check. If it ran out of budget, notes in the audit that it was not made,
// and lets the others go on. `kind` is what to ignore in order to skip it.
bool level_attempt(Level *level, bool made, FindingKind kind);

// Likewise for a part of the summary, which is left out with a note.
bool level_attempt_summary(Level *level, bool made, const char *part);

// Stands the level's walker on a start, with the keys that it holds from the beginning.
bool level_start(Level *level, Point start);

bool level_has_won(const Level *level, const Walker *walker);

// Whether a walker can win without crossing the portals `closed`, which may be NULL.
bool level_can_win(Level *level, const Walker *walker, const Word *closed, bool *wins);

// The first key that the walker has yet to collect and that the last search did not reach, or 0.
Tile level_key_out_of_reach(const Level *level, const Walker *walker);

// Sets `closed` to the portals that lead through a tile or an edge of this feature and name; with
// NO_NAME, of any name.
void level_close(Level *level, Feature feature, Name name);

bool level_has_access(const Level *level, Tile tile, unsigned how);

// Where to tell the user that a door is.
Point level_door_point(const Level *level, const Door *door);

// For a tile that is neither floor nor wall.
uint32_t level_cluster_at(const Level *level, Tile tile);

typedef struct {
    uint32_t doors[2]; // on the edge, and on the tile entered; or NO_DOOR
} StepDoors;
StepDoors level_doors_of(const Level *level, Step step);
