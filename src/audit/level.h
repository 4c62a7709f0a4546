// A map as the checks see it: its doors, and regions that stop at every lock, key and goal. It also
// holds their scratch, and the audit that they add to.
#pragma once

#include "audit/audit_options.h"
#include "audit/audit_outcome.h"
#include "audit/things.h"
#include "audit/trail.h"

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
    Things things;
    uint8_t *access;  // by region
    unsigned unknown; // the kinds of access that were too hard to find

    Walker walker; // as level_start() left it
    Reach reach;
    Trail trail;
    Word *closed;       // by crossing
    size_t proof_count; // of soft-locks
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

// Whether a walker that has taken a crossing can return as it came, and go to and fro from then on.
bool level_can_go_back(const Level *level, const Crossing *crossing);

// Whether a walker can win without the crossings `closed`, which may be NULL.
bool level_can_win(Level *level, const Walker *walker, const Word *closed, bool *wins);

// Each sets `closed`: to no crossing, and to those that pass a lock.
void level_close_none(Level *level);
void level_close_locks(Level *level);

// Adds to `closed` the crossings that leave a goal, since a walk that has won goes no further.
void level_close_goals(Level *level);

// Adds those that enter one too, but for these tiles. The search over regions takes it that a
// walker can step back out of a door that it has paid for.
void level_avoid_goals(Level *level, const Tiles *but_for);

bool level_has_access(const Level *level, Tile tile, unsigned how);

// Whether the user has asked not to be told of this finding.
bool level_ignores(const Level *level, FindingKind kind, Point at);
