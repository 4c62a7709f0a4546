// Pursuers that follow stored directions after a moving target, and re-plan on timers. Each
// walker has its own keys, opened doors and switches.
#pragma once

#include "chase/agent.h"
#include "plan/planner.h"

typedef struct ChaseOptions {
    long replan; // ticks from one plan to the next, at least 1
    bool stagger;
    bool no_overlap;
    bool flee;
    bool keep_trails;
} ChaseOptions;

// What the target does in a tick. A zeroed one is a wait.
typedef struct {
    enum { TARGET_WAITS, TARGET_STEPS, TARGET_JUMPS } type;
    Direction step;
    Point to; // on the map
} TargetMove;

typedef struct Chase {
    const Map *map;
    const Word *changed; // by Tile, those that changes have touched; or NULL
    ChaseOptions options;
    long tick;
    Agent target;
    Pursuer *pursuers;
    size_t pursuer_count;
    bool caught;
    bool awaiting;     // for the caller to set: it reads a move next
    uint64_t overlaps; // over all ticks, the pursuers that stood on the tile of an earlier one
    uint64_t work;     // tiles and corners expanded for plans, over all ticks
    uint64_t worst_tick_work; // of the ticks after the first
    uint64_t plans;
    struct ChaseScratch *scratch;
} Chase;

// Sets up tick 0, in which every pursuer plans. The planner gives the map, the rules and the keys
// that all walkers hold. Free the chase even after a failure.
bool chase_start(Chase *chase, Planner *planner, const ChaseOptions *options, const Points *starts,
                 Point target, Error *error);

// Whether the next tick will use a move: not if the target flees or is in mid-step.
bool chase_wants_move(const Chase *chase);

// `move` may be NULL to wait. A step that the rules refuse is a wait too.
bool chase_tick(Chase *chase, const TargetMove *move, Error *error);

// Hears of a change between two ticks, once the planner has. Pursuers keep their plans until their
// timers come round, and one that is walled in where it stands waits.
void chase_see_change(Chase *chase, const MapChange *change, const Word *changed);
void chase_free(Chase *chase);
