// Finds the cheapest route for a task, by the least that will do: one engine search if the walker's
// inventory cannot matter, else the search over states, in the space that should be quickest.
#pragma once

#include "search/reach/reach.h"
#include "search/state/spaces.h"

typedef enum { SPACE_ANY, SPACE_LEGS, SPACE_PLACES, SPACE_STEPS } SpaceKind;

// What is kept about one map. Parts are built on first use, or for threads by task_solver_share().
typedef struct TaskSolver {
    SearchIndex *index;
    const Mechanics *mechanics;
    SpaceKind forced_space; // so that tests can compare the spaces
    bool is_prepared;       // many queries are coming
    bool is_shared;
    bool is_changing; // walls changed just before these queries, so regions would not last
    bool walls_changed;
    bool doors_change;

    Regions regions;
    bool has_stops;
    Tiles keys;
    Tiles links;
    PlaceGraph places;
} TaskSolver;

void task_solver_free(TaskSolver *solver);

// Says that many queries are coming. None may be under way during these three.
void task_solver_prepare(TaskSolver *solver);

// `task` is a typical one.
bool task_solver_share(TaskSolver *solver, const RouteTask *task);

// `new_kinds` says that the mechanics may have found a use for more of the keys.
void task_solver_update(TaskSolver *solver, MapDelta delta, bool new_kinds);

// What the caller knows of whether a task can be done.
typedef enum { PROSPECT_LIKELY, PROSPECT_DOUBTFUL, PROSPECT_CERTAIN } Prospect;

// Appends the route's steps, if there is one.
bool task_solver_run(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task,
                     Prospect prospect, Path *path, TaskOutcome *outcome, Error *error);

// As step_space_closest(). It is slow, and needed only where collecting can leave no way back.
bool task_solver_closest(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task,
                         Tiles *closest, Error *error);

// Leaves in the scratch's `reach` where a walker can get to.
bool task_solver_reach(TaskSolver *solver, TaskScratch *scratch, ReachRequest request,
                       Error *error);

// The first key to be collected that the last such search did not get to, or 0.
Tile task_solver_missed_key(const TaskScratch *scratch, const Mechanics *mechanics);

void task_scratch_free(TaskScratch *scratch);
