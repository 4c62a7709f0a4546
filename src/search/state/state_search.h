// A* from event to event: over the place where a walker's progress last changed, and that progress.
// Past its budget it fails, or if the task allows that, finishes with a beam search.
//
// What a place is, and how to get from one to the next, is up to a StateSpace: see spaces.h.
#pragma once

#include "search/goal_set.h"
#include "search/queue.h"
#include "search/state/progress.h"

// The budget counts work in units of about a nanosecond or a byte, whichever is more.
enum { STATE_BUDGET = 1 << 22, WORK_PER_STATE = 256 };

#define NO_STATE UINT32_MAX

typedef struct {
    double weight;
    uint32_t parent;
    uint32_t node;
    uint32_t progress;
    uint32_t tag : 31; // the space's note of how it got here
    bool settled : 1;
} State;

typedef struct StateSearch StateSearch;

typedef struct {
    void *context;
    uint32_t start; // node
    // Calls state_search_offer() for each state that follows `search->state`. If its progress is
    // done, calls state_search_arrive() for the goals that it leads to.
    bool (*expand)(void *context, StateSearch *search);
    // Never more than the weight that is left.
    double (*estimate)(void *context, StateSearch *search, uint32_t node, uint32_t progress);
    // Appends the steps from `search->state` to `next`, or if that is NULL to the best goal.
    bool (*trace)(void *context, StateSearch *search, const State *next, Path *path);
    // Makes the estimate better, which takes too long for a search that soon ends. May be NULL.
    void (*improve)(void *context);
} StateSpace;

typedef struct {
    double estimate;
    uint32_t state;
} BeamEntry;

// Scratch, zeroed at first.
struct StateSearch {
    const RouteTask *task;
    const StateSpace *space;
    State state; // the one in hand, whose progress is loaded
    ProgressSet progress;
    GoalSet best; // the goals, and the best arrival so far
    uint32_t best_tag;
    bool in_beam;   // only a few of the nearest successors are wanted
    bool is_guided; // every other beam may follow a guess in place of the estimate
    size_t beam_width;
    uint64_t spent; // of the budget
    uint64_t work;  // states expanded

    uint32_t number; // of `state`
    uint32_t best_state;
    size_t paid_progress; // how many progresses the budget has been charged for
    Interner state_keys;
    ARRAY(State) states;
    ARRAY(BeamEntry) beam;
    Queue queue;
};

// Appends the route's steps, if there is one.
bool state_search_run(StateSearch *search, const StateSpace *space, const RouteTask *task,
                      const Weights *weights, Path *path, TaskOutcome *outcome, Error *error);
void state_search_free(StateSearch *search);

// `weight` is from the state in hand. It fails if `progress` is NOT_INTERNED.
bool state_search_offer(StateSearch *search, uint32_t node, uint32_t progress, double weight,
                        uint32_t tag);
void state_search_arrive(StateSearch *search, Tile goal, double weight, uint32_t tag);
