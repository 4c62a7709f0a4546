// Whole routes as users ask for them: through the chain, by way of vias, clear of walls, smoothed.
//
// One Planner serves a map. Threads may share it after planner_share(), each with its own Solver,
// and while none of them is inside planner_adapt().
#pragma once

#include "search/method.h"
#include "search/solver.h"

typedef struct {
    Rules rules;
    KeySet held;
    Method method;
    Fallback fallback;
    double clearance; // 0 for none
    bool smooth;
    bool costs_only; // nobody will look at the steps: skip straightening and waypoints
} PlanOptions;

typedef struct {
    const Map *map;
    PlanOptions options;
    Atlas *atlas;  // NULL with a clearance, where each request has a map of its own
    Word *cramped; // the tiles within the clearance of a wall
} Planner;

// All the points have passed ends_check().
typedef struct {
    Point from;
    const Point *goals;
    size_t goal_count;
    const Point *vias;
    size_t via_count;
} Request;

bool planner_init(Planner *planner, const Map *map, const PlanOptions *options, Error *error);
void planner_free(Planner *planner);

// Builds now what would otherwise be built on first use. It changes no answer.
bool planner_share(Planner *planner);

// Builds whatever index has come to be worth its cost, which may change the choice among equally
// cheap routes. `work_done` is the sum of solver_take_work() over all requests so far, and
// `squared_spans` the sum of the squared start-to-goal distances of those known to be coming.
bool planner_adapt(Planner *planner, uint64_t work_done, double squared_spans);

// `route` may be zeroed or hold an earlier route, whose memory is reused.
bool planner_route(const Planner *planner, Solver *solver, const Request *request, Route *route,
                   Error *error);
