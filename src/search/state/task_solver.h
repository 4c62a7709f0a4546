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
    bool is_changing;     // a change undid the regions, and queries have not yet paid for new ones
    uint64_t effort;      // in nodes
    uint64_t regions_due; // the effort by which they will have
    uint64_t spells;
    unsigned quiet_spells;
    bool repairs_regions;
    bool doors_change;

    Regions regions;
    bool has_stops;
    Tiles keys;
    Tiles links;
    PlaceGraph places;
} TaskSolver;

void task_solver_free(TaskSolver *solver);

// Says that many queries are coming. None may be under way during these three.
bool task_solver_prepare(TaskSolver *solver, uint64_t work_done);

// `task` is a typical one.
bool task_solver_share(TaskSolver *solver, const RouteTask *task);

// Comes after search_index_update(). `new_kinds` says that the mechanics may have found a use for
// more of the keys.
bool task_solver_update(TaskSolver *solver, MapDelta delta, bool new_kinds);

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
