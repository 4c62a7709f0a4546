// The one search over states: A* over where a walker is, what it carries and how many vias it has
// passed. Past its budget it fails, or if the task allows that, finishes with a beam search.
//
// What a place is, and how to get from one to the next, is up to a StateSpace. There are three:
// leg_space, place_space and step_space. They find the same costs, and task_solver.c picks one.
#pragma once

#include "search/goal_set.h"
#include "search/queue.h"
#include "search/state/task.h"

// The budget counts work in units of about a nanosecond or a byte, whichever is more.
enum { STATE_BUDGET = 1 << 22, WORK_PER_STATE = 256 };

#define NO_STATE UINT32_MAX

// An inventory and a number of vias passed. Many states share one.
typedef struct {
    uint32_t stage;   // vias passed
    bool is_done;     // only the way to a goal is left
    double bounds[2]; // for the space to keep parts of its estimate in; NAN at first
    uint32_t *slots;  // in a dense space: by node, a state's number plus one
} Progress;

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
    uint32_t start;     // node
    size_t dense_nodes; // if most nodes are met with each inventory, how many there are; else 0
    // Calls state_search_offer() for each state that follows `search->state`. If its progress is
    // done, calls state_search_arrive() for the goals that it leads to.
    bool (*expand)(void *context, StateSearch *search);
    // Never more than the weight that is left.
    double (*estimate)(void *context, StateSearch *search, uint32_t node, uint32_t progress);
    // Appends the steps from `search->state` to `next`, or if that is NULL to the best goal.
    bool (*trace)(void *context, StateSearch *search, const State *next, Path *path);
} StateSpace;

typedef struct {
    double estimate;
    uint32_t state;
} BeamEntry;

// Scratch, zeroed at first.
struct StateSearch {
    const RouteTask *task;
    const StateSpace *space;
    State state;   // the one in hand
    Walker walker; // with that state's inventory; where it stands means nothing
    GoalSet best;  // the goals, and the best arrival so far
    uint32_t best_tag;
    bool in_beam;   // only a few of the nearest successors are wanted
    bool is_guided; // every other beam may follow a guess in place of the estimate
    size_t beam_width;
    uint64_t spent; // of the budget
    uint64_t work;  // states expanded

    uint32_t number; // of `state`
    uint32_t loaded; // the progress that `walker` has
    uint32_t best_state;
    Walker next;
    ARRAY(Word) key;
    ARRAY(Word) collected; // the inventory bits of the keys to collect
    Interner progress_keys;
    ARRAY(Progress) progress;
    Interner state_keys;
    ARRAY(State) states;
    ARRAY(BeamEntry) beam;
    Queue queue;
};

// Appends the route's steps, if there is one.
bool state_search_run(StateSearch *search, const StateSpace *space, const RouteTask *task,
                      const Weights *weights, Path *path, TaskOutcome *outcome, Error *error);
void state_search_free(StateSearch *search);

// The progress of the walker in hand after it comes to `to` by `step`. For a step that passes no
// door and flips nothing, USE will do. NOT_INTERNED when memory is out.
uint32_t state_search_enter(StateSearch *search, Tile to, Direction step);

// `weight` is from the state in hand.
bool state_search_offer(StateSearch *search, uint32_t node, uint32_t progress, double weight,
                        uint32_t tag);
void state_search_arrive(StateSearch *search, Tile goal, double weight, uint32_t tag);

static inline const Word *state_search_inventory(const StateSearch *search, uint32_t progress)
{
    return interner_key(&search->progress_keys, progress);
}

// The via that the state in hand has to pass next, or 0.
static inline Tile state_search_next_via(const StateSearch *search)
{
    uint32_t stage = search->progress.items[search->state.progress].stage;
    return stage < search->task->vias->count ? search->task->vias->items[stage] : 0;
}

static inline bool state_search_is_done(const StateSearch *search)
{
    return search->progress.items[search->state.progress].is_done;
}
