// Pursuers that follow stored directions after a moving target, and re-plan on timers.
#pragma once

#include "plan/planner.h"

typedef struct {
    Rules rules;
    Names held; // by the target and by every pursuer
    Method method;
    Fallback fallback;
    long replan; // ticks from one plan to the next, at least 1
    bool stagger;
    bool no_overlap;
    bool flee;
    bool keep_trails;
} ChaseOptions;

// A walker is on its new tile as soon as a step begins, and then rests until the step is paid for.
typedef struct {
    Point from;
    Point at;
    Walker walker;
    long resting; // ticks
    Path trail;   // every step taken from `from`, with keep_trails
} Agent;

typedef struct {
    Agent agent;
    bool planned;  // in this tick
    Route plan;    // the last plan: its `status`, `from` and `path`
    size_t walked; // how many of the plan's steps it has taken
} Pursuer;

typedef struct {
    const Map *map;
    ChaseOptions options;
    long tick;
    Agent target;
    Pursuer *pursuers;
    size_t pursuer_count;
    bool caught;
    uint64_t overlaps; // over all ticks, the pursuers that stood on the tile of an earlier one
    uint64_t work;     // tiles and corners expanded for plans, over all ticks
    uint64_t worst_tick_work; // of the ticks after the first
    uint64_t plans;
    struct ChaseScratch *scratch;
} Chase;

// Sets up tick 0, in which every pursuer plans. Free the chase even after a failure.
bool chase_start(Chase *chase, const Map *map, const ChaseOptions *options, const Points *starts,
                 Point target, Error *error);

// Whether the next tick will use a move: not if the target flees or is in mid-step.
bool chase_wants_move(const Chase *chase);

// `move` is the target's, or NULL to wait.
bool chase_tick(Chase *chase, const Direction *move, Error *error);
void chase_free(Chase *chase);
