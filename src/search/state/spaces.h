// The three spaces that the search over states can run in. Each function finds a task's cheapest
// route and appends its steps; they differ only in what they take long over.
#pragma once

#include "search/reach/reach.h"
#include "search/searcher.h"
#include "search/state/places/place_graph.h"
#include "search/state/state_search.h"

// One thread's scratch for tasks, zeroed at first but for the searcher.
typedef struct {
    Searcher *searcher;
    PoseSearch poses;
    StateSearch states;
    Reach reach;
    Walker walker;
} TaskScratch;

typedef struct {
    const RouteTask *task;
    SearchIndex *index;
    const PoseGrid *grid;
    const Tiles *keys;
    const Tiles *links; // the tiles from which USE leads somewhere
    TaskScratch *scratch;
    Path *path;
    TaskOutcome *outcome;
    Error *error;
} TaskRun;

// From key to key, via or link, each leg by the map's fastest engine. For few of those, where no
// door spends keys, no switch matters and turning is free.
enum { MOST_LEGS = 4096 };
bool leg_space_solve(const TaskRun *run);

// Over a whole place graph. For many keys, doors and switches.
bool place_space_solve(const TaskRun *run, const PlaceGraph *places);

// A step at a time. For few inventories, however many places there are.
bool step_space_solve(const TaskRun *run);

// Tries every state, for the set of tiles that are nearest to the task's goals, which may be walls,
// among those where a walker can be with all else done. The set may be empty.
bool step_space_closest(const TaskRun *run, Tiles *closest);
