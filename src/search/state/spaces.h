// The ways to solve a task for which the walker's progress matters. Each finds the cheapest route
// and appends its steps; they differ only in what they take long over, and policy.h picks one.
#pragma once

#include "search/links/link_search.h"
#include "search/policy.h"
#include "search/reach/reach.h"
#include "search/state/places/place_graph.h"
#include "search/state/state_search.h"
#include "search/state/step_search.h"

typedef struct TaskScratch {
    LinkSearch links;
    PoseSearch poses;
    StateSearch states;
    StepSearch steps;
    Reach reach;
    Walker walker;
} TaskScratch;

typedef struct {
    const RouteTask *task;
    SearchIndex *index;
    const LinkGraph *links;
    const Regions *regions; // zeroed unless they are at hand
    const Tiles *keys;      // the tiles that have any
    TaskScratch *scratch;
    Path *path;
    TaskOutcome *outcome;
    Error *error;
    bool insists; // on every bound from the start, so that tests can check them
} TaskRun;

// The cheapest walk from a spot to some tiles, by the map's fastest engine and its links. The doors
// stay as `judge` finds them, or are open if that is NULL or the task ignores them.
bool leg_find(const TaskRun *run, Spot start, const Tiles *ends, const Walker *judge, Path *path,
              Tile *end);

// Moves a walker along the path's steps from `first` on. False if a door stops it.
bool leg_follow(const RouteTask *task, Walker *walker, const Path *path, size_t first);

// From key to key or via, by such legs. For few of those, none of them on a portal, where no door
// spends keys, no switch matters and turning is free.
bool leg_space_solve(const TaskRun *run);

// The last resort for an approximate route: always the leg to the nearest key that is wanted, then
// past the vias, then to a goal. It sets the outcome's `end` unless that runs into a dead end.
bool legs_solve_greedily(const TaskRun *run);

// Over a whole place graph. For many keys, doors and switches.
bool place_space_solve(const TaskRun *run, const PlaceGraph *places);
