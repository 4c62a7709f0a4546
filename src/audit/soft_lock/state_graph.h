// The graph of all that a walker can do in a level, short of the search budget.
//
// Where no hazard lies ahead, all that a closure covers is one state, and only payments lead out
// of it. Before a hazard, it depends on the walker.
#pragma once

#include "audit/digraph.h"
#include "audit/soft_lock/hazards.h"

typedef enum {
    // Takes any step, so that each region and inventory is a state.
    WALKER_ANY,
    // Fetches every key that it can, so closures serve before hazards too.
    WALKER_CAREFUL,
    // The same, but gives up at a hazard that might catch a walker who is not. So a whole graph
    // stands for any walker.
    WALKER_CAREFUL_FOR_ALL,
} WalkerStyle;

// An edge that may have no way back.
typedef struct {
    Arrival arrival;
    uint32_t to;
} Commitment;

typedef struct {
    const Kind *kind;
    size_t bit; // of an inventory
} SpendingDoor;

// The first three fields are set, and the rest zero.
typedef struct {
    Level *level;
    Hazards *hazards;
    WalkerStyle style;

    StateSet states;
    ARRAY(Commitment) commitments;
    bool is_whole;
    Word *may_win; // by state: it leads to a goal, or to where the graph was cut short

    Digraph edges;
    Numbers wins;
    Numbers pending;
    ARRAY(SpendingDoor) spending_doors;
    uint64_t *owed; // by Name
    Closure closure;
    Walker walker;
    Walker next;
    bool gave_up;
} StateGraph;

// From the level's walker at its start. Free the graph even after a failure.
bool state_graph_build(StateGraph *graph);
void state_graph_free(StateGraph *graph);
