// What one route has to do, and what came of looking for it.
#pragma once

#include "map/walker.h"

// What the caller knows of whether a task can be done.
typedef enum { PROBABLY_POSSIBLE, MAYBE_IMPOSSIBLE, KNOWN_POSSIBLE } Feasibility;

typedef struct {
    const Walker *walker; // on the start
    const Tiles *vias;    // to pass in this order; may be empty
    const Tiles *goals; // a set with no wall in it; if empty, the route ends when all else is done
    bool collects;      // pick up every key that the walker's mechanics call collected
    bool ignores_doors;
    bool orders_ties; // of equally cheap goals, the first in reading order must win
    bool approximate; // past the budget, any legal route is better than an error
    bool few_turns;
    Feasibility feasibility;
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

// Whether a tile has a key that the task wants and this walker lacks.
static inline bool task_wants_from(const RouteTask *task, const Walker *walker, Tile tile)
{
    const Map *map = walker->mechanics->map;
    EACH_KIND(key, map, map_kind(map, tile))
        if (key->feature == KEY && task_wants(task, key->name) &&
            !walker_has_taken(walker, key, tile))
            return true;
    return false;
}

// Whether going from one tile to the other flips a switch that the task depends on.
static inline bool task_flips(const RouteTask *task, Tile from, Tile to)
{
    const Map *map = task->walker->mechanics->map;
    EACH_KIND(kind, map, map_kind(map, to))
        if (kind->feature == SWITCH && task_heeds_switch(task, kind->name) &&
            step_flips(map, from, kind))
            return true;
    return false;
}

// Whether a door that the walker pays for, or a switch, can shut or open the way as it walks.
static inline bool task_changes_doors(const RouteTask *task)
{
    const Mechanics *mechanics = task->walker->mechanics;
    for (Name name = 1; !task->ignores_doors && name <= (Name)mechanics->map->name_count; name++)
        if (mechanics->names[name].is_spent || task_heeds_switch(task, name))
            return true;
    return false;
}

// Whether every door stays as the walker finds it at the start.
static inline bool task_has_fixed_doors(const RouteTask *task)
{
    for (Name name = 1; name <= (Name)task->walker->mechanics->map->name_count; name++)
        if (task_could_use(task, name))
            return false;
    return !task_changes_doors(task);
}
