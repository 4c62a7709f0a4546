// Where a walker could get if it never had to choose: a key or a switch, once found, opens every
// door of its name for good. This is the delete relaxation of planning. It covers all that a real
// walker can reach, and it grows a key at a time without starting again.
#pragma once

#include "audit/digraph.h"
#include "audit/level.h"

typedef struct {
    bool is_held;
    uint32_t is_allowed;
    uint32_t key_stage; // where a key was first found, or 0
    uint32_t switch_stage;
} RelaxedName;

// A stage is the regions between one step of no return and the next. Stages count from 1.
typedef struct {
    const Level *level;
    bool avoids;     // it does not even stand on a key that it may not take
    uint32_t *stage; // by region; 0 where it has not been
    RelaxedName *names;
    Numbers reached; // regions, in order
    uint32_t at_goal;

    // Whether a real walker can get to each region so far. It can if each door was a plain lock or
    // had a lever, whose opener lay in the door's own stage or in one on the way to it.
    uint32_t is_exact;

    Numbers earlier; // by stage: the one before it, or 0
    Digraph waiting; // into each Name, from the crossings that depend on it
    Numbers pending; // crossings
    ARRAY(struct RelaxedChange) log;
    bool failed;
} RelaxedWalk;

// From all the level's starts, taking no key. Free the walk even after a failure.
bool relaxed_walk_init(RelaxedWalk *walk, Level *level, bool avoids);
void relaxed_walk_free(RelaxedWalk *walk);

// Lets it take the keys of these names, and goes on as far as it can.
bool relaxed_walk_allow(RelaxedWalk *walk, const Name *names, size_t count);

// Takes back all that has happened since the log was this long, but for `reached`.
void relaxed_walk_undo(RelaxedWalk *walk, size_t length);
