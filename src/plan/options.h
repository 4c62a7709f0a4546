// What is asked of every route on a map, and the scratch in which routes are found.
#pragma once

#include "map/rules.h"
#include "search/method.h"

// The stages of the fallback chain that a route may use after the first.
typedef struct {
    bool doors;
    bool closest;
} Fallback;

typedef struct {
    Rules rules;
    Names held;
    Method method;
    Fallback fallback;
    Names collect;    // pick up every key of these names before arriving
    double within;    // arrive on any tile this near to a goal
    bool approximate; // past the search budget, give a legal route in place of an error
    bool smooth;
    bool costs_only;   // nobody will look at the steps: skip straightening and waypoints
    bool no_waypoints; // nobody will look at those
} PlanOptions;

// One thread's, for any number of maps.
typedef struct Workspace Workspace;
Workspace *workspace_new(void);
void workspace_free(Workspace *workspace);
