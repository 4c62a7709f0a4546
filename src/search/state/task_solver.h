// Finds the cheapest route for a task, by the least that will do:
//
//   1. The regions may show that there is none.
//   2. If the walker's progress cannot matter, it is one search by the engines and the links.
//   3. The cheapest route with every door open may be one that the walker can take.
//   4. Otherwise it is a search over states, in one of the ways of spaces.h.
#pragma once

#include "search/method.h"
#include "search/policy.h"
#include "search/reach/reach.h"
#include "search/state/task.h"

// What is kept about one map. Parts are built on first use, or for threads by task_solver_share().
typedef struct TaskSolver TaskSolver;
TaskSolver *task_solver_new(SearchIndex *index, const Mechanics *mechanics);
void task_solver_free(TaskSolver *solver);
SearchIndex *task_solver_index(const TaskSolver *solver);

// One thread's scratch.
typedef struct TaskScratch TaskScratch;
TaskScratch *task_scratch_new(void);
void task_scratch_free(TaskScratch *scratch);

// How many nodes have been expanded since this was last called.
uint64_t task_scratch_take_work(TaskScratch *scratch);

// Says that many queries are coming. None may be under way during these three.
bool task_solver_prepare(TaskSolver *solver, Workload workload);

// `task` is a typical one.
bool task_solver_share(TaskSolver *solver, const RouteTask *task);

// Comes after search_index_update().
bool task_solver_update(TaskSolver *solver, MapDelta delta);

// Overrules the policy wherever that space can do the task, so that tests can compare them.
void task_solver_force(TaskSolver *solver, Space space);

// Appends the route's steps, if there is one.
bool task_solver_run(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task, Path *path,
                     TaskOutcome *outcome, Error *error);

// As step_search_closest(). It is slow, and needed only where a via or a key can leave no way back.
bool task_solver_closest(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task,
                         Tiles *closest, Error *error);

// Where a walker can get to, until the scratch is next used. NULL on a failure.
Reach *task_solver_reach(TaskSolver *solver, TaskScratch *scratch, ReachRequest request,
                         Error *error);
