// What one route has to do, and what came of looking for it.
#pragma once

#include "map/walker.h"

typedef struct {
    const Walker *walker; // on the start
    const Tiles *vias;    // to pass in this order; may be empty
    const Tiles *goals; // a set with no wall in it; if empty, the route ends when all else is done
    bool collects;      // pick up every key that the walker's mechanics call collected
    bool ignores_doors;
    bool orders_ties; // of equally cheap goals, the first in reading order must win
    bool approximate; // past the budget, any legal route is better than an error
    bool few_turns;
    size_t *via_steps; // gets, for each via, how long the path is on passing it
    Word *searched;    // as in a PathQuery
} RouteTask;

typedef struct {
    Tile end; // 0 if there is no route
    bool approximate;
    double at_least; // if so, the cost below which there is no route
} TaskOutcome;

// Whether picking up a key of this name could ever open a door for the task's walker.
static inline bool task_could_use(const RouteTask *task, Name name)
{
    const NameUse *use = &task->walker->mechanics->names[name];
    return !task->ignores_doors && use->has_key && use->has_lock &&
           (use->counter || !walker_key_count(task->walker, name));
}

static inline bool task_collects(const RouteTask *task, Name name)
{
    return task->collects && task->walker->mechanics->names[name].is_collected;
}

static inline bool task_wants(const RouteTask *task, Name name)
{
    return task_could_use(task, name) || task_collects(task, name);
}

// Whether the task depends on the switches of this name.
static inline bool task_heeds_switch(const RouteTask *task, Name name)
{
    const NameUse *use = &task->walker->mechanics->names[name];
    return !task->ignores_doors && use->has_switch && use->has_gate;
}
